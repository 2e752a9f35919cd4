package encode

import (
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/lower"
	"github.com/clausal-sat/clausal/model"
)

// This file has the constraints over many variables, where the model is general or
// the constraint is under a condition or negated.

// maxListed is the most values of a variable that a rule goes through one by one.
const maxListed = 1 << 16

func (e *encoder) requireGlobal(constraint model.Constraint) {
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
			must(e.distinctSum(c, false))
		} else {
			e.require(inParts(c), true)
		}
	case model.Relation:
		expect(float64(e.domains[c.A].Len()) * float64(e.domains[c.B].Len()))
		e.relation(c)
	case model.Table:
		if e.general {
			e.generalTable(c)
		} else {
			must(e.table(c))
		}
	case model.Automaton:
		if slices.ContainsFunc(c.Vars, func(v model.Var) bool { return e.domains[v].Len() > maxListed }) {
			must(fmt.Errorf("an automaton reads a variable of more than %d values: %w", maxListed, errors.ErrUnsupported))
		}
		must(e.automaton(c))
	default:
		e.lower(c)
	}
}

func (e *encoder) requireNegation(constraint model.Constraint) {
	switch c := constraint.(type) {
	case model.AllDifferent:
		e.require(pairwiseUnequal(model.Exprs(c.Vars)), false)
	case model.Distinct:
		e.require(pairwiseUnequal(c), false)
	case model.DistinctSum:
		e.require(inParts(c), false)
	case model.Relation:
		e.requireGlobal(model.Relation{A: c.A, B: c.B, Allows: func(a, b int) bool { return !c.Allows(a, b) }})
	case model.Table:
		e.require(byRows(c), false)
	case model.Automaton:
		e.requireGlobal(complement(c))
	default:
		e.lower(model.Not{Of: c})
	}
}

// lower encodes the parts of a rich constraint as they come.
func (e *encoder) lower(c model.Constraint) {
	parts, ok := lower.Parts(e.extended(), c)
	if !ok { // a rule that vanished from the formula would let wrong answers in
		must(fmt.Errorf("there is no encoding of %s: %w", shortened(e.model.Describe(c)), errors.ErrUnsupported))
	}
	for part := range parts {
		e.domains = e.model.Domains()
		must(e.ctx.Err())
		e.require(part, true)
	}
}

func (e *encoder) allFitOrder(vars []model.Var) bool {
	return !slices.ContainsFunc(vars, func(v model.Var) bool { return !e.fitsOrder(e.integer(v)) })
}

// differ goes value by value, unless there are far more values than variables.
func (e *encoder) differ(vars []model.Var) {
	const valuesPerVariable = 40
	isSparse := func(v model.Var) bool { return e.domains[v].Len() > valuesPerVariable*len(vars) }
	if slices.ContainsFunc(vars, isSparse) && !e.allFitOrder(vars) {
		e.require(pairwiseUnequal(model.Exprs(vars)), true)
	} else {
		e.allDifferent(vars)
	}
}

func pairwiseUnequal(parts []model.Expr) model.And {
	const clausesPerPair = 4
	expect(clausesPerPair * float64(len(parts)) * float64(len(parts)) / 2)
	var pairs model.And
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

// complement returns the automaton that accepts what a does not. It numbers the states
// of a from 1 as it meets them, which leaves 0 for a run that a has refused.
func complement(a model.Automaton) model.Automaton {
	const refused = 0
	states, numbers := []int{refused, a.Start}, map[int]int{a.Start: 1}
	step := func(number, index, value int) (int, bool) {
		if number == refused {
			return refused, true
		}
		next, ok := a.Step(states[number], index, value)
		if !ok {
			return refused, true
		}
		if numbers[next] == 0 {
			numbers[next], states = len(states), append(states, next)
		}
		return numbers[next], true
	}
	accepts := func(number int) bool { return number == refused || !a.Accepts(states[number]) }
	return model.Automaton{Vars: a.Vars, Start: 1, Step: step, Accepts: accepts}
}
