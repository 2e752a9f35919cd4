package presolve

import "math/bits"

func size(set uint64) int    { return bits.OnesCount64(set) }
func lowest(set uint64) int  { return bits.TrailingZeros64(set) }
func highest(set uint64) int { return bits.Len64(set) - 1 }

// several reports whether the set has more than one member.
func several(set uint64) bool { return set&(set-1) != 0 }

// ifSingle returns the set if it has one member, and otherwise the empty set.
// It compiles to a conditional move, which the hot loops rely on.
func ifSingle(set uint64) uint64 {
	if several(set) {
		return 0
	}
	return set
}

// upTo returns the bits from 0 to high, which may be any number.
func upTo(high int) uint64 {
	if high < 0 {
		return 0
	}
	return 2<<uint(high) - 1
}

// words returns the length of a set of n things.
func words(n int) int { return (n + 63) / 64 }

// resized returns n zeros, in the memory of s if it is large enough.
func resized[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

// allIfAny returns every bit if the set has a member, and otherwise none.
func allIfAny(set uint64) uint64 { return uint64(int64(set|-set) >> 63) }
