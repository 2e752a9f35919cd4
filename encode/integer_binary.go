package encode

import (
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// This file is the binary view of an integer. All integers count from 0, whatever their
// least value, so that two are equal exactly when their bits are.

// width returns how many bits the values need, with the sign if one is negative.
func width(values model.Domain) int {
	if values.Min() >= 0 {
		return bits.Len(uint(values.Max()))
	}
	return 1 + bits.Len(uint(max(values.Max(), ^values.Min())))
}

// signed returns the literal as it is for a 1, and negated for a 0.
func signed(lit cnf.Lit, bit int) cnf.Lit { return lit * cnf.Lit(2*(bit&1)-1) }

// bitsOf returns the binary view.
func (e *encoder) bitsOf(x *integer) []cnf.Lit {
	if x.bits != nil {
		return x.bits
	}
	if x.alias != nil || x.values.Len() == 2 {
		e.orderOf(x)
	}
	if x.bits == nil { // an alias may have needed them
		e.own(x, func() { e.makeBits(x) })
	}
	return x.bits
}

func (e *encoder) makeBits(x *integer) {
	low, high := x.values.Min(), x.values.Max()
	x.bits = make([]cnf.Lit, width(x.values))
	for place := range x.bits {
		switch {
		case low>>place == high>>place || x.values.Len() == 2 && (low^high)>>place&1 == 0:
			x.bits[place] = signed(always, low>>place)
		case x.values.Len() == 2:
			x.bits[place] = signed(x.order.rungs[1], high>>place)
		default:
			x.bits[place] = e.fresh(e.meaningOf(x, ": bit ", place))
		}
	}
	switch {
	case x.values.Len() <= 2:
	case x.isOneHot:
		e.tieBitsToDirect(x)
	case x.hasOrder():
		e.tieBits(x)
	case low >= 0:
		e.keepBitsInDomain(x, 0, len(x.bits), nil)
	default:
		top := len(x.bits) - 1
		e.keepBitsInDomain(x, 0, top, []cnf.Lit{x.bits[top]})
		e.keepBitsInDomain(x, -1<<top, top, []cnf.Lit{-x.bits[top]})
	}
}

// keepBitsInDomain takes the numbers from low on that differ in the lowest so many bits
// alone. One of outside holds for any other number. A clause rules out each such block
// that has no value of x.
func (e *encoder) keepBitsInDomain(x *integer, low, places int, outside []cnf.Lit) {
	switch x.values.Index(low+1<<places) - x.values.Index(low) {
	case 1 << places:
	case 0:
		e.define(outside...)
	default:
		places--
		e.keepBitsInDomain(x, low, places, append(outside, x.bits[places]))
		e.keepBitsInDomain(x, low+1<<places, places, append(outside, -x.bits[places]))
	}
}

// tieBits says, for each run of values that agree on a bit, that the run sets it.
func (e *encoder) tieBits(x *integer) {
	values, rungs := x.order.values, x.order.rungs
	for place, bit := range x.bits {
		start := 0
		for i, value := range values {
			if i+1 == len(values) || (value^values[i+1])>>place&1 != 0 {
				e.define(-rungs[start], rungs[i+1], signed(bit, value>>place))
				start = i + 1
			}
		}
	}
}

func (e *encoder) tieBitsToDirect(x *integer) {
	for place, bit := range x.bits {
		var sides [2][]cnf.Lit
		for value := range x.values.Values() {
			side := &sides[value>>place&1]
			*side = append(*side, x.direct[x.values.Index(value)])
		}
		e.either(-bit, sides[0])
		e.either(bit, sides[1])
	}
}

// bitsAtLeast compares the bits with a number, from the lowest up.
func (e *encoder) bitsAtLeast(x *integer, value int) cnf.Lit {
	own := e.bitsOf(x)
	if x.values.Min() < 0 { // with the sign bit negated, the bits count up from the least number
		top := len(own) - 1
		own, value = append(slices.Clone(own[:top]), -own[top]), value+1<<top
	}
	if value>>len(own) != 0 {
		return never
	}
	soFar := always
	for place, bit := range own {
		if value>>place&1 == 1 {
			soFar = e.and(bit, soFar)
		} else {
			soFar = e.or(exact, bit, soFar)
		}
	}
	return soFar
}

// bitsEqual matches the two halves of the bits on their own, which many values share.
func (e *encoder) bitsEqual(x *integer, value int) cnf.Lit {
	var differ []cnf.Lit
	for place, bit := range e.bitsOf(x) {
		differ = append(differ, -signed(bit, value>>place))
	}
	half := len(differ) / 2
	return -e.or(exact, e.or(exact, differ[:half]...), e.or(exact, differ[half:]...))
}
