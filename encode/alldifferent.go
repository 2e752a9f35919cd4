package encode

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// allDifferent gives each value to at most one of the variables. Where there
// are no values to spare, each also goes to at least one: that follows, but
// lets unit propagation find hidden singles.
func (e *encoder) allDifferent(vars []model.Var) {
	values := e.valuesOf(vars)
	if len(values) < len(vars) && e.options.Encoding == Compact {
		e.clause() // too few values: resolution would take exponential time to see it
		return
	}
	allUsed := len(values) == len(vars) && (e.options.Encoding == Extended || e.options.Encoding == Compact)
	// A cage among the variables competes for a value as one, so that what the
	// solver learns is about the cage and not about each of its variables.
	cages, rest := e.cagesWithin(vars)
	for _, value := range values {
		e.group = e.appendTakers(e.group[:0], rest, value)
		for _, c := range cages {
			e.atMostOne(e.appendTakers(nil, c.vars, value))
			e.group = append(e.group, e.uses(c, value))
		}
		if allUsed {
			e.clause(e.group...)
		}
		e.atMostOne(e.group)
	}
}

// valuesOf returns, in order, the values that any of the variables may take.
func (e *encoder) valuesOf(vars []model.Var) []int {
	values := make([]int, 0, len(vars))
	for _, v := range vars {
		for value := range e.domains[v].Values() {
			if i, found := slices.BinarySearch(values, value); !found {
				values = slices.Insert(values, i, value)
			}
		}
	}
	return values
}
