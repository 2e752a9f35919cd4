package encode

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// This file adds the columns of a long sum by sorting each (Eén and Sörensson, 2006). An
// adder says nothing until two of its inputs are known, and so a tree of them learns late
// that a sum has grown too large. A sorted column always knows how many of its bits hold
// at least, and how many at most. Every second output is a carry, and those are in order.

// Sorting pays from a column of this height, and up to this many clauses.
const minSortedHeight, maxSortingCost = 6, 300_000

// sumColumns sorts if that pays, unless the user has asked for adders.
func (e *encoder) sumColumns(all columns) []cnf.Lit {
	isTall := slices.ContainsFunc(all, func(column []cnf.Lit) bool { return len(column) >= minSortedHeight })
	if isTall && e.options.Arithmetic != BinarySums && sortingCost(all) < maxSortingCost {
		return e.sortColumns(all)
	}
	return e.addColumns(all)
}

// sortColumns is addColumns with sorting networks.
func (e *encoder) sortColumns(all columns) (sum []cnf.Lit) {
	var carries []cnf.Lit
	for place := 0; place < len(all) || len(carries) > 0; place++ {
		sorted := carries
		if place < len(all) {
			sorted = e.merge(e.sort(all[place]), carries, math.MaxInt32, true)
		}
		sum, carries = append(sum, e.isOdd(sorted)), everyOther(sorted[min(1, len(sorted)):])
	}
	return sum
}

// sort returns literals of which the first so many hold as do among the given ones.
func (e *encoder) sort(lits []cnf.Lit) []cnf.Lit {
	if len(lits) <= 1 {
		return lits
	}
	return e.merge(e.sort(lits[:len(lits)/2]), e.sort(lits[len(lits)/2:]), len(lits), true)
}

// isOdd returns the literal that says an odd number of the sorted literals hold.
func (e *encoder) isOdd(sorted []cnf.Lit) cnf.Lit {
	rungs := slices.Concat([]cnf.Lit{always}, sorted, []cnf.Lit{never})
	if len(sorted) <= 1 {
		return rungs[1]
	}
	odd := e.fresh(nil)
	for count := range len(sorted) + 1 {
		e.define(-rungs[count], rungs[count+1], signed(odd, count))
	}
	return odd
}

// sortingCost estimates the clauses of sortColumns.
func sortingCost(all columns) (clauses float64) {
	const clausesPerComparator = 6
	carries := 0.0
	for _, column := range all {
		n := float64(len(column))
		depth := math.Log2(n + 1)
		clauses += clausesPerComparator * (n*depth*depth/4 + (n+carries)*math.Log2(n+carries+1)/2)
		carries = (n + carries) / 2
	}
	return clauses
}
