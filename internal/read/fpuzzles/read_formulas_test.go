package fpuzzles

import (
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
)

func TestRulesThatBecomeFormulas(t *testing.T) {
	plain, err := mustParse(t, small("'title':''")).Model()
	if err != nil {
		t.Fatal(err)
	}
	grids, err := engine.Collect(t.Context(), search.Engine{}, engine.Query{Model: plain})
	if err != nil {
		t.Fatal(err)
	}
	tripled := func(a, b int) bool { return a == 3*b || b == 3*a }
	for fields, holds := range map[string]func(g []int) bool{
		"'slowthermometer':[{'lines':[['R2C2','R3C3','R3C4']]}]": func(g []int) bool { return g[5] <= g[10] && g[10] <= g[11] },
		"'boxindexer':[{'cells':['R2C3']}]":                      func(g []int) bool { return g[[]int{2, 3, 6, 7}[g[6]-1]] == 3 },
		"'negative':['ratio'],'ratio':[{'cells':['R1C2','R1C1'],'value':3}," +
			"{'cells':['R2C3','R2C4'],'value':3},{'cells':['R3C1','R3C2'],'value':3},{'cells':['R4C3','R4C4'],'value':3}]": func(g []int) bool {
			for i := range g {
				if i%4 < 3 && tripled(g[i], g[i+1]) != (i == 0 || i == 6 || i == 8 || i == 14) || i < 12 && tripled(g[i], g[i+4]) {
					return false
				}
			}
			return true
		},
	} {
		m, err := mustParse(t, small(fields)).Model()
		if err != nil {
			t.Fatal(err)
		}
		met := 0
		for _, grid := range grids {
			if holds(grid) {
				met++
			}
			if got := m.Check(grid) == nil; got != holds(grid) {
				t.Fatalf("%s on %v: got %t", fields, grid, got)
			}
		}
		if met == 0 {
			t.Errorf("no grid meets %s", fields)
		}
	}
}

func TestAPillJoinsTheDigitsOfItsValues(t *testing.T) {
	p := mustParse(t, `{"size":16,"arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C2","R2C3","R3C5","R4C9","R5C4","R6C6","R7C10","R9C7","R10C11"]]}]}`)
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	values := make(model.Assignment, m.NumVars())
	for v := range values {
		values[v] = 14
	}
	arrow := m.Rules()[len(m.Rules())-1].Constraint
	for pill, want := range map[[2]int]bool{{1, 12}: true, {11, 2}: true, {10, 12}: false} {
		if values[0], values[1] = pill[0], pill[1]; arrow.Holds(values) != want {
			t.Errorf("the pill %v and the sum 112: want %t", pill, want)
		}
	}
}
