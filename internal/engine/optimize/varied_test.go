package optimize

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// varied adds to a general model a grid, variables that others define, rules of the rich kinds, and
// a long objective, whose numbers come near 2^60 in one model of three.
func varied(seed uint64) *model.Model {
	random, m := rand.New(rand.NewPCG(seed, 5)), modeltest.General(seed)
	var grid []model.Var
	array := meta.Array{Lengths: [][]int{{2, 2}, {4}, {1, 4}}[random.IntN(3)]}
	for i := range 4 {
		grid = append(grid, m.NewVar(fmt.Sprint("g", i), model.Range(0, 2+random.IntN(2))))
		array.Vars = append(array.Vars, int32(grid[i]))
	}
	meta.Of(m).Arrays = []meta.Array{array}
	some := func() model.Var { return model.Var(random.IntN(m.NumVars())) }
	cell := func() model.Var { return grid[random.IntN(len(grid))] }
	test := func() model.Constraint {
		v := some()
		return v.AtLeast(m.Domains()[v].Nth(random.IntN(m.Domains()[v].Len())))
	}
	number := func() model.Expr {
		return []model.Expr{cell(), model.Const(1), model.Truth{Of: test()}}[random.IntN(3)]
	}
	interval := func(v model.Var) model.Interval { return model.Interval{Start: v, Length: number()} }
	rich := func() model.Constraint {
		return []model.Constraint{
			model.Circuit{Next: grid, Partial: random.IntN(3) > 0},
			model.Connected{Chosen: []model.Constraint{test(), test(), test(), test()}, Edges: [][2]int{{0, 1}, {1, 2}, {random.IntN(3), 3}}},
			model.Cumulative{Tasks: lists.Map(grid[:3], interval), Demands: []model.Expr{number(), number(), number()}, Capacity: model.Const(2)},
			model.NoOverlap{X: lists.Map(grid[1:], interval), Strict: random.IntN(2) == 0},
			model.NoOverlap{X: lists.Map(grid[:2], interval), Y: lists.Map(grid[2:], interval)},
			model.AllDifferent{Vars: append(grid[:3:3], some())},
			model.Xor{test(), test(), model.And{}},
			model.Le(model.Count(test(), test(), test(), test()), model.Const(2)),
		}[random.IntN(8)]
	}
	m.Require("rich", []model.Constraint{rich(), model.Inverse{A: grid[:2], B: grid[2:]}, model.Or{test(), rich()}, model.Not{Of: rich()}}[random.IntN(4)])
	for range random.IntN(4) {
		switch domain := model.Between(-3, 7).Minus(model.Of(random.IntN(20))); random.IntN(4) {
		case 0:
			holds := rich()
			m.Require("reified", model.Iff{A: m.NewHelperBool("b"), B: holds})
		case 1:
			entry := model.Element{Of: []model.Expr{number(), number(), number(), number()}, Index: cell()}
			m.Require("entry", model.Eq(entry, m.NewHelper("e", domain)))
		case 2:
			m.Require("sum", model.Linear{Terms: []model.Term{cell().Times(2), cell().Times(-1), m.NewHelper("s", domain).Times(-1)}})
		default:
			m.Require("product", model.Eq(m.NewVar("p", domain), model.Product{A: cell(), B: number()}))
		}
	}
	const terms = 40
	size := []int{9, 1000, 1 << 60 / terms / 3}[seed%3]
	weight := func() int { return (size - random.IntN(size)) * (1 - 2*random.IntN(2)) }
	cost := model.Sum{m.Objective().Expr}
	var linear []model.Term
	for range []int{4, terms}[random.IntN(2)] {
		cost = append(cost, model.Product{A: model.Const(weight()), B: number()})
		linear = append(linear, cell().Times(weight()/2))
	}
	m.Require("a limit", model.Linear{Terms: linear[:3], Op: model.AtMost, Total: size / 2})
	[]func(model.Expr){m.Minimize, m.Maximize}[random.IntN(2)](cost)
	return m
}

// bestOf is brute force that drops an assignment as soon as it breaks a rule.
func bestOf(m *model.Model) (best int, exists bool) {
	due, values := make([][]model.Constraint, m.NumVars()), make(model.Assignment, m.NumVars())
	for _, rule := range m.Rules() {
		last := slices.Max(append(slices.Clip(rule.Constraint.Scope()), 0))
		due[last] = append(due[last], rule.Constraint)
	}
	var try func(v int)
	try = func(v int) {
		if v == len(values) {
			if value, ok := m.Objective().Expr.Value(values); ok && (!exists || value > best == m.Objective().Maximize) {
				best, exists = value, true
			}
			return
		}
		for values[v] = range m.Domains()[v].Values() {
			if !slices.ContainsFunc(due[v], func(c model.Constraint) bool { return !c.Holds(values) }) {
				try(v + 1)
			}
		}
	}
	try(0)
	return best, exists
}
