package integer

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/atmostone"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// This file is the direct view: a Boolean for "it is this value". On its own it is called
// one-hot, and needs an at-most-one. Beside an order view, each Boolean is made when it is
// needed, from two neighbouring rungs.

// maxOneHot is the most values for which the direct view comes without an order.
const maxOneHot = 12

// PrefersValues reports whether a rule does better to go by the values of x than by its bounds.
func (x *Integer) PrefersValues() bool {
	return x.isOneHot || 2*x.numDirect > x.Values.Len() || !x.HasView() && x.Values.Len() <= maxOneHot
}

// Equals returns the literal that says x has the value.
func (x *Integer) Equals(value int) cnf.Lit {
	size, i := x.Values.Len(), x.Values.Index(value)
	switch {
	case !x.Values.Has(value):
		return emit.False
	case x.direct != nil && x.direct[i] != 0:
		return x.direct[i]
	case size == 1:
		return emit.True
	case x.isScaled():
		return x.alias.source.Equals((value - x.alias.offset) / x.alias.scale)
	case size == 2:
		return emit.Signed(x.Order().Rungs[1], i)
	case !x.FitsOrder() && !x.views.OnDemand && len(x.marks) <= 2 && 0 < i && i < size-1: // its two end values have a mark each
		return x.bitsEqual(value)
	case !x.FitsOrder():
		return x.between(value, value)
	case size <= maxOneHot && !x.HasView():
		x.own(x.makeOneHot)
		return x.direct[i]
	}
	rung, next := x.AtLeast(value), x.AtLeast(value+1)
	if x.direct == nil {
		x.direct, x.group = make([]cnf.Lit, size), x.views.Groups.Add(size, true)
	}
	switch {
	case rung == emit.True:
		x.direct[i] = -next
	case next == emit.False:
		x.direct[i] = rung
	default:
		x.direct[i] = x.newLit("=", value)
		x.own(func() { x.tieDirect(x.direct[i], rung, next) })
	}
	x.views.Groups.join(x.group, x.direct[i])
	x.numDirect++
	return x.direct[i]
}

// tieDirect says that x has a value exactly when it is on that rung and not on the next.
func (x *Integer) tieDirect(is, rung, next cnf.Lit) {
	w := x.views.w
	w.Define(-is, rung)
	w.Define(-is, -next)
	w.Define(-rung, next, is)
}

func (x *Integer) makeOneHot() {
	lits := make([]cnf.Lit, 0, x.Values.Len())
	for value := range x.Values.Values() {
		lits = append(lits, x.newLit("=", value))
	}
	x.views.w.Define(lits...)
	x.views.atMostOne.Require(slices.Clone(lits), atmostone.FewPairs)
	x.setOneHot(lits)
}

func (x *Integer) setOneHot(lits []cnf.Lit) {
	x.direct, x.isOneHot = lits, true
	x.group = x.views.Groups.Add(len(lits), true, lits...)
}
