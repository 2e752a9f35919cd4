package sum

import (
	"fmt"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// This file adds the columns of a long sum by sorting each (Eén and Sörensson, 2006). An
// adder says nothing until two of its inputs are known, and so a tree of them learns late
// that a sum has grown too large. A sorted column always knows how many of its bits hold
// at least, and how many at most. Every second output is a carry, and those are in order.

// Sorting pays from a column of this height, and up to this many clauses.
const minSortedHeight, maxSortingCost = 6, 300_000

func (s *side) paysToSort() bool {
	const clausesPerComparator = 6
	clauses, carries, isTall := 0.0, 0.0, false
	for _, column := range s.columns {
		n := float64(len(column))
		depth := math.Log2(n + 1)
		clauses += clausesPerComparator * (n*depth*depth/4 + (n+carries)*math.Log2(n+carries+1)/2)
		carries, isTall = (n+carries)/2, isTall || n >= minSortedHeight
	}
	return isTall && clauses < maxSortingCost
}

// sortColumns is addColumns with sorting networks.
func sortColumns(w *emit.Writer, s *side) (bits []cnf.Lit) {
	var carries []cnf.Lit
	for place := 0; place < len(s.columns) || len(carries) > 0; place++ {
		sorted := carries
		if place < len(s.columns) {
			own := sortLits(w, s.columns[place])
			known := w.Variables
			sorted = merge(w, own, carries, math.MaxInt32, true)
			rename(w, sorted, known, func(count int) string {
				return fmt.Sprintf("at least %d ones, with carries, at bit %d of %s", count, place, s.name)
			})
		}
		bits, carries = append(bits, isOdd(w, sorted, s.saysBit(place))), everyOther(sorted[min(1, len(sorted)):])
	}
	return bits
}

// sortLits returns literals of which the first so many hold as do among the given ones.
func sortLits(w *emit.Writer, lits []cnf.Lit) []cnf.Lit {
	if len(lits) <= 1 {
		return lits
	}
	a, b := sortLits(w, lits[:len(lits)/2]), sortLits(w, lits[len(lits)/2:])
	known := w.Variables
	sorted := merge(w, a, b, len(lits), true)
	rename(w, sorted, known, saysCount(w, lits))
	return sorted
}

// isOdd returns the literal that says an odd number of the sorted literals hold.
func isOdd(w *emit.Writer, sorted []cnf.Lit, meaning func() string) cnf.Lit {
	rungs := slices.Concat([]cnf.Lit{emit.True}, sorted, []cnf.Lit{emit.False})
	if len(sorted) <= 1 {
		return rungs[1]
	}
	odd := w.NewLit(meaning)
	for count := range len(sorted) + 1 {
		w.Define(-rungs[count], rungs[count+1], emit.Signed(odd, count))
	}
	return odd
}
