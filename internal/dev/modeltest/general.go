package modeltest

import (
	"fmt"
	"math/rand/v2"

	"github.com/clausal-sat/clausal/model"
)

// General returns a small model with all that Random leaves out: Booleans, wide and
// sparse integers, nested constraints, arithmetic, and an objective.
func General(seed uint64) *model.Model {
	g := generator{rand.New(rand.NewPCG(seed, 1)), new(model.Model)}
	for i, assignments := 0, 1; i < 7; i++ {
		name, domain := fmt.Sprint("x", i), g.anyDomain()
		isBool := g.IntN(3) == 0 || assignments*domain.Len() > maxGeneralAssignments
		switch isHelper := i > 0 && g.IntN(4) == 0; {
		case 2*assignments > maxGeneralAssignments:
			continue
		case isBool && isHelper:
			g.m.NewHelperBool(name)
		case isBool:
			g.m.NewBool(name)
		case isHelper:
			g.m.NewHelper(name, domain)
		default:
			g.m.NewVar(name, domain)
		}
		assignments *= g.m.Domains()[g.m.NumVars()-1].Len()
	}
	for i := range 1 + g.IntN(3) {
		name := fmt.Sprint("rule ", i)
		g.m.Require(name, g.nested(g.IntN(4)), g.m.NewClue(name))
	}
	if objective := g.sum(1); g.IntN(2) == 0 {
		g.m.Minimize(objective)
	} else {
		g.m.Maximize(objective)
	}
	return g.m
}

const maxGeneralAssignments = 400

func (g generator) anyDomain() model.Domain {
	switch low := g.IntN(12) - 6; g.IntN(12) {
	case 0:
		return model.Between(low, low+g.IntN(100))
	case 1:
		return model.Among(low, g.IntN(200)-100, g.IntN(200)-100, g.IntN(5000))
	case 2, 3:
		return model.Range(low, low+g.IntN(16))
	case 4, 5:
		return model.Range(0, g.IntN(6))
	}
	return g.domain()
}

func (g generator) nested(depth int) model.Constraint {
	parts := func() []model.Constraint {
		list := make([]model.Constraint, g.IntN(4))
		for i := range list {
			list[i] = g.nested(depth - 1)
		}
		return list
	}
	if depth <= 0 {
		return g.atom(0)
	}
	switch g.IntN(12) {
	case 0:
		return model.Not{Of: g.nested(depth - 1)}
	case 1:
		return model.And(parts())
	case 2, 3:
		return model.Or(parts())
	case 4:
		return model.Xor(parts())
	case 5:
		return model.If{When: g.nested(depth - 1), Then: g.nested(depth - 1)}
	case 6:
		return model.Iff{A: g.nested(depth - 1), B: g.nested(depth - 1)}
	case 7:
		return model.Iff{A: g.variable(), B: g.nested(depth - 1)}
	}
	return g.atom(depth - 1)
}

func (g generator) op() model.Op { return model.Op(g.IntN(int(model.Greater) + 1)) }

func (g generator) atom(depth int) model.Constraint {
	switch v := g.variable(); g.IntN(14) {
	case 0:
		return v
	case 1:
		return []model.In{v.Is(g.value(v)), v.AtLeast(g.value(v)), v.AtMost(g.value(v))}[g.IntN(3)]
	case 2, 3, 4:
		c := g.constraint()
		if linear, ok := c.(model.Linear); ok {
			linear.Op = g.op()
			return linear
		}
		return c
	case 5:
		return model.Distinct(g.exprs(depth))
	case 6:
		return model.Compare{A: model.Count(g.variables()...), Op: g.op(), B: model.Const(g.IntN(3))}
	case 7:
		return model.Eq(g.expr(depth+1), v)
	case 8:
		w := g.variable()
		return model.Linear{Terms: []model.Term{v.Times(1), w.Times(-1)}, Total: g.value(v) - g.value(w)}
	case 9, 10:
		return model.Compare{A: g.sum(depth), Op: g.op(), B: g.expr(0)}
	}
	return model.Compare{A: g.expr(depth + 1), Op: g.op(), B: g.expr(depth)}
}

func (g generator) exprs(depth int) []model.Expr {
	list := make([]model.Expr, g.IntN(4))
	for i := range list {
		list[i] = g.expr(depth)
	}
	return list
}

func (g generator) sum(depth int) model.Expr {
	sum := model.Sum(g.exprs(depth))
	for _, v := range g.variables() {
		if weight := g.IntN(15) - 5; g.IntN(3) == 0 {
			sum = append(sum, model.Product{A: model.Const(weight), B: model.Truth{Of: v.Is(g.value(v))}})
		} else {
			sum = append(sum, v.Times(weight))
		}
	}
	return sum
}

func (g generator) expr(depth int) model.Expr {
	if depth <= 0 {
		return []model.Expr{g.variable(), g.variable(), g.variable().Times(g.IntN(7) - 3), model.Const(g.IntN(9) - 3)}[g.IntN(4)]
	}
	depth = g.IntN(min(depth, 2))
	switch g.IntN(10) {
	case 0:
		return model.Sum(g.exprs(depth))
	case 1, 2:
		return model.Product{A: g.expr(depth), B: g.expr(0)}
	case 3:
		return model.Quotient{A: g.expr(depth), B: g.expr(depth), Truncate: g.IntN(2) == 0}
	case 4:
		return model.Remainder{A: g.expr(depth), B: g.expr(depth), Truncate: g.IntN(2) == 0}
	case 5:
		return model.Min(g.exprs(depth))
	case 6:
		return model.Max(g.exprs(depth))
	case 7:
		return model.Abs{Of: g.expr(depth)}
	case 8:
		return model.Element{Of: g.exprs(depth), Index: g.expr(depth), First: g.IntN(3) - 1}
	}
	return model.Truth{Of: g.nested(depth)}
}

// Best returns the best value of the objective, by brute force, or false if there is none.
func Best(m *model.Model) (best int, ok bool) {
	objective := m.Objective()
	eachSolution(m, func(values model.Assignment) {
		if value, has := objective.Expr.Value(values); has && (!ok || objective.Beats(best).Holds(values)) {
			best, ok = value, true
		}
	})
	return best, ok
}
