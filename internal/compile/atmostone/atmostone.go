// Package atmostone says that at most one of some literals holds. With each of its
// methods, unit propagation turns the other literals false as soon as one is true.
package atmostone

import (
	"math"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// A Method is a way to say it.
type Method string

// The methods. Each has a function of its name below.
const (
	Pairwise   Method = "pairwise"
	Sequential Method = "sequential"
	Commander  Method = "commander"
	Product    Method = "product"
	Binary     Method = "binary"
)

// FewPairs is the largest group that is always worth its pairs. Those solve fastest, so a
// caller that knows how many groups there are may allow more.
const FewPairs = 16

// An Encoder writes the groups of one formula.
type Encoder struct {
	Writer *emit.Writer
	// Method is used for every group. If it is empty, each is judged by its size.
	Method Method
	// SkipRepeats leaves out pairs that an earlier group has stated.
	SkipRepeats bool
	// OnGroup, if not nil, hears of each group.
	OnGroup func([]cnf.Lit)

	stated statedPairs
}

// Require says that no two of the literals hold. It may reorder them. With no Method, a
// group of up to pairsUpTo literals is stated by its pairs.
func (e *Encoder) Require(lits []cnf.Lit, pairsUpTo int) {
	if e.OnGroup != nil && e.Writer.OnClause != nil {
		e.OnGroup(lits)
	}
	e.Writer.Quietly(func() { e.require(lits, pairsUpTo) })
}

func (e *Encoder) require(lits []cnf.Lit, pairsUpTo int) {
	w := e.Writer
	lits = slices.DeleteFunc(lits, func(lit cnf.Lit) bool { return lit == emit.False })
	if len(lits) < 2 {
		return
	}
	if taken := slices.Index(lits, emit.True); taken >= 0 {
		for _, other := range slices.Delete(lits, taken, taken+1) {
			w.Clause(-other)
		}
		return
	}
	switch isConditional := len(w.Condition()) > 0; {
	case isConditional && (e.Method == Pairwise || len(lits) <= FewPairs):
		pairwise(w, lits)
	case e.Method == Sequential, isConditional:
		sequential(w, lits)
	case e.Method == Commander:
		commander(w, lits)
	case e.Method == Binary:
		binary(w, lits)
	case e.Method == Product, e.Method == "" && len(lits) > pairsUpTo:
		product(w, lits)
	case e.SkipRepeats:
		e.stated.add(w, lits)
	default:
		pairwise(w, lits)
	}
}

// pairwise forbids each pair.
func pairwise(w *emit.Writer, lits []cnf.Lit) {
	if pairs := len(lits) * (len(lits) - 1) / 2; w.Sink == nil {
		w.Count(pairs, pairs*(2+len(w.Condition())))
		return
	}
	for i, a := range lits {
		for _, b := range lits[i+1:] {
			w.Clause(-a, -b)
		}
	}
}

// sequential walks along the literals with a variable "one was true so far" (Sinz, 2005).
func sequential(w *emit.Writer, lits []cnf.Lit) {
	before := emit.False
	for i, lit := range lits {
		after := emit.True
		if i < len(lits)-1 {
			after = w.NewLit(someOf(w, lits[:i+1]))
		}
		w.Clause(-lit, after)
		w.Clause(-before, after)
		w.Clause(-before, -lit)
		before = after
	}
}

// commander gives each group of three a variable "one of mine is true", and then allows
// one of those (Klieber and Kwon, 2007).
func commander(w *emit.Writer, lits []cnf.Lit) {
	const groupSize = 3
	all := lits
	for span := groupSize; len(lits) > groupSize; span *= groupSize {
		var commanders []cnf.Lit
		for group := range slices.Chunk(lits, groupSize) {
			first := len(commanders) * span
			commander := w.NewLit(someOf(w, all[first:min(first+span, len(all))]))
			pairwise(w, group)
			w.Implies(commander, group...)
			for _, lit := range group {
				w.Clause(-lit, commander)
			}
			commanders = append(commanders, commander)
		}
		lits = commanders
	}
	pairwise(w, lits)
}

// product lays the literals out in a square, and allows one row and one column (Chen, 2010).
func product(w *emit.Writer, lits []cnf.Lit) {
	const smallGroup = 6 // up to here, the pairs take no more clauses
	if len(lits) <= smallGroup {
		pairwise(w, lits)
		return
	}
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	rows, columns := make([]cnf.Lit, 0, width), make([]cnf.Lit, width)
	for row := range slices.Chunk(lits, width) {
		rows = append(rows, w.NewLit(someOf(w, row)))
	}
	for column := range columns {
		columns[column] = w.NewLit(someWhere(w, lits, func(i int) bool { return i%width == column }))
	}
	for i, lit := range lits {
		w.Clause(-lit, rows[i/width])
		w.Clause(-lit, columns[i%width])
	}
	product(w, rows)
	product(w, columns)
}

// binary makes each literal spell its own index on shared bits (Frisch and others, 2005).
func binary(w *emit.Writer, lits []cnf.Lit) {
	index := make([]cnf.Lit, bits.Len(uint(len(lits)-1)))
	for place := range index {
		index[place] = w.NewLit(someWhere(w, lits, func(i int) bool { return i>>place&1 == 1 }))
	}
	for i, lit := range lits {
		for place, bit := range index {
			w.Clause(-lit, emit.Signed(bit, i>>place))
		}
	}
}

// someOf is the meaning of a variable that stands for a part of the group.
func someOf(w *emit.Writer, part []cnf.Lit) func() string {
	return func() string { return "one of " + w.List(part, ", ") }
}

// someWhere is someOf for the literals at the places that has accepts.
func someWhere(w *emit.Writer, lits []cnf.Lit, has func(i int) bool) func() string {
	return func() string {
		var part []cnf.Lit
		for i, lit := range lits {
			if has(i) {
				part = append(part, lit)
			}
		}
		return someOf(w, part)()
	}
}
