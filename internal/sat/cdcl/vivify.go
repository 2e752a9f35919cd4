package cdcl

// Vivification (Luo and others, "An Effective Learnt Clause Minimization
// Approach", 2017). The literals of a clause are made false one by one, with
// propagation in between. If a conflict comes early, or a literal needs no
// deciding, fewer of them make a clause that is just as true.

import (
	"cmp"
	"slices"
)

// A candidate is a clause with its literals in the order in which to decide them.
type candidate struct {
	clause ref
	lits   []lit
}

// vivify gives most of its effort to the learnt clauses that are likely to stay,
// and the rest to the formula's own.
func (s *Solver) vivify(searched int64) {
	s.vivifyAll(s.tickLimit(searched, vivifyLearntEffort), func(h *header) bool { return h.is(learnt) && h.glue <= secondTierGlue })
	s.vivifyAll(s.tickLimit(searched, vivifyOwnEffort), func(h *header) bool { return !h.is(learnt) })
}

func (s *Solver) vivifyAll(limit int64, wanted func(*header) bool) {
	if !s.within(limit) {
		return
	}
	for _, c := range s.vivifyCandidates(wanted, limit-s.ticks) {
		if !s.within(limit) {
			break
		}
		s.vivifyClause(c)
	}
	s.undo(0)
}

// vivifyCandidates lists the wanted clauses that have not had a turn, newest
// first and no more than the ticks could pay for. When all have had one, they start again.
func (s *Solver) vivifyCandidates(wanted func(*header) bool, ticks int64) []candidate {
	const leastTicksPerLiteral = 8
	var candidates []candidate
	var lits []lit
	uses := make([]uint32, len(s.values))
	for _, c := range slices.Backward(s.clauses) {
		h := s.header(c)
		if h.size <= 2 || h.is(garbage|vivified) || !wanted(h) {
			continue
		}
		if int64(len(lits))*leastTicksPerLiteral > ticks {
			break
		}
		lits = append(lits, h.lits()...)
		candidates = append(candidates, candidate{c, lits[len(lits)-int(h.size):]})
		for _, l := range h.lits() {
			uses[l]++
		}
	}
	if len(candidates) == 0 {
		for _, c := range s.clauses {
			if h := s.header(c); wanted(h) {
				h.flags &^= vivified
			}
		}
	}
	// With common literals first, neighbours in the list share their first decisions.
	commonFirst := func(a, b lit) int {
		return cmp.Compare(uint64(uses[b])<<32|uint64(b), uint64(uses[a])<<32|uint64(a))
	}
	for _, c := range candidates {
		slices.SortFunc(c.lits, commonFirst)
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return slices.CompareFunc(a.lits, b.lits, commonFirst) })
	return candidates
}

func (s *Solver) vivifyClause(c candidate) {
	s.header(c.clause).flags |= vivified
	last, forced := s.falsify(c)
	if forced != noLit && s.originOf(forced).level == 0 {
		return // it is satisfied, which cleanRoot will see to
	}
	s.learnt = s.learnt[:0]
	if forced != noLit {
		s.learnt = append(s.learnt, forced)
		s.collectDecisions(s.causes(s.originOf(forced)))
	} else {
		s.collectDecisions(s.lits(last))
	}
	old := *s.header(c.clause)
	switch {
	case forced != noLit && last != c.clause && old.is(learnt) && old.glue > firstTierGlue && len(s.learnt) == len(c.lits):
		s.discard(c.clause) // other clauses propagate all that it does
	case len(s.learnt) < len(c.lits):
		shorter := s.store(s.learnt, s.proveByTrail(s.learnt, last))
		if old.is(learnt) {
			s.markLearnt(shorter, min(int(old.glue), len(s.learnt)-1))
		}
		s.header(shorter).flags |= vivified
		s.discard(c.clause)
		s.undo(0)
		s.attachAtRoot(shorter)
		s.propagateRoot()
	case forced == noLit && s.level() > 0:
		s.undo(s.level() - 1) // that level has a conflict
	}
}

// falsify decides the negations of a clause's literals, and keeps those of the last
// clause as far as they are the same. It ends at a conflict, which it returns, or
// at a literal of the clause that is forced true, which it returns with its reason.
func (s *Solver) falsify(c candidate) (last ref, forced lit) {
	level := uint32(0)
	for _, l := range c.lits {
		if level < s.level() {
			if s.trail[s.levels[level+1].start] == l.not() {
				level++
				continue
			}
			if s.value(l) == isFalse && s.originOf(l).level <= level {
				continue
			}
			s.undo(level)
		}
		switch s.value(l) {
		case isTrue:
			return s.originOf(l).reason, l
		case isOpen:
			s.decide(l.not())
			level++
			if conflict := s.propagate(); conflict != noRef {
				return conflict, noLit
			}
		}
	}
	return c.clause, noLit
}
