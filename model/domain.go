package model

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// MaxSpan is the most consecutive integers that one domain may span. It lets
// every stage hold a domain in one machine word; wider numbers are stated as
// digits joined by carries.
const MaxSpan = 64

// A Domain is a set of integers. The zero Domain is empty, and equal sets
// compare equal with ==.
type Domain struct {
	least int
	bits  uint64 // bit i stands for least+i
}

// Range returns the integers from low to high, both included. It panics if
// there are more than MaxSpan.
func Range(low, high int) Domain {
	if high < low {
		return Domain{}
	}
	mustFit(low, high)
	return Domain{low, ^uint64(0) >> (MaxSpan - 1 - (high - low))}
}

// Of returns the set of the given values. It panics if they span more than
// MaxSpan.
func Of(values ...int) Domain {
	if len(values) == 0 {
		return Domain{}
	}
	d := Domain{least: slices.Min(values)}
	mustFit(d.least, slices.Max(values))
	for _, value := range values {
		d.bits |= 1 << (value - d.least)
	}
	return d
}

func mustFit(low, high int) {
	if uint(high-low) >= MaxSpan {
		panic(fmt.Sprintf("model: the domain %d..%d spans more than %d values", low, high, MaxSpan))
	}
}

// FromBits returns the set that holds origin+i for each bit i of set.
func FromBits(origin int, set uint64) Domain {
	if set == 0 {
		return Domain{}
	}
	skip := bits.TrailingZeros64(set)
	return Domain{origin + skip, set >> skip}
}

// Bits is the inverse of FromBits. It leaves out the values below origin and
// those from origin+MaxSpan up.
func (d Domain) Bits(origin int) uint64 {
	if d.least >= origin {
		return d.bits << uint(d.least-origin)
	}
	return d.bits >> uint(origin-d.least)
}

// Len returns the number of values.
func (d Domain) Len() int { return bits.OnesCount64(d.bits) }

// Min returns the least value of a domain that is not empty.
func (d Domain) Min() int { return d.least }

// Max returns the greatest value of a domain that is not empty.
func (d Domain) Max() int { return d.least + bits.Len64(d.bits) - 1 }

// Has reports whether value is in the set.
func (d Domain) Has(value int) bool { return d.bits>>uint(value-d.least)&1 != 0 }

// Index returns the number of values in the set that are less than value.
func (d Domain) Index(value int) int {
	if value <= d.least {
		return 0
	}
	return bits.OnesCount64(d.bits & (1<<uint(value-d.least) - 1))
}

// Intersect returns the values that are in both sets.
func (d Domain) Intersect(other Domain) Domain {
	return FromBits(d.least, d.bits&other.Bits(d.least))
}

// Minus returns the values of d that are not in other.
func (d Domain) Minus(other Domain) Domain {
	return FromBits(d.least, d.bits&^other.Bits(d.least))
}

// Filter returns the values that keep accepts.
func (d Domain) Filter(keep func(value int) bool) Domain {
	var kept uint64
	for value := range d.Values() {
		if keep(value) {
			kept |= 1 << (value - d.least)
		}
	}
	return FromBits(d.least, kept)
}

// Values yields the values in increasing order.
func (d Domain) Values() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := d.bits; rest != 0; rest &= rest - 1 {
			if !yield(d.least + bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// String lists the values, as in [1 2 5].
func (d Domain) String() string { return fmt.Sprint(slices.Collect(d.Values())) }
