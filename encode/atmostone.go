package encode

import (
	"math"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// AtMostOne is a way to say that at most one of n literals holds.
type AtMostOne string

// The at-most-one methods. With all of them, unit propagation turns the other
// literals false as soon as one is true.
const (
	// Pairwise takes n(n-1)/2 clauses and no auxiliary variable.
	Pairwise AtMostOne = "pairwise"
	// Sequential takes 3n-4 clauses and n-1 variables (Sinz, 2005).
	Sequential AtMostOne = "sequential"
	// Commander takes about 3.5n clauses and n/2 variables (Klieber and Kwon, 2007).
	Commander AtMostOne = "commander"
	// Product takes about 2n clauses and 2√n variables (Chen, 2010).
	Product AtMostOne = "product"
	// Binary takes n·log n clauses and log n variables (Frisch and others, 2005).
	Binary AtMostOne = "binary"
)

// AtMostOnes lists the at-most-one methods.
func AtMostOnes() []AtMostOne { return []AtMostOne{Pairwise, Sequential, Commander, Product, Binary} }

// Pairwise solves fastest, so it is the choice until memory matters: gini takes
// about 100 bytes a clause. Past that, groups too large for it go to Product.
const (
	pairwiseBudget = 2_000_000
	// A general model may have any number of groups, so each is judged on its own.
	maxGeneralPairwise = 16
	smallGroup         = 6 // up to here Pairwise is also about the smallest
)

// estimatePairs guesses the number of pairwise clauses, supposing that a
// variable's values are also contested in three all-different rules.
func estimatePairs(domains []model.Domain) int {
	pairs := 0
	for _, domain := range domains {
		if !domain.IsWide() {
			pairs += domain.Len() * (domain.Len() - 1) / 2
		}
	}
	return 4 * pairs
}

// atMostOne says that no two of the literals hold. It may reorder them.
func (e *encoder) atMostOne(lits []cnf.Lit) {
	lits = slices.DeleteFunc(lits, func(lit cnf.Lit) bool { return lit == never })
	if len(lits) < 2 {
		return
	}
	if taken := slices.Index(lits, always); taken >= 0 {
		for _, other := range slices.Delete(lits, taken, taken+1) {
			e.clause(-other)
		}
		return
	}
	switch method := e.options.AtMostOne; {
	case len(e.unless) > 0 && (method == Pairwise || len(lits) <= maxGeneralPairwise):
		for i, a := range lits {
			for _, b := range lits[i+1:] {
				e.clause(-a, -b)
			}
		}
	case method == Sequential, len(e.unless) > 0:
		e.sequential(lits)
	case method == Commander:
		e.commander(lits)
	case method == Binary:
		e.binary(lits)
	case method == Product, method == "" && (e.crowded && !e.general || len(lits) > model.MaxSpan || e.general && len(lits) > maxGeneralPairwise):
		e.product(lits)
	case e.options.Encoding == Compact:
		e.newPairs(lits)
	default:
		e.pairwise(lits)
	}
}

func (e *encoder) pairwise(lits []cnf.Lit) {
	pairs := len(lits) * (len(lits) - 1) / 2
	if e.spend(pairs, 2*pairs); e.dry {
		return
	}
	for i, a := range lits {
		for _, b := range lits[i+1:] {
			e.Formula.Add(-a, -b)
		}
	}
}

// A history names the first pairwise groups that a variable was in: for a Sudoku,
// those of its cell, its row and its column.
type history struct {
	groups [3]int32
	count  int32
}

func (h *history) shares(other *history) bool {
	return h.count > 1 && h.groups[1] == other.groups[1] || h.count > 2 && h.groups[2] == other.groups[2]
}

// newPairs is pairwise without the pairs that an earlier group has stated, as rows
// and columns have stated half of those of a box.
func (e *encoder) newPairs(lits []cnf.Lit) {
	if e.histories == nil {
		e.histories = make([]history, e.Formula.NumVars()+1)
	}
	if slices.ContainsFunc(lits, func(lit cnf.Lit) bool { return lit < 0 || int(lit) >= len(e.histories) }) {
		e.pairwise(lits)
		return
	}
	e.pairwiseGroups++
	for i, a := range lits {
		own := &e.histories[a]
		for _, b := range lits[i+1:] {
			if a == b || !own.shares(&e.histories[b]) {
				e.add(-a, -b)
			}
		}
		if int(own.count) < len(own.groups) {
			own.groups[own.count] = e.pairwiseGroups
			own.count++
		}
	}
}

// sequential walks along the literals with a variable "one was true so far".
func (e *encoder) sequential(lits []cnf.Lit) {
	before := never
	for i, lit := range lits {
		after := always
		if i < len(lits)-1 {
			after = e.fresh(nil)
		}
		e.clause(-lit, after)
		e.clause(-before, after)
		e.clause(-before, -lit)
		before = after
	}
}

// commander gives each group of three a variable "one of mine is true", and
// then allows one of those.
func (e *encoder) commander(lits []cnf.Lit) {
	const groupSize = 3
	if len(lits) <= groupSize {
		e.pairwise(lits)
		return
	}
	var commanders []cnf.Lit
	for group := range slices.Chunk(lits, groupSize) {
		commander := e.fresh(nil)
		e.pairwise(group)
		e.implies(commander, group...)
		for _, lit := range group {
			e.clause(-lit, commander)
		}
		commanders = append(commanders, commander)
	}
	e.commander(commanders)
}

// product lays the literals out in a square, and allows one row and one column.
func (e *encoder) product(lits []cnf.Lit) {
	if len(lits) <= smallGroup {
		e.pairwise(lits)
		return
	}
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	rows, columns := e.freshLits((len(lits)+width-1)/width), e.freshLits(width)
	for i, lit := range lits {
		e.clause(-lit, rows[i/width])
		e.clause(-lit, columns[i%width])
	}
	e.product(rows)
	e.product(columns)
}

// binary makes each literal spell its own index on shared bits.
func (e *encoder) binary(lits []cnf.Lit) {
	index := e.freshLits(bits.Len(uint(len(lits) - 1)))
	for i, lit := range lits {
		for place, bit := range index {
			if i>>place&1 == 0 {
				bit = -bit
			}
			e.clause(-lit, bit)
		}
	}
}

func (e *encoder) freshLits(n int) []cnf.Lit {
	lits := make([]cnf.Lit, n)
	for i := range lits {
		lits[i] = e.fresh(nil)
	}
	return lits
}
