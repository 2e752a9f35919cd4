package lower_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/compile/lower"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
)

// A sketch draws the parts of a small random model.
type sketch struct {
	*rand.Rand
	m *model.Model
}

// variable has up to most values between low and high.
func (s sketch) variable(low, high, most int) model.Var {
	values := make([]int, most)
	for i := range values {
		values[i] = low + s.IntN(high-low+1)
	}
	return s.m.NewVar(fmt.Sprint("x", s.m.NumVars()), model.Among(values...))
}

func (s sketch) variables(count, low, high, most int) (vars []model.Var) {
	for range count {
		vars = append(vars, s.variable(low, high, most))
	}
	return vars
}

// amount is mostly a small constant, and at times negative or without a value.
func (s sketch) amount(unit int) model.Expr {
	switch s.IntN(8) {
	case 0:
		return s.variable(-1, 3*unit, 2)
	case 1:
		return model.Quotient{A: model.Const(2 * unit), B: s.variable(0, 2, 2)}
	case 2:
		return s.variable(0, 2, 3)
	}
	return model.Const(s.IntN(4) * unit)
}

func (s sketch) intervals(count, unit, starts int) (list []model.Interval) {
	for range count {
		list = append(list, model.Interval{Start: s.variable(-unit, 3*unit, starts), Length: s.amount(unit)})
	}
	return list
}

func (s sketch) circuit() model.Constraint {
	nodes, first := s.IntN(6), s.IntN(3)-1
	return model.Circuit{Next: s.variables(nodes, first, first+nodes-s.IntN(2), 6-nodes/2), First: first, Partial: s.IntN(2) == 0}
}

func (s sketch) connected() model.Constraint {
	var c model.Connected
	for _, v := range s.variables(5, 0, 1, 4) {
		c.Chosen = append(c.Chosen, v.Is(1))
	}
	for range s.IntN(7) {
		c.Edges = append(c.Edges, [2]int{s.IntN(5), s.IntN(5)})
	}
	return c
}

func (s sketch) cumulative(tasks, unit, starts int) model.Constraint {
	c := model.Cumulative{Tasks: s.intervals(tasks, unit, starts), Capacity: model.Sum{s.amount(1), model.Const(1)}}
	if s.IntN(2) == 0 {
		c.Capacity = model.Const(3)
	}
	for range tasks {
		c.Demands = append(c.Demands, s.amount(1))
	}
	return c
}

func TestLoweredGlobalsAgreeWithBruteForce(t *testing.T) {
	for name, draw := range map[string]func(*testing.T, sketch) model.Constraint{
		"circuit":     func(_ *testing.T, s sketch) model.Constraint { return s.circuit() },
		"not circuit": func(_ *testing.T, s sketch) model.Constraint { return model.Not{Of: s.circuit()} },
		"circuit by ranks": func(t *testing.T, s sketch) model.Constraint {
			lower.WithBypasses(t, s.IntN(6))
			return s.circuit()
		},
		"connected":     func(_ *testing.T, s sketch) model.Constraint { return s.connected() },
		"not connected": func(_ *testing.T, s sketch) model.Constraint { return model.Not{Of: s.connected()} },
		"inverse": func(_ *testing.T, s sketch) model.Constraint {
			n := s.IntN(4)
			return model.Inverse{A: s.variables(n, 1, n+s.IntN(2), 4), B: s.variables(n+s.IntN(9)/8, 0, n, 4), FirstB: 1}
		},
		"no overlap": func(_ *testing.T, s sketch) model.Constraint {
			return model.NoOverlap{X: s.intervals(s.IntN(4), 2, 3), Strict: s.IntN(2) == 0}
		},
		"rectangles": func(_ *testing.T, s sketch) model.Constraint {
			return model.NoOverlap{X: s.intervals(3, 1, 2), Y: s.intervals(3, 1, 1), Strict: s.IntN(2) == 0}
		},
		"not no overlap": func(_ *testing.T, s sketch) model.Constraint {
			return model.Not{Of: model.NoOverlap{X: s.intervals(3, 1, 2), Y: s.intervals(3*s.IntN(2), 1, 1), Strict: s.IntN(2) == 0}}
		},
		"not cumulative":      func(_ *testing.T, s sketch) model.Constraint { return model.Not{Of: s.cumulative(1+s.IntN(3), 1, 3)} },
		"cumulative at times": func(_ *testing.T, s sketch) model.Constraint { return s.cumulative(s.IntN(4), 1, 3) },
		"cumulative at starts": func(t *testing.T, s sketch) model.Constraint {
			lower.WithoutTimes(t)
			return s.cumulative(s.IntN(4), 1, 3)
		},
	} {
		t.Run(name, func(t *testing.T) {
			solved := 0
			for seed := range uint64(modelsOfEachGlobal()) {
				s := sketch{rand.New(rand.NewPCG(seed, 1)), new(model.Model)}
				c := draw(t, s)
				checkHelperNames(t, s.m, c)
				if seed%4 == 0 {
					c = model.If{When: s.m.NewBool("on"), Then: c}
				}
				s.m.Require("rule", c)
				got, err := modeltest.Keys(s.m, engine.Solutions(t.Context(), sat.Engine{}, engine.Query{Model: s.m}))
				if want := modeltest.BruteForce(s.m); err != nil || !slices.Equal(got, want) {
					t.Fatalf("seed %d: got %v (%v), want %v, of\n%v", seed, got, err, want, s.m)
				}
				solved += min(len(got), 1)
			}
			if solved < modelsOfEachGlobal()/4 {
				t.Errorf("only %d of the models have a solution", solved)
			}
		})
	}
}

// checkHelperNames asks that each helper is a constant, or is named after stated variables.
func checkHelperNames(t *testing.T, stated *model.Model, c model.Constraint) {
	t.Helper()
	m := stated.Extend()
	parts, _ := lower.Parts(m, c)
	for part := range parts {
		m.Require("part", part) // it panics at a variable that m lacks
	}
	for v := model.Var(stated.NumVars()); int(v) < m.NumVars(); v++ {
		if name := m.Name(v); name == "" || m.Domains()[v].Len() > 1 && !statedName.MatchString(name) {
			t.Fatalf("a helper of %s is called %q", m.Describe(c), name)
		}
	}
}

var statedName = regexp.MustCompile(`\bx\d`)

func modelsOfEachGlobal() int {
	if testing.Short() {
		return 12
	}
	return 80
}

// Brute force rests on Holds, so that is held to counts that are known.
func TestCircuitsOfFiveNodes(t *testing.T) {
	// There are 4! tours. The partial ones add 1 with no node, and 10, 20 and 30 with 2 to 4.
	for partial, want := range map[bool]int{false: 24, true: 85} {
		m, next := new(model.Model), make([]model.Var, 5)
		for i := range next {
			next[i] = m.NewVar(fmt.Sprint("next", i), model.Range(1, 5))
		}
		m.Require("tour", model.Circuit{Next: next, First: 1, Partial: partial})
		count, err := engine.Count(t.Context(), sat.Engine{}, engine.Query{Model: m})
		if byHolds := len(modeltest.BruteForce(m)); err != nil || count != want || byHolds != want {
			t.Errorf("partial %v: %d solutions (%v), and %d by Holds, want %d", partial, count, err, byHolds, want)
		}
	}
}
