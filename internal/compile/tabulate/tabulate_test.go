package tabulate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/model"
)

// A dice makes random formulas over four variables.
type dice struct{ *rand.Rand }

func (d dice) variable() model.Var { return model.Var(d.IntN(4)) }

func (d dice) expr(depth int) model.Expr {
	if depth == 0 {
		return []model.Expr{d.variable(), d.variable().Times(d.IntN(5) - 2), model.Const(d.IntN(5) - 1)}[d.IntN(3)]
	}
	a, b := d.expr(depth-1), d.expr(d.IntN(depth))
	return []model.Expr{
		model.Sum{a, b}, model.Product{A: a, B: b}, model.Quotient{A: a, B: b}, model.Remainder{A: a, B: b, Truncate: true},
		model.Min{a, b}, model.Max{a, b}, model.Abs{Of: a}, model.Truth{Of: d.constraint(depth - 1)},
		model.Element{Of: []model.Expr{a, b, d.variable()}, Index: d.expr(0), First: 1},
	}[d.IntN(9)]
}

func (d dice) constraint(depth int) model.Constraint {
	vars := []model.Var{d.variable(), d.variable(), d.variable()}
	if depth == 0 {
		return []model.Constraint{
			vars[0], vars[0].AtLeast(2), model.AllDifferent{Vars: vars},
			model.Table{Vars: vars, Rows: [][]int{{1, 1, 2}, {0, 2, 2}, {3, 0, 1}}},
			model.Linear{Terms: []model.Term{vars[0].Times(2), vars[1].Times(-1)}, Op: model.AtMost, Total: 1},
			model.Automaton{
				Vars:    vars,
				Step:    func(state, _, value int) (int, bool) { return state + value, value != 2 },
				Accepts: func(state int) bool { return state%2 == 0 },
			},
		}[d.IntN(6)]
	}
	if d.IntN(2) == 0 {
		return model.Compare{A: d.expr(depth - 1), Op: model.Op(d.IntN(6)), B: d.expr(depth - 1)}
	}
	a, b := d.constraint(depth-1), d.constraint(depth-1)
	return []model.Constraint{
		model.Not{Of: a}, model.And{a, b}, model.Or{a, b}, model.Xor{a, b}, model.If{When: a, Then: b}, model.Iff{A: a, B: b},
		model.Distinct{d.expr(1), d.expr(1)},
	}[d.IntN(7)]
}

func TestATableHoldsJustWhenItsFormulaDoes(t *testing.T) {
	m := new(model.Model)
	for range 4 {
		m.NewVar("x", model.Of(-1, 0, 1, 2, 3))
	}
	for seed := range uint64(600) {
		c := dice{rand.New(rand.NewPCG(seed, 0))}.constraint(int(seed % 4))
		table, ok := (&Tabulator{Model: m, Work: maxWork}).Table(c)
		if !ok {
			t.Fatalf("%s has no table", m.Describe(c))
		}
		// With too little work to spend, a formula must still mean the same.
		parts := model.And((&Tabulator{Model: m, Work: int(seed)}).Restate(c))
		for n := range 625 {
			values := model.Assignment{n%5 - 1, n/5%5 - 1, n/25%5 - 1, n/125 - 1}
			if want := c.Holds(values); table.Holds(values) != want || parts.Holds(values) != want {
				t.Fatalf("%s at %v: want %t", m.Describe(c), values, want)
			}
		}
	}
}

func TestALongSumStaysASum(t *testing.T) {
	m := new(model.Model)
	var left model.Sum
	for range 7 {
		left = append(left, m.NewVar("x", model.Range(1, 9)))
	}
	parts := (&Tabulator{Model: m, Work: maxWork}).Restate(model.Eq(append(left[1:], model.Const(2)), model.Var(0).Times(3)))
	sum, ok := parts[0].(model.Linear)
	if !ok || sum.Total != -2 || len(sum.Terms) != 7 || !slices.Contains(sum.Terms, model.Var(0).Times(-3)) {
		t.Errorf("got %v", parts)
	}
}
