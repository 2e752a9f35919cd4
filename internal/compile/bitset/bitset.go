// Package bitset treats a word as a set of the numbers 0 to 63.
package bitset

import (
	"iter"
	"math/bits"
)

// Size returns the number of members.
func Size(set uint64) int { return bits.OnesCount64(set) }

// Lowest returns the least member, or 64 if there is none.
func Lowest(set uint64) int { return bits.TrailingZeros64(set) }

// Highest returns the greatest member, or -1 if there is none.
func Highest(set uint64) int { return bits.Len64(set) - 1 }

// Several reports whether the set has more than one member. Subtracting 1 clears
// the lowest bit, so anything that is left is a second member.
func Several(set uint64) bool { return set&(set-1) != 0 }

// Single reports whether the set has exactly one member.
func Single(set uint64) bool { return set != 0 && !Several(set) }

// IfSingle returns the set if it has one member, and otherwise the empty set.
// It compiles to a conditional move, which the hot loops rely on.
func IfSingle(set uint64) uint64 {
	if Several(set) {
		return 0
	}
	return set
}

// AllIfAny returns every bit if the set has a member, and otherwise none. It does
// not branch: a number other than 0, or else its negative, has the sign bit, and a
// signed shift copies that bit everywhere.
func AllIfAny(set uint64) uint64 { return uint64(int64(set|-set) >> 63) }

// UpTo returns the members from 0 to high, which may be any number.
func UpTo(high int) uint64 {
	if high < 0 {
		return 0
	}
	return 2<<uint(high) - 1
}

// Words returns how many words a set of n things takes.
func Words(n int) int { return (n + 63) / 64 }

// Each yields the members, as sets of one.
func Each(set uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(rest & -rest) {
				return
			}
		}
	}
}
