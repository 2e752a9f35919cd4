package cdcl

// Subsumption. A clause that contains another says nothing new, and can go. If it
// contains the other but for one negated literal, resolving the two drops that
// literal. Clauses are taken from short to long, and each is then listed under
// just one of its literals, since a clause that contains it has them all (Zhang,
// "On Subsumption Removal and On-the-Fly CNF Simplification", 2005).

import "slices"

const maxSubsumeSize = 64

// subsume compares the formula's clauses and the learnt ones that are likely to stay.
func (s *Solver) subsume(limit int64) {
	var bySize [maxSubsumeSize + 1][]ref
	for _, c := range s.clauses {
		if h := s.header(c); h.size > 2 && h.size <= maxSubsumeSize && h.glue <= secondTierGlue && !h.is(garbage) {
			bySize[h.size] = append(bySize[h.size], c)
		}
	}
	binaries, listed := s.listBinaries(), make([][]watch, len(s.watches))
	for _, clauses := range bySize {
		for _, c := range clauses {
			if !s.within(limit) {
				return
			}
			if s.compare(c, binaries, listed); s.header(c).is(garbage) {
				continue
			}
			lits, rarest := s.lits(c), 0
			for i, l := range lits {
				if len(listed[l]) < len(listed[lits[rarest]]) {
					rarest = i
				}
			}
			listed[lits[rarest]] = append(listed[lits[rarest]], watch{lits[(rarest+1)%len(lits)], c})
		}
	}
}

// compare removes or shortens c, if a binary or a listed clause allows it.
func (s *Solver) compare(c ref, binaries, listed [][]watch) {
	lits := s.lits(c)
	s.markClause(lits, true)
	other, spare := noRef, noLit
	for i := 0; i < len(lits) && other == noRef; i++ {
		l := lits[i]
		for _, list := range [...][]watch{binaries[l], listed[l], listed[l.not()]} {
			if other, spare = s.findContained(list); other != noRef {
				break
			}
		}
	}
	s.markClause(lits, false)
	if other != noRef {
		s.reduceBy(c, other, spare)
	}
}

// reduceBy discards c, which contains other. If spare is a literal, other has it
// negated instead, and c only loses it; then reduceBy reports true.
func (s *Solver) reduceBy(c, other ref, spare lit) bool {
	if spare == noLit {
		s.discardSubsumed(c, other)
		return false
	}
	if slices.ContainsFunc(s.lits(c), func(l lit) bool { return s.value(l) != isOpen }) {
		return false // a new unit has come first
	}
	s.learnt = slices.DeleteFunc(append(s.learnt[:0], s.lits(c)...), func(l lit) bool { return l == spare })
	s.rewrite(c, s.learnt, s.proveByResolution(s.learnt, other, c))
	return true
}

// findContained returns a clause of the list that the marked one contains. It may
// have one literal negated, and then spare is the marked one's.
func (s *Solver) findContained(list []watch) (c ref, spare lit) {
	in := s.inClause
	s.ticks += int64(len(list) >> 3)
next:
	for _, w := range list {
		if !*at(in, w.blocker) && !*at(in, w.blocker.not()) {
			continue
		}
		s.ticks++
		spare = noLit
		for _, l := range s.lits(w.clause) {
			switch {
			case *at(in, l):
			case *at(in, l.not()) && spare == noLit:
				spare = l.not()
			default:
				continue next
			}
		}
		if !s.header(w.clause).is(garbage) {
			return w.clause, spare
		}
	}
	return noRef, noLit
}

// discardSubsumed discards c for a clause that it contains, which must last as long.
func (s *Solver) discardSubsumed(c, by ref) {
	old, h := s.header(c), s.header(by)
	h.glue = min(h.glue, old.glue)
	if !old.is(learnt) {
		h.flags &^= learnt
	}
	s.discard(c)
}

// listBinaries returns each literal's binary clauses, and discards those that are there twice.
func (s *Solver) listBinaries() [][]watch {
	binaries := make([][]watch, len(s.watches))
	first := make([]ref, len(s.watches)) // by the other literal
	var all []watch
	for l, lists := range s.watches {
		start := len(all)
		for _, w := range lists.short {
			switch earlier := first[w.second]; {
			case w.third != noLit || s.header(w.clause).is(garbage):
			case earlier == noRef:
				first[w.second], all = w.clause, append(all, watch{w.second, w.clause})
			default:
				s.discardSubsumed(w.clause, earlier)
			}
		}
		binaries[l] = all[start:]
		for _, w := range binaries[l] {
			first[w.blocker] = noRef
		}
	}
	return binaries
}
