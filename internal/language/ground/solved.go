package ground

import (
	"context"

	"github.com/clausal-sat/clausal/model"
)

// This file evaluates expressions at a solution. Each variable then stands for its value, so
// it may go wherever a constant may: in a where, a range, or an index that picks a list.

// atSolution runs work with a grounder in which the variables have these values.
func (p *Problem) atSolution(ctx context.Context, values model.Assignment, work func(*grounder)) error {
	p.evaluating.Lock() // loop variables keep their values in the resolved text
	defer p.evaluating.Unlock()
	g := *p.grounder
	g.ctx, g.solution, g.model = ctx, values, new(model.Model)
	g.used, g.nextCheck, g.earlierTerms, g.negations = budget{}, 0, 0, nil
	return g.catch(func() { work(&g) })
}

// forSolution resolves what will be evaluated only at a solution.
func (g *grounder) forSolution(resolve func()) {
	defer func(outer []*symbol) { g.locals, g.awaitsSolution = outer, false }(g.locals)
	g.awaitsSolution = true
	resolve()
}

func (g *grounder) valueAtSolution(f *Family, place int) value {
	n := g.solution[int(f.First)+place]
	if f.Atom {
		return truth(n != 0)
	}
	return value{tag: tag{kind: isNumber, enum: f.enum}, n: n}
}

// workedOut turns what was left to package model, such as connected, into a constant. An
// integer that has no value stays as it is.
func (g *grounder) workedOut(v value) value {
	if v.kind != isFormula && v.kind != isInteger {
		return v
	}
	var helpers model.Assignment // each stands for a constant
	for _, domain := range g.model.Domains() {
		helpers = append(helpers, domain.Min())
	}
	if v.kind == isFormula {
		return truth(v.constraint().Holds(helpers))
	}
	if n, ok := v.expr().Value(helpers); ok {
		return value{tag: tag{kind: isNumber, enum: v.enum}, n: n}
	}
	return v
}
