package encode

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A rule that compares a large integer with one number needs one rung, and not a ladder. So
// it gets a mark: a literal that says "at least this", and is tied to the integer later. If
// another rule has built the ladder by then, the mark has become its rung. If not, the marks
// are tied to the bits.

// maxLadderAtOnce is the most values for which the first comparison builds the ladder.
const maxLadderAtOnce = 32

// usesMarks reports whether x has no ladder yet, and can wait for one.
func (e *encoder) usesMarks(x *integer) bool {
	return !x.hasOrder() && !x.isOneHot && x.values.Len() > maxLadderAtOnce && !e.sealed
}

// mark returns the literal that says x is at least a value above its least.
func (e *encoder) mark(x *integer, value int) cnf.Lit {
	value = x.values.Nth(x.values.Index(value))
	if x.marks == nil {
		x.marks = map[int]cnf.Lit{}
	}
	if x.marks[value] == 0 {
		e.own(x, func() { x.marks[value] = e.fresh(e.meaningOf(x, ">=", value)) })
	}
	return x.marks[value]
}

// tieMarks ties the marks that have not become rungs. Where they are dense, the ladder
// takes fewer clauses than comparing the bits with each.
func (e *encoder) tieMarks() {
	const valuesPerMark = 8
	e.sealed = true
	for _, x := range e.integers {
		if x == nil || x.marks == nil {
			continue
		}
		if x.values.Len() <= valuesPerMark*len(x.marks) || x.bits == nil && e.fitsOrder(x) {
			e.orderOf(x)
			continue
		}
		e.own(x, func() {
			lower := always
			for _, value := range slices.Sorted(maps.Keys(x.marks)) {
				e.same(x.marks[value], e.bitsAtLeast(x, value))
				e.clause(-x.marks[value], lower) // this follows, but the bits would not propagate it
				lower = x.marks[value]
			}
		})
		x.marks = nil
	}
}
