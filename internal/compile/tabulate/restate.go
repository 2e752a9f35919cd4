package tabulate

import (
	"slices"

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
		if sum, ok := linear(c); ok && !IsTiny(c) {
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

// linear reports false unless the comparison is between sums of multiples of variables.
func linear(c model.Compare) (sum model.Linear, ok bool) {
	var add func(e model.Expr, sign int) bool
	add = func(e model.Expr, sign int) bool {
		switch e := e.(type) {
		case model.Const:
			sum.Total -= sign * int(e)
		case model.Var:
			sum.Terms = append(sum.Terms, e.Times(sign))
		case model.Term:
			sum.Terms = append(sum.Terms, e.Var.Times(sign*e.Coefficient))
		case model.Sum:
			return !slices.ContainsFunc(e, func(part model.Expr) bool { return !add(part, sign) })
		default:
			return false
		}
		return true
	}
	sum.Op = c.Op
	ok = c.Op != model.NotEqual && add(c.A, 1) && add(c.B, -1)
	return sum, ok
}
