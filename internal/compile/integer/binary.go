package integer

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// This file is the binary view. All integers count from 0, whatever their least value, so
// that two are equal exactly when their bits are.

// Width returns how many bits the values need, with the sign if one is negative.
func Width(values model.Domain) int {
	if values.Min() >= 0 {
		return bits.Len(uint(values.Max()))
	}
	return 1 + bits.Len(uint(max(values.Max(), ^values.Min())))
}

// SignOf returns -1 for the sign bit, and 1 for any other place.
func (x *Integer) SignOf(place int) int {
	if x.Values.Min() < 0 && place == Width(x.Values)-1 {
		return -1
	}
	return 1
}

// Bits returns the binary view, lowest bit first.
func (x *Integer) Bits() []cnf.Lit {
	if x.bits == nil && (x.alias != nil || x.Values.Len() == 2) {
		x.Order()
	}
	if x.bits == nil { // an alias may have needed them
		x.own(x.makeBits)
	}
	return x.bits
}

func (x *Integer) makeBits() {
	low, high := x.Values.Min(), x.Values.Max()
	x.bits = make([]cnf.Lit, Width(x.Values))
	for place := range x.bits {
		switch {
		case low>>place == high>>place || x.Values.Len() == 2 && (low^high)>>place&1 == 0:
			x.bits[place] = emit.Signed(emit.True, low>>place)
		case x.Values.Len() == 2:
			x.bits[place] = emit.Signed(x.order.Rungs[1], high>>place)
		default:
			x.bits[place] = x.views.w.NewLit(func() string { return fmt.Sprintf("bit %d of %s", place, x.Name()) })
		}
	}
	switch {
	case x.Values.Len() <= 2:
	case x.isOneHot:
		x.tieBitsToDirect()
	case x.hasOrder():
		x.tieBitsToOrder()
	case low >= 0:
		x.keepBitsInDomain(0, len(x.bits), nil)
	default:
		top := len(x.bits) - 1
		x.keepBitsInDomain(0, top, []cnf.Lit{x.bits[top]})
		x.keepBitsInDomain(-1<<top, top, []cnf.Lit{-x.bits[top]})
	}
}

// keepBitsInDomain takes the block of numbers from low on that differ only in so many of
// the lowest places. One of outside holds for any other number. It rules the block out if
// x has no value in it, and halves it if x has only some.
func (x *Integer) keepBitsInDomain(low, places int, outside []cnf.Lit) {
	switch x.Values.Index(low+1<<places) - x.Values.Index(low) {
	case 1 << places:
	case 0:
		x.views.w.Define(outside...)
	default:
		places--
		x.keepBitsInDomain(low, places, append(outside, x.bits[places]))
		x.keepBitsInDomain(low+1<<places, places, append(outside, -x.bits[places]))
	}
}

// tieBitsToOrder says, for each run of values that agree on a bit, that the run sets it.
func (x *Integer) tieBitsToOrder() {
	values, rungs := x.order.Values, x.order.Rungs
	for place, bit := range x.bits {
		start := 0
		for i, value := range values {
			if i+1 == len(values) || (value^values[i+1])>>place&1 != 0 {
				x.views.w.Define(-rungs[start], rungs[i+1], emit.Signed(bit, value>>place))
				start = i + 1
			}
		}
	}
}

func (x *Integer) tieBitsToDirect() {
	for place, bit := range x.bits {
		var sides [2][]cnf.Lit
		for value := range x.Values.Values() {
			side := &sides[value>>place&1]
			*side = append(*side, x.direct[x.Values.Index(value)])
		}
		x.views.w.DefineAny(-bit, sides[0])
		x.views.w.DefineAny(bit, sides[1])
	}
}

// bitsAtLeast compares the bits with a number, from the lowest up.
func (x *Integer) bitsAtLeast(value int) cnf.Lit {
	w, own := x.views.w, x.Bits()
	if x.Values.Min() < 0 { // with the sign bit negated, the bits count up from the least number
		top := len(own) - 1
		own, value = append(slices.Clone(own[:top]), -own[top]), value+1<<top
	}
	if value>>len(own) != 0 {
		return emit.False
	}
	soFar := emit.True
	for place, bit := range own {
		known := w.Variables
		if value>>place&1 == 1 {
			soFar = w.And(bit, soFar)
		} else {
			soFar = w.Or(emit.Exact, bit, soFar)
		}
		if w.Variables > known && x.SignOf(place) > 0 {
			w.Name(soFar, func() string { return fmt.Sprintf("%s%%%d>=%d", x.Name(), 2<<place, value&(2<<place-1)) })
		}
	}
	return soFar
}

// bitsEqual matches the two halves of the bits on their own, which many values share.
func (x *Integer) bitsEqual(value int) cnf.Lit {
	var differ []cnf.Lit
	for place, bit := range x.Bits() {
		differ = append(differ, -emit.Signed(bit, value>>place))
	}
	w, half := x.views.w, len(differ)/2
	low, high := w.Or(emit.Exact, differ[:half]...), w.Or(emit.Exact, differ[half:]...)
	known := w.Variables
	equal := -w.Or(emit.Exact, low, high)
	if w.Variables > known {
		w.Name(equal, func() string { return Says(x.views.Model, x.Var, "=", value) })
	}
	return equal
}
