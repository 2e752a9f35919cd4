package encode

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// addByMerges is addByPairs with an odd-even merge (Batcher, 1968). The rungs of a ladder
// are a sorted list, true ones first, and merging two such lists adds the numbers.
func (e *encoder) addByMerges(a, b ladder, floor, limit int, equal bool) ladder {
	step := 0
	for _, value := range slices.Concat(a.values, b.values) {
		step = gcd(step, value)
	}
	step = max(step, 1)
	base := a.values[0] + b.values[0]
	if base > limit {
		return ladder{}
	}
	keep := (limit-base)/step + 1 // the last of these is past the limit
	sorted := e.merge(a.unary(step, keep), b.unary(step, keep), keep, equal)
	if len(sorted) == keep {
		e.clause(-sorted[keep-1])
		sorted = sorted[:keep-1]
	}
	// The first rungs, up to the floor, are taken to hold.
	sure := min(max(0, floor-base)/step, len(sorted))
	if equal && sure > 0 {
		e.clause(sorted[sure-1])
	}
	sum := ladder{rungs: slices.Concat([]cnf.Lit{always}, sorted[sure:], []cnf.Lit{never})}
	for i := sure; i <= len(sorted); i++ {
		sum.values = append(sum.values, base+i*step)
	}
	return sum
}

// unary returns up to so many literals: that the number is one step above its least,
// two steps, and so on.
func (l ladder) unary(step, keep int) []cnf.Lit {
	lits := make([]cnf.Lit, min(keep, (l.most()-l.values[0])/step))
	for i := range lits {
		lits[i] = l.atLeast(l.values[0] + (i+1)*step)
	}
	return lits
}

// merge returns the first so many of two sorted lists together. Unless it is to be
// exact, an output may hold when it should not.
func (e *encoder) merge(a, b []cnf.Lit, keep int, exactly bool) []cnf.Lit {
	a, b = a[:min(len(a), keep)], b[:min(len(b), keep)]
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0:
		return a
	case len(a) == 1 && len(b) == 1:
		return e.appendSorted(nil, a[0], b[0], keep, exactly)
	}
	evens := e.merge(everyOther(a), everyOther(b), keep/2+1, exactly)
	odds := e.merge(everyOther(a[1:]), everyOther(b[1:]), keep/2, exactly)
	merged := append(make([]cnf.Lit, 0, len(a)+len(b)), evens[0])
	for evens = evens[1:]; len(evens) > 0 && len(odds) > 0; evens, odds = evens[1:], odds[1:] {
		merged = e.appendSorted(merged, evens[0], odds[0], keep, exactly)
	}
	merged = append(append(merged, evens...), odds...)
	return merged[:min(len(merged), keep)]
}

// appendSorted is a comparator. It leaves out a second output that would not be kept.
func (e *encoder) appendSorted(sorted []cnf.Lit, a, b cnf.Lit, keep int, exactly bool) []cnf.Lit {
	either := e.fresh(nil)
	e.define(-a, either)
	e.define(-b, either)
	if exactly {
		e.define(a, b, -either)
	}
	if sorted = append(sorted, either); len(sorted) >= keep {
		return sorted
	}
	both := e.fresh(nil)
	e.define(-a, -b, both)
	if exactly {
		e.define(a, -both)
		e.define(b, -both)
	}
	return append(sorted, both)
}

func everyOther(lits []cnf.Lit) []cnf.Lit {
	half := make([]cnf.Lit, 0, (len(lits)+1)/2)
	for i := 0; i < len(lits); i += 2 {
		half = append(half, lits[i])
	}
	return half
}
