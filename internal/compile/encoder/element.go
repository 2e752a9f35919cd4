package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// element says that z is the entry that the index names, if it names one.
func (e *Encoder) element(index model.Var, first int, entries []model.Var, z model.Var) {
	named := e.domain(index).Intersect(model.Between(first, first+len(entries)-1))
	if named == e.domain(index) {
		e.boundByCases(index, z, func(i int) model.Domain { return e.domain(entries[i-first]) })
	}
	var options []model.Var
	for i := range named.Values() {
		options = append(options, entries[i-first])
	}
	if e.deferElement(index, named, options, z) {
		return
	}
	result, spread := e.ofVar(z), 0
	e.w.Quietly(func() {
		for i := range named.Values() {
			entry := entries[i-first]
			spread += min(e.domain(entry).Len(), maxListed)
			e.w.When(e.views.Is(index, i), func() { e.sums.Require(result.Minus(e.ofVar(entry)), model.Equal) })
		}
	})
	// Where the entries have few values each, a value also needs an entry that can have it.
	const fewPerEntry = 8
	if named != e.domain(index) || spread > fewPerEntry*named.Len() || !e.views.Of(z).FitsOrder() {
		return
	}
	supports := map[int][]cnf.Lit{}
	for i := range named.Values() {
		for value := range e.domain(entries[i-first]).Values() {
			supports[value] = append(supports[value], e.views.Is(index, i))
		}
	}
	for value := range e.domain(z).Values() {
		if len(supports[value]) < named.Len() {
			e.w.Quietly(func() { e.w.Implies(e.views.Is(z, value), supports[value]...) })
		}
	}
}

// tabulate says that z is f(x), value by value.
func (e *Encoder) tabulate(x, z model.Var, f func(int) int) {
	if fixed := e.domain(z); fixed.Len() == 1 {
		e.require(model.In{Var: x, Values: e.domain(x).Filter(func(value int) bool { return f(value) == fixed.Min() })}, true)
		return
	}
	e.w.Quietly(func() { e.mapValues(x, z, f) })
	e.boundByCases(x, z, func(value int) model.Domain { return model.Of(f(value)) })
}

func (e *Encoder) mapValues(x, z model.Var, f func(int) int) {
	supports := map[int][]cnf.Lit{}
	for value := range e.domain(x).Values() {
		e.w.Clause(-e.views.Is(x, value), e.views.Is(z, f(value)))
		supports[f(value)] = append(supports[f(value)], e.views.Is(x, value))
	}
	if e.views.Of(z).FitsOrder() {
		for value := range e.domain(z).Values() {
			e.w.Implies(e.views.Is(z, value), supports[value]...)
		}
	}
}
