package integer

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// This file is the order view: a Ladder over the values.
//
// A rule that compares a large integer with one number needs one rung, and not a ladder. So
// it gets a mark: a literal that says "at least this", and is tied to the integer later. If
// another rule has built the ladder by then, the mark has become its rung. If not, the marks
// are tied to the bits.

// maxLadderAtOnce is the most values for which the first comparison builds the ladder.
const maxLadderAtOnce = 32

func (x *Integer) hasOrder() bool { return x.order.Rungs != nil }

// FitsOrder reports whether x has few enough values for the order view.
func (x *Integer) FitsOrder() bool {
	return x.hasOrder() || x.isOneHot || x.Values.Len() <= x.views.Budget.maxRungs()
}

// AtLeast returns the literal that says x is no less than the value.
func (x *Integer) AtLeast(value int) cnf.Lit {
	switch {
	case value <= x.Values.Min():
		return emit.True
	case value > x.Values.Max():
		return emit.False
	case x.hasOrder():
		return x.order.AtLeast(value)
	case x.isUnspelled:
		return x.views.AtLeastInSearch(x.Var, value)
	case x.isScaled():
		a := x.alias
		if a.scale < 0 {
			return -a.source.AtLeast(bounds.Floor(value-a.offset, a.scale) + 1)
		}
		return a.source.AtLeast(bounds.Ceil(value-a.offset, a.scale))
	case x.alias != nil: // its condition is its rung, and a mark would be tied to nothing
		return x.Order().AtLeast(value)
	case !x.isOneHot && !x.views.finished && (x.Values.Len() > maxLadderAtOnce || x.views.OnDemand && !x.FitsOrder()):
		return x.mark(value)
	case x.FitsOrder():
		return x.Order().AtLeast(value)
	}
	return x.bitsAtLeast(value)
}

// Order returns the order view.
func (x *Integer) Order() Ladder {
	switch {
	case x.hasOrder():
	case x.isScaled():
		x.order = x.alias.source.Order().Mapped(x.alias.scale, x.alias.offset)
	case x.alias != nil && !x.alias.started:
		x.adoptCondition()
	default:
		x.views.Budget.spendOnLadder(x.Values.Len())
		x.own(x.makeOrder)
	}
	return x.order
}

func (x *Integer) makeOrder() {
	x.order = NewLadder(x.views.w, slices.Collect(x.Values.Values()), func(value int) cnf.Lit {
		if mark := x.marks[value]; mark != 0 {
			return mark
		}
		if x.Values.Len() == 2 {
			return x.newLit("=", value)
		}
		return x.newLit(">=", value)
	})
	if x.marks = nil; x.isOneHot {
		for i, is := range x.direct {
			x.tieDirect(is, x.order.Rungs[i], x.order.Rungs[i+1])
		}
	}
	if x.bits != nil {
		x.tieBitsToOrder()
	}
}

// mark returns the literal that says x is at least a value above its least.
func (x *Integer) mark(value int) cnf.Lit {
	value = x.Values.Nth(x.Values.Index(value))
	if x.marks == nil {
		x.marks = map[int]cnf.Lit{}
	}
	if x.marks[value] == 0 {
		x.marks[value] = x.newLit(">=", value)
	}
	return x.marks[value]
}

// hasDenseMarks reports whether a ladder takes fewer clauses than comparing the bits with each mark.
func (x *Integer) hasDenseMarks() bool {
	const valuesPerMark = 8
	return x.Values.Len() <= valuesPerMark*len(x.marks)
}

// tieMarks ties the marks that have not become rungs.
func (x *Integer) tieMarks() {
	if x.hasDenseMarks() || x.bits == nil && x.FitsOrder() {
		x.Order()
		return
	}
	x.own(func() {
		for _, value := range slices.Sorted(maps.Keys(x.marks)) {
			x.views.w.Same(x.marks[value], x.bitsAtLeast(value))
		}
		x.chainMarks() // this follows, but the bits would not propagate it
	})
}
