package cdcl

// What is true at the root is true for good. Clauses that it satisfies can go,
// and literals that it makes false can be cut out of the others.

// proveRootUnits follows each propagation at the root. It proves the new literals as
// unit clauses, so that their reasons may be deleted, and takes a conflict as a refutation.
func (s *Solver) proveRootUnits(conflict ref) {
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
		s.proveRootUnits(s.propagate())
	}
	return !s.refuted
}

// attachAtRoot watches a stored clause at the root, where it may be a unit or a conflict.
func (s *Solver) attachAtRoot(c ref) {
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
		s.proveRootUnits(c)
	case open == 1:
		s.assign(lits[0], c, [2]lit{})
		if s.options.Observer != nil {
			s.reportPropagation(noRef)
		}
		s.proveRootUnits(noRef)
		s.discard(c)
	default:
		s.watch(c)
	}
}
