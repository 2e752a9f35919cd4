package encoder

import (
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/lower"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// This file hands each constraint over many variables, or its negation, to its encoding.

// maxListed is the most values of a variable that a rule goes through one by one.
const maxListed = 1 << 16

func (e *Encoder) requireGlobal(constraint model.Constraint) {
	switch c := constraint.(type) {
	case model.AllDifferent:
		e.differ(c.Vars)
	case model.Distinct:
		vars := make([]model.Var, len(c))
		for i, part := range c {
			e.require(hasValue(part), true)
			vars[i] = e.variableOf(part)
		}
		e.differ(vars)
	case model.DistinctSum:
		if e.allFitOrder(c.Vars) {
			e.distinctSum(c)
		} else {
			e.require(inParts(c), true)
		}
	case model.Relation:
		e.w.Expect(float64(e.domain(c.A).Len()) * float64(e.domain(c.B).Len()))
		e.relation(c)
	case model.Table:
		e.table(c)
	case model.Automaton:
		e.automaton(c)
	case model.Clauses:
		e.copyClauses(c)
	default:
		if !e.deferRich(c) {
			e.lower(c)
		}
	}
}

func (e *Encoder) requireNegation(constraint model.Constraint) {
	switch c := constraint.(type) {
	case model.AllDifferent:
		e.require(e.pairwiseUnequal(model.Exprs(c.Vars)), false)
	case model.Distinct:
		e.require(e.pairwiseUnequal(c), false)
	case model.DistinctSum:
		e.require(inParts(c), false)
	case model.Relation:
		e.requireGlobal(model.Relation{A: c.A, B: c.B, Allows: func(a, b int) bool { return !c.Allows(a, b) }})
	case model.Table:
		e.require(byRows(c), false)
	case model.Automaton:
		e.requireGlobal(complement(c))
	case model.Clauses:
		e.require(c.Unpack(), false)
	default:
		e.lower(model.Not{Of: c})
	}
}

// lower encodes the parts of a rich constraint as they come.
func (e *Encoder) lower(c model.Constraint) {
	parts, ok := lower.Parts(e.views.Model, c)
	if !ok { // a rule that vanished from the formula would let wrong answers in
		abort.On(fmt.Errorf("there is no encoding of %s: %w", emit.Shorten(e.views.Model.Describe(c)), errors.ErrUnsupported))
	}
	count := 0
	for part := range parts {
		count++
		e.w.Poll(count)
		e.require(part, true)
	}
}

func (e *Encoder) allFitOrder(vars []model.Var) bool {
	return all(vars, e.views.FitsOrder)
}

// differ goes value by value, unless there are far more values than variables.
func (e *Encoder) differ(vars []model.Var) {
	const valuesPerVariable = 40
	isSparse := func(v model.Var) bool { return e.domain(v).Len() > valuesPerVariable*len(vars) }
	if slices.ContainsFunc(vars, isSparse) && !e.allFitOrder(vars) {
		e.require(e.pairwiseUnequal(model.Exprs(vars)), true)
		return
	}
	// A wide variable gets a literal for each value, which then joins an at-most-one.
	const clausesPerValue = 5
	values := 0
	for _, v := range vars {
		if e.domain(v).IsWide() {
			values += e.domain(v).Len()
		}
	}
	e.w.Expect(clausesPerValue * float64(values))
	e.allDifferent(vars)
}

func (e *Encoder) pairwiseUnequal(parts []model.Expr) model.And {
	const clausesPerPair, bytesPerPair = 4, 64
	e.w.Expect(clausesPerPair * float64(len(parts)) * float64(len(parts)) / 2)
	count := len(parts) * (len(parts) + 1) / 2
	abort.On(limit.Reserve(e.w.Context, count, bytesPerPair))
	pairs := make(model.And, 0, count)
	for i, a := range parts {
		pairs = append(pairs, hasValue(a))
		for _, b := range parts[:i] {
			pairs = append(pairs, model.Ne(b, a))
		}
	}
	return pairs
}

func inParts(c model.DistinctSum) model.And {
	return model.And{model.AllDifferent{Vars: c.Vars}, model.Eq(model.Sum(model.Exprs(c.Vars)), model.Const(c.Total))}
}

func byRows(c model.Table) model.Or {
	rows := make(model.Or, len(c.Rows))
	for i, row := range c.Rows {
		cells := make(model.And, len(row))
		for j, value := range row {
			cells[j] = c.Vars[j].Is(value)
		}
		rows[i] = cells
	}
	return rows
}
