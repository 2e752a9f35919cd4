package encoder

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// allDifferent gives each value to at most one of the variables. Where there
// are no values to spare, each also goes to at least one: that follows, but
// lets unit propagation find hidden singles.
func (e *Encoder) allDifferent(vars []model.Var) {
	var room [model.MaxSpan]model.Var
	vars = e.appendUnsettled(room[:0], vars)
	values := e.valuesOf(vars)
	if len(values) < len(vars) && e.options.Encoding == Compact {
		e.w.Clause() // too few values: resolution would take exponential time to see it
		return
	}
	allUsed := len(values) == len(vars) && (e.options.Encoding == Extended || e.options.Encoding == Compact)
	// A cage among the variables competes for a value as one, so that what the
	// solver learns is about the cage and not about each of its variables.
	cages, rest := e.cagesWithin(vars)
	// With few values to spare, a solver would take long to see that others have used those up.
	const fewSpare = 3
	countsUsed := e.isGeneral && !allUsed && len(values)-len(vars) <= min(fewSpare, len(vars)/4)
	unused := sum.Form{Constant: len(vars)}
	for _, value := range values {
		e.group = e.appendTakers(e.group[:0], rest, value)
		for _, c := range cages {
			e.atMostOneValue(e.appendTakers(nil, c.vars, value))
			e.group = append(e.group, e.uses(c, value))
		}
		if allUsed {
			e.w.Clause(e.group...)
		}
		if countsUsed {
			e.w.Quietly(func() { unused.AddLit(-1, e.w.Or(emit.Exact, slices.Clone(e.group)...)) })
		}
		e.atMostOneValue(e.group)
	}
	if countsUsed {
		e.sums.Require(unused.Normal(), model.AtMost)
	}
}

// appendUnsettled leaves out each variable that has no Booleans and a value that
// no other can take. After propagation that is most of them.
func (e *Encoder) appendUnsettled(unsettled, vars []model.Var) []model.Var {
	origin, _, twice, ok := e.tally(vars)
	for _, v := range vars {
		if own := e.domain(v).Bits(origin); !ok || e.domain(v).Len() != 1 || e.options.Encoding != Compact || own == 0 || own&twice != 0 {
			unsettled = append(unsettled, v)
		}
	}
	return unsettled
}

// tally returns, as bits from origin, the values that at least one and at least two
// of the variables may take. It reports false if they do not fit one word.
func (e *Encoder) tally(vars []model.Var) (origin int, once, twice uint64, ok bool) {
	origin, last := math.MaxInt, math.MinInt
	for _, v := range vars {
		origin, last = min(origin, e.domain(v).Min()), max(last, e.domain(v).Max())
	}
	for _, v := range vars {
		own := e.domain(v).Bits(origin)
		once, twice = once|own, twice|once&own
	}
	return origin, once, twice, uint(last-origin) < model.MaxSpan
}

// valuesOf returns, in order, the values that any of the variables may take.
func (e *Encoder) valuesOf(vars []model.Var) []int {
	values := make([]int, 0, len(vars))
	if origin, once, _, ok := e.tally(vars); ok {
		return slices.AppendSeq(values, model.FromBits(origin, once).Values())
	}
	const clausesPerChoice = 3 // the fewest, to say "v is this value" and that no other is
	domains, choices := make([]model.Domain, len(vars)), 0.0
	for i, v := range vars {
		domains[i] = e.domain(v)
		choices += float64(domains[i].Len())
	}
	e.w.Expect(clausesPerChoice * choices)
	return slices.AppendSeq(values, model.Domain{}.Union(domains...).Values())
}
