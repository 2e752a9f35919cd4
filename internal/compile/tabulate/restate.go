package tabulate

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/lower"
	"github.com/clausal-sat/clausal/model"
)

// maxTiny is the most variables of a rule that is always worth one table.
const maxTiny = 5

// IsTiny reports whether a constraint has so few variables that it should stay whole.
func IsTiny(c model.Constraint) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(c.Scope())))) <= maxTiny
}

// Restate returns constraints that together say what c does, and that propagate as well
// as can be had: one table for all of it, or else a table for each of its parts, or else
// the part as it was. A sum or a constraint with a filter of its own needs no table.
func (t *Tabulator) Restate(c model.Constraint) []model.Constraint {
	switch c := c.(type) {
	case model.In, model.AllDifferent, model.Automaton:
		return []model.Constraint{c}
	case model.Table:
		if len(c.Vars) > 2 { // a Relation is quicker
			return []model.Constraint{c}
		}
	case model.Compare:
		if sum, ok := lower.Linear(c); ok && !IsTiny(c) {
			return []model.Constraint{sum}
		}
	}
	parts, isAnd := c.(model.And)
	if !isAnd || IsTiny(c) {
		if table, ok := t.Table(c); ok {
			return slices.DeleteFunc([]model.Constraint{table}, func(c model.Constraint) bool { _, always := c.(model.And); return always })
		}
	}
	if !isAnd {
		return []model.Constraint{c}
	}
	var restated []model.Constraint
	for _, part := range parts {
		restated = append(restated, t.Restate(part)...)
	}
	return restated
}
