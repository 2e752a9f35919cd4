package search

import (
	"math/bits"
	"math/rand/v2"
)

// dice is a seeded source of choices that is the same on every machine.
type dice struct{ rand.PCG }

// below returns a number from 0 to n-1.
func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.Uint64(), uint64(n))
	return int(high)
}

// member returns one bit of the set.
func (d *dice) member(set uint64) uint64 {
	for range d.below(bits.OnesCount64(set)) {
		set &= set - 1
	}
	return set & -set
}
