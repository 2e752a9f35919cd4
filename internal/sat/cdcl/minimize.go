package cdcl

// Minimising a learnt clause (Sörensson and Biere, "Minimizing Learned Clauses",
// 2009). A literal can go if the clause's other literals force it to be false
// anyway. That drops about a third of them, and a shorter clause cuts off more.

// maxMinimizeDepth bounds the chain of reasons that is followed.
const maxMinimizeDepth = 200

// minimize drops the literals of s.learnt that follow from its others.
func (s *Solver) minimize() {
	kept := s.learnt[:1]
	for _, l := range s.learnt[1:] {
		o := s.originOf(l)
		if level := at(s.levels, o.level); o.position == level.earliest || !s.causesAreImplied(o, 0) {
			kept = append(kept, l)
		}
	}
	s.learnt = kept
}

// causesAreImplied reports whether the learnt clause, by being false, makes all
// the causes of a propagated literal false.
func (s *Solver) causesAreImplied(o *origin, depth int) bool {
	for _, l := range s.causes(o) {
		if m := *at(s.marks, l.variable()); m&implied == 0 && (m&needed != 0 || !s.isImplied(l, depth)) {
			return false
		}
	}
	return true
}

// isImplied finds out the same for one literal, and marks it with the answer.
func (s *Solver) isImplied(l lit, depth int) bool {
	o := s.originOf(l)
	if o.level == 0 {
		return true
	}
	// A literal always has a cause on its own level, so it can follow only if the
	// clause has an earlier literal there. That also rules out decisions.
	if level := at(s.levels, o.level); level.count == 0 || o.position < level.earliest || depth > maxMinimizeDepth {
		return false
	}
	found := needed
	if s.causesAreImplied(o, depth+1) {
		found = implied
	}
	*at(s.marks, l.variable()) |= found
	s.marked = append(s.marked, l.variable())
	return found == implied
}
