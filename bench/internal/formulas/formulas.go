// Package formulas makes the hard formulas on which the SAT solvers are timed.
// Each is a function of its parameters, so none has to be stored.
package formulas

import (
	"math/rand/v2"

	"github.com/clausal-sat/clausal/cnf"
)

// A builder is a formula with the clauses that many families need.
type builder struct {
	*cnf.Formula
	*rand.Rand
}

func newBuilder(seed int) builder {
	return builder{new(cnf.Formula), rand.New(rand.NewPCG(uint64(seed), 0))}
}

func (b builder) fresh() cnf.Lit { return b.NewVars(1).Lit() }

func (b builder) row(n int) []cnf.Lit {
	lits := make([]cnf.Lit, n)
	for i := range lits {
		lits[i] = b.fresh()
	}
	return lits
}

func (b builder) table(rows, columns int) [][]cnf.Lit {
	table := make([][]cnf.Lit, rows)
	for i := range table {
		table[i] = b.row(columns)
	}
	return table
}

func column(table [][]cnf.Lit, j int) (lits []cnf.Lit) {
	for _, row := range table {
		lits = append(lits, row[j])
	}
	return lits
}

func (b builder) atMostOne(lits []cnf.Lit) {
	for i, l := range lits {
		for _, other := range lits[:i] {
			b.Add(-other, -l)
		}
	}
}

func (b builder) exactlyOne(lits []cnf.Lit) {
	b.Add(lits...)
	b.atMostOne(lits)
}

// atMost is a sequential counter: counted[j] says that more than j are true so far.
func (b builder) atMost(k int, lits []cnf.Lit) {
	counted := b.row(k)
	for _, l := range lits {
		next := b.row(k)
		b.Add(-l, next[0])
		b.Add(-l, -counted[k-1])
		for j := range k {
			b.Add(-counted[j], next[j])
			if j > 0 {
				b.Add(-l, -counted[j-1], next[j])
			}
		}
		counted = next
	}
}

// signed returns the literal or its negation.
func signed(l cnf.Lit, positive bool) cnf.Lit {
	if positive {
		return l
	}
	return -l
}
