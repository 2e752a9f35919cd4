package cdcl

// What is true at the root is true for good. Clauses that it satisfies can go,
// and literals that it makes false can be cut out of the others.

// settleRoot follows each propagation at the root. It proves the new literals as
// unit clauses, so that their reasons may be deleted, and takes a conflict as the end.
func (s *Solver) settleRoot(conflict ref) {
	for ; s.settled < len(s.trail); s.settled++ {
		o := s.originOf(s.trail[s.settled])
		if s.proof != nil {
			s.proveUnit(s.trail[s.settled], o.reason)
		}
		o.reason = noRef
	}
	if conflict != noRef {
		s.proveByResolution(nil, conflict)
		s.refuted = true
	}
}

// propagateRoot is propagation for the techniques that work at the root. It
// reports whether the formula is still unrefuted.
func (s *Solver) propagateRoot() bool {
	if !s.refuted {
		s.settleRoot(s.propagate())
	}
	return !s.refuted
}

// enter puts a stored clause to work at the root, whatever its literals are there.
func (s *Solver) enter(c ref) {
	lits, open := s.lits(c), 0
	for i, l := range lits {
		switch s.value(l) {
		case isTrue:
			s.discard(c)
			return
		case isOpen:
			lits[open], lits[i] = l, lits[open]
			open++
		}
	}
	switch {
	case s.refuted:
	case open == 0:
		if s.options.Observer != nil {
			s.reportPropagation(c)
		}
		s.settleRoot(c)
	case open == 1:
		s.assign(lits[0], c, [2]lit{})
		if s.options.Observer != nil {
			s.reportPropagation(noRef)
		}
		s.settleRoot(noRef)
		s.discard(c)
	default:
		s.watch(c)
	}
}
