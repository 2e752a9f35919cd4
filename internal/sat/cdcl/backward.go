package cdcl

// Subsumption during elimination. A resolvent often makes other clauses shorter or
// needless, and seeing that at once lets the next variable go too. Here the short
// clause is known and the long ones are looked for, the reverse of subsume.go.

import "slices"

// subsumeWithFresh uses each new clause, and each that gets shorter by that.
func (e *eliminator) subsumeWithFresh() {
	for len(e.fresh) > 0 && !e.refuted {
		c := e.fresh[len(e.fresh)-1]
		if e.fresh = e.fresh[:len(e.fresh)-1]; !e.header(c).is(garbage) {
			e.subsumeWith(c)
		}
	}
}

func (e *eliminator) subsumeWith(c ref) {
	uses := func(l lit) int { return len(e.occurs[l]) + len(e.occurs[l.not()]) }
	rarest := slices.MinFunc(e.lits(c), func(a, b lit) int { return uses(a) - uses(b) })
	if uses(rarest) > 4*maxOccurrences {
		return
	}
	e.ticks += int64(uses(rarest))
	e.others = append(append(e.others[:0], e.occurs[rarest]...), e.occurs[rarest.not()]...)
	e.markClause(e.lits(c), true)
	for _, d := range e.others {
		if spare, ok := e.containsMarked(d, len(e.lits(c))); ok && d != c && e.reduceBy(d, c, spare) {
			e.occurs[spare] = slices.DeleteFunc(e.occurs[spare], func(other ref) bool { return other == d })
			e.fresh = append(e.fresh, d)
		}
	}
	e.markClause(e.lits(c), false)
}

// containsMarked reports whether d has all the size marked literals. It may have one
// of them negated, which is then spare.
func (e *eliminator) containsMarked(d ref, size int) (spare lit, ok bool) {
	h := e.header(d)
	if int(h.size) < size || h.is(garbage) {
		return noLit, false
	}
	for _, l := range h.lits() {
		if *at(e.inClause, l) {
			size--
		} else if *at(e.inClause, l.not()) && spare == noLit {
			size, spare = size-1, l
		}
	}
	return spare, size == 0
}
