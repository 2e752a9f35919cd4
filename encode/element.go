package encode

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// element says that z is the entry that the index names, if it names one.
func (e *encoder) element(index model.Var, first int, entries []model.Var, z model.Var) {
	named := e.domains[index].Intersect(model.Between(first, first+len(entries)-1))
	result, spread := e.ofVar(z), 0
	for i := range named.Values() {
		entry := entries[i-first]
		spread += min(e.domains[entry].Len(), maxListed)
		e.when(e.is(index, i), func() { e.requireComparison(result.minus(e.ofVar(entry)), model.Equal) })
	}
	// Where the entries have few values each, a value also needs an entry that can have it.
	const fewPerEntry = 8
	if named != e.domains[index] || spread > fewPerEntry*named.Len() || !e.fitsOrder(e.integer(z)) {
		return
	}
	supports := map[int][]cnf.Lit{}
	for i := range named.Values() {
		for value := range e.domains[entries[i-first]].Values() {
			supports[value] = append(supports[value], e.is(index, i))
		}
	}
	for value := range e.domains[z].Values() {
		if len(supports[value]) < named.Len() {
			e.implies(e.is(z, value), supports[value]...)
		}
	}
}

// tabulate says that z is f(x), value by value.
func (e *encoder) tabulate(x, z model.Var, f func(int) int) {
	if fixed := e.domains[z]; fixed.Len() == 1 {
		e.require(model.In{Var: x, Values: e.domains[x].Filter(func(value int) bool { return f(value) == fixed.Min() })}, true)
		return
	}
	supports := map[int][]cnf.Lit{}
	for value := range e.domains[x].Values() {
		e.clause(-e.is(x, value), e.is(z, f(value)))
		supports[f(value)] = append(supports[f(value)], e.is(x, value))
	}
	if e.fitsOrder(e.integer(z)) {
		for value := range e.domains[z].Values() {
			e.implies(e.is(z, value), supports[value]...)
		}
	}
}
