package search

import (
	"math/bits"
	"math/rand/v2"
)

// seededRandom makes choices that are the same on every machine.
type seededRandom struct{ rand.PCG }

// below returns a number from 0 to n-1.
func (d *seededRandom) below(n int) int {
	high, _ := bits.Mul64(d.Uint64(), uint64(n))
	return int(high)
}

// member returns one bit of the set.
func (d *seededRandom) member(set uint64) uint64 {
	for range d.below(bits.OnesCount64(set)) {
		set &= set - 1
	}
	return set & -set
}
