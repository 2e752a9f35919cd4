package model

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unique"
)

// MaxSpan is the most consecutive integers that a domain from Range or Of may span.
// Such a domain fits one machine word, which is what makes puzzles fast. Between
// and Among make wider ones.
const MaxSpan = 64

// A Domain is a set of integers. The zero Domain is empty, and equal sets
// compare equal with ==.
type Domain struct {
	least int
	// Bit i stands for least+i, so bit 0 is set. A wide domain has it clear, and
	// keeps the distance to its greatest value in the other bits.
	bits uint64
	// runs is set for a wide domain with gaps.
	runs unique.Handle[string]
}

// Range returns the integers from low to high, both included. It panics if
// there are more than MaxSpan.
func Range(low, high int) Domain {
	if high < low {
		return Domain{}
	}
	mustFit(low, high)
	return Domain{least: low, bits: ^uint64(0) >> (MaxSpan - 1 - (high - low))}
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
		panic(fmt.Sprintf("model: the domain %d..%d spans more than %d values; use Between or Among", low, high, MaxSpan))
	}
}

// FromBits returns the set that holds origin+i for each bit i of set.
func FromBits(origin int, set uint64) Domain {
	if set == 0 {
		return Domain{}
	}
	skip := bits.TrailingZeros64(set)
	return Domain{least: origin + skip, bits: set >> skip}
}

// Bits is the inverse of FromBits. It leaves out the values below origin and
// those from origin+MaxSpan up.
func (d Domain) Bits(origin int) uint64 {
	if d.IsWide() {
		return d.wideBits(origin)
	}
	if d.least >= origin {
		return d.bits << uint(d.least-origin)
	}
	return d.bits >> uint(origin-d.least)
}

// Len returns the number of values.
func (d Domain) Len() int {
	if d.IsWide() {
		return d.wideLen()
	}
	return bits.OnesCount64(d.bits)
}

// Min returns the least value of a domain that is not empty.
func (d Domain) Min() int { return d.least }

// Max returns the greatest value of a domain that is not empty.
func (d Domain) Max() int {
	if d.IsWide() {
		return d.least + int(d.bits>>1)
	}
	return d.least + bits.Len64(d.bits) - 1
}

// Has reports whether value is in the set.
func (d Domain) Has(value int) bool {
	if d.IsWide() {
		return d.wideHas(value)
	}
	return d.bits>>uint(value-d.least)&1 != 0
}

// Index returns the number of values in the set that are less than value.
func (d Domain) Index(value int) int {
	if value <= d.least {
		return 0
	}
	if d.IsWide() {
		return d.wideIndex(value)
	}
	return bits.OnesCount64(d.bits & (1<<uint(value-d.least) - 1))
}

// Nth is the inverse of Index. It returns the value that has n lesser ones, which must exist.
func (d Domain) Nth(n int) int {
	if d.IsWide() {
		return d.wideNth(n)
	}
	rest := d.bits
	for range n {
		rest &= rest - 1
	}
	return d.least + bits.TrailingZeros64(rest)
}

// Intersect returns the values that are in both sets.
func (d Domain) Intersect(other Domain) Domain {
	if d.IsWide() {
		return d.wideIntersect(other)
	}
	return FromBits(d.least, d.bits&other.Bits(d.least))
}

// Minus returns the values of d that are not in other.
func (d Domain) Minus(other Domain) Domain {
	if d.IsWide() {
		return d.wideMinus(other)
	}
	return FromBits(d.least, d.bits&^other.Bits(d.least))
}

// Filter returns the values that keep accepts.
func (d Domain) Filter(keep func(value int) bool) Domain {
	if d.IsWide() {
		return Among(slices.DeleteFunc(slices.Collect(d.Values()), func(value int) bool { return !keep(value) })...)
	}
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
		for base, rest := d.wordFrom(d.least); rest != 0; {
			if !yield(base + bits.TrailingZeros64(rest)) {
				return
			}
			if rest &= rest - 1; rest == 0 && d.IsWide() {
				base, rest = d.wordFrom(base + MaxSpan)
			}
		}
	}
}

// wordFrom returns the first of the values from start on, and the Bits from there.
func (d Domain) wordFrom(start int) (base int, set uint64) {
	if !d.IsWide() {
		return d.least, d.bits
	}
	if start > d.Max() {
		return start, 0
	}
	base = max(start, d.run(d.runFrom(start)).low)
	return base, d.wideBits(base)
}

// String lists the values, as in [1 2 5], or if they are wide as in [1..100 500].
func (d Domain) String() string {
	if !d.IsWide() {
		return fmt.Sprint(slices.Collect(d.Values()))
	}
	var runs []string
	for low, high := range d.Intervals() {
		if low == high {
			runs = append(runs, fmt.Sprint(low))
		} else {
			runs = append(runs, fmt.Sprintf("%d..%d", low, high))
		}
	}
	return "[" + strings.Join(runs, " ") + "]"
}
