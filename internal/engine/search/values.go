package search

import (
	"math/bits"

	"github.com/clausal-sat/clausal/model"
)

// valueWeights grow with the conflicts that a value has a part in, wherever it
// stands. Rules seldom treat all values alike: a 1 says more about a renban line
// or a sandwich than a 5 does. So the search learns to place those values first.
type valueWeights struct {
	weights [model.MaxSpan]uint64 // by bit of a set
	bump    uint64
}

const (
	firstValueBump = 1 << 16
	// Values are few and serve the whole tree, so they age more slowly than variables.
	valueBumpGrowth = 1024
)

// bumpWeights adds weight to the value of a variable that has one or none.
func (w *valueWeights) bumpWeights(set uint64) {
	if set != 0 {
		w.weights[bits.TrailingZeros64(set)] += w.bump
	}
}

// age makes later conflicts count for more.
func (w *valueWeights) age() {
	if w.bump += w.bump / valueBumpGrowth; w.bump > maxBump {
		for i := range w.weights {
			w.weights[i] /= maxBump / firstValueBump
		}
		w.bump = firstValueBump
	}
}

// heaviest returns the member of the set with the most weight. No weight is 0.
func (w *valueWeights) heaviest(set uint64) (bit, weight uint64) {
	for ; set != 0; set &= set - 1 {
		if own := w.weights[bits.TrailingZeros64(set)] + w.bump; own > weight {
			bit, weight = set&-set, own
		}
	}
	return bit, weight
}

// heaviestPair returns the open puzzle variable and value for which the product of
// their weights, for each candidate, is greatest.
func (b *brancher) heaviestPair(sets []uint64) (chosen choice) {
	best := 0.0
	for _, v := range b.puzzle[:b.open] {
		bit, weight := b.values.heaviest(sets[v])
		// With no addition to fuse, this rounds alike on every processor.
		if score := float64(weight) * float64(b.weights[v]) / float64(bits.OnesCount64(sets[v])); score > best {
			chosen, best = choice{v, bit}, score
		}
	}
	return chosen
}
