package encoder

import (
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/linear"
	"github.com/clausal-sat/clausal/model"
)

// This file gathers the rules as linear rows too, if Extras.Relax asks for that.

// A Relaxation has rows that every solution satisfies.
type Relaxation struct {
	Rows     []linear.Row
	Meanings []linear.Meaning
	// Goal equals the objective.
	Goal     model.Var
	Maximize bool
}

// collectRows runs encode with a collector listening.
func (e *Encoder) collectRows(encode func()) {
	objective := e.stated.Objective()
	if !e.extras.Relax || e.w.Sink == nil {
		encode()
		return
	}
	e.rows = linear.New(e.w, e.views)
	e.w.OnClause, e.atMostOne.OnGroup, e.sums.OnSum = e.rows.Clause, e.rows.AtMostOne, e.rows.Sum
	if encode(); !e.isRefuted() {
		e.w.Begin(emit.Origin{Kind: emit.ForObjective})
		e.require(hasValue(objective.Expr), true)
		goal := e.views.Of(e.variableOf(objective.Expr))
		e.rows.Goal(goal)
		e.Relaxation = &Relaxation{e.rows.Rows(), e.rows.Meanings(), goal.Hold(), objective.Maximize}
	}
	e.rows, e.w.OnClause, e.atMostOne.OnGroup, e.sums.OnSum = nil, nil, nil, nil
}

// boundByCases tells the collector that z is among the values that go with that of x.
func (e *Encoder) boundByCases(x, z model.Var, valuesFor func(value int) model.Domain) {
	if e.rows == nil {
		return
	}
	var cases []linear.Case
	for value := range e.domain(x).Values() {
		values := valuesFor(value)
		cases = append(cases, linear.Case{Lit: e.views.Is(x, value), Low: values.Min(), High: values.Max()})
	}
	e.rows.Cases(e.ofVar(z), cases)
}
