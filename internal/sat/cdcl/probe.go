package cdcl

// Failed literals. If propagating one literal alone gives a conflict, its negation
// is true for good. Only literals that start chains of binary clauses are tried,
// since the rest of each chain is tried with them.

import "slices"

// hasBinary reports whether a literal is in a binary clause.
func (s *Solver) hasBinary(l lit) bool {
	return slices.ContainsFunc(s.watches[l].short, func(w shortWatch) bool { return w.third == noLit })
}

// probe goes on from where its last round stopped.
func (s *Solver) probe(limit int64) {
	for range len(s.watches) {
		if !s.within(limit) {
			return
		}
		s.lastProbe = (s.lastProbe + 1) % lit(len(s.watches))
		l := s.lastProbe
		if s.value(l) != isOpen || s.hasBinary(l) || !s.hasBinary(l.not()) {
			continue
		}
		s.decide(l)
		if conflict := s.propagate(); conflict != noRef {
			s.learnFailure(conflict)
		}
		s.undo(0)
	}
}

// learnFailure learns the unit that follows from a conflict on level 1, and propagates it.
func (s *Solver) learnFailure(conflict ref) {
	s.analyze(conflict)
	s.clearMarks()
	unit := s.store(s.learnt, s.proveByTrail(s.learnt, conflict))
	s.undo(0)
	s.attachAtRoot(unit)
	s.propagateRoot()
}

// probeWithPropagator tries each literal that a propagator observes. One that fails there
// often sets off others, as in a puzzle that is made to be solved step by step. So each
// failure earns more time.
func (s *Solver) probeWithPropagator(limit int64) {
	reward := (limit - s.ticks) / 4
	spared := make([]bool, len(s.watches)) // it has followed from a literal that did not fail
	for left := len(s.watches); left > 0 && s.propagateAndReport() == noRef && s.within(limit); {
		l := noLit
		for ; left > 0 && (s.value(l) != isOpen || spared[l] || s.states[l.variable()]&observed == 0); left-- {
			s.link.lastProbe = (s.link.lastProbe + 1) % lit(len(s.watches))
			l = s.link.lastProbe
		}
		if left == 0 {
			return
		}
		s.decide(l)
		if conflict := s.propagateAndReport(); conflict == noRef {
			for _, follows := range s.trail[s.levels[1].start:] {
				spared[follows] = true
			}
		} else if !s.refuted {
			s.learnFailure(conflict)
			limit, left = limit+reward, len(s.watches)
			clear(spared)
			s.ticks += int64(len(spared) / 64)
		}
		s.undo(0)
	}
}
