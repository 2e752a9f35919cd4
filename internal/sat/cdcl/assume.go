package cdcl

// Assumptions are the first decisions, one to a level. What is learnt from them
// mentions them, and so stays true for later questions. When one is found false,
// the assumptions that made it so are the core.

// assuming reports whether an assumption is still to be made.
func (s *Solver) assuming() bool { return int(s.level()) < len(s.assumptions) }

// assumeNext makes the next assumption, or reports false and leaves the core.
func (s *Solver) assumeNext() bool {
	switch l := s.assumptions[s.level()]; s.value(l) {
	case isFalse:
		s.findCore(l)
		return false
	case isTrue:
		s.openLevel()
	default:
		s.decideNext(l)
	}
	return true
}

// findCore leaves in s.core a false assumption and those that made it false, and
// proves the clause that forbids them together.
func (s *Solver) findCore(failed lit) {
	s.learnt = append(s.learnt[:0], failed.not())
	s.collectDecisions(s.learnt[:1])
	for _, l := range s.learnt {
		s.core = append(s.core, s.numbering.dimacs(l.not()))
	}
	switch o := s.originOf(failed); {
	case s.proof == nil:
	case o.level == 0:
		s.proof.hints = append(s.proof.hints[:0], s.proof.units[failed.variable()])
		s.prove(s.learnt)
	case o.reason != noRef: // or else its negation was assumed, which takes no proof
		s.proveByTrail(s.learnt, o.reason)
	}
}

// collectDecisions adds to s.learnt the negations of the decisions that gave the
// literals their values.
func (s *Solver) collectDecisions(lits []lit) {
	s.markAboveRoot(lits)
	for i := 0; i < len(s.marked); i++ {
		if o := &s.origins[s.marked[i]]; o.reason == noRef {
			s.learnt = append(s.learnt, s.trail[o.position].not())
		} else {
			s.markAboveRoot(s.causes(o))
		}
	}
	s.clearMarks()
}

func (s *Solver) markAboveRoot(lits []lit) {
	for _, l := range lits {
		if v := l.variable(); *at(s.marks, v) == 0 && s.originOf(l).level > 0 {
			*at(s.marks, v) = seen
			s.marked = append(s.marked, v)
		}
	}
}
