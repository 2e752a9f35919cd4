package cdcl

// Bounded variable elimination (Eén and Biere, "Effective Preprocessing in SAT
// through Variable and Clause Elimination", 2005). A variable can go if all its
// clauses are replaced by their resolvents on it. That is done where it does not
// add clauses, which is true of most of the auxiliary variables of an encoder. The
// clauses are kept in restore.go, to give the variable a value in the end.

import (
	"math"
	"slices"
)

const (
	maxOccurrences = 100 // of one literal
	maxResolvent   = 100 // literals
	// maxGrowth is how many clauses an elimination may add in the end. It starts at
	// none, and doubles whenever nothing more can be done.
	maxGrowth = 16
	// A round may always spend this many ticks, which is all that a small formula needs.
	leastEliminateTicks = 1_000_000
)

// An eliminator is one round of elimination.
type eliminator struct {
	*Solver
	occurs [][]ref // by literal: the formula's clauses that have it, and some garbage
	pairs  [][2]ref
	others []ref
	fresh  []ref // new clauses, which may subsume others
	// The clauses of the variable at hand, by sign. The first gate[sign] of each define it.
	sides [2][]ref
	gate  [2]int
}

// noteChange gives the variables of a clause that has gone or shrunk another try.
func (s *Solver) noteChange(lits []lit) {
	for _, l := range lits {
		*at(s.states, l.variable()) &^= tried
	}
}

// eliminate alternates with subsumption, since each makes work for the other.
func (s *Solver) eliminate(searched int64) {
	limit := s.tickLimit(searched, eliminateEffort) + leastEliminateTicks
	for s.within(limit) {
		if s.subsume((s.ticks + limit) / 2); !s.cleanRoot() {
			return
		}
		e, before := eliminator{Solver: s}, len(s.removals)
		complete := e.round(limit)
		s.dropLearntOfRemoved()
		s.ticks += int64(len(s.arena)) / 2
		if !s.cleanRoot() || !complete {
			return
		}
		if len(s.removals)-before > (len(s.origins)-len(s.trail)-before)/100 {
			continue
		}
		if s.growth < maxGrowth { // the next round may do more
			s.growth = max(1, 2*s.growth)
			for v := range s.states {
				s.states[v] &^= tried
			}
		}
		return
	}
}

// round tries the variables, cheapest first, and again whenever their clauses have
// changed. It reports whether it got to the end.
func (e *eliminator) round(limit int64) bool {
	e.listOccurrences()
	for keys := e.candidates(nil); len(keys) > 0; keys = e.candidates(keys[:0]) {
		for _, key := range keys {
			if !e.within(limit) {
				return false
			}
			if v := variable(key); e.value(v.lit()) == isOpen {
				e.states[v] |= tried
				e.try(v)
			}
		}
	}
	return true
}

// candidates returns the variables to try, each in the low half of its sort key.
func (e *eliminator) candidates(keys []uint64) []uint64 {
	for v := variable(1); int(v) < len(e.states); v++ {
		if e.states[v]&(tried|frozen) == 0 && e.value(v.lit()) == isOpen {
			positive, negative := uint64(len(e.occurs[v.lit()])), uint64(len(e.occurs[v.lit().not()]))
			keys = append(keys, min(positive*negative+positive+negative, math.MaxUint32)<<32|uint64(v))
		}
	}
	e.ticks += int64(len(e.states)/16 + len(keys))
	slices.Sort(keys)
	return keys
}

func (e *eliminator) listOccurrences() {
	counts := make([]uint32, len(e.values))
	for _, c := range e.clauses {
		if h := e.header(c); !h.is(learnt) {
			for _, l := range h.lits() {
				counts[l]++
			}
		}
	}
	e.occurs = make([][]ref, len(counts))
	splitBlock(counts, func(l int, list []ref) { e.occurs[l] = list })
	for _, c := range e.clauses {
		if !e.header(c).is(learnt) {
			e.list(c)
		}
	}
}

func (e *eliminator) list(c ref) {
	for _, l := range e.lits(c) {
		e.occurs[l] = append(e.occurs[l], c)
	}
}

// try eliminates v if that is cheap enough.
func (e *eliminator) try(v variable) {
	for sign := range lit(2) {
		l := v.lit() | sign
		e.ticks += int64(len(e.occurs[l]))
		e.occurs[l] = slices.DeleteFunc(e.occurs[l], func(c ref) bool {
			if e.satisfied(c) {
				e.discard(c)
			}
			return e.header(c).is(garbage)
		})
		e.sides[sign] = e.occurs[l]
	}
	if few, many := min(len(e.sides[0]), len(e.sides[1])), max(len(e.sides[0]), len(e.sides[1])); few > 0 && many > maxOccurrences {
		return
	}
	e.findGate(v)
	if !e.findPairs(v) {
		return
	}
	for _, pair := range e.pairs {
		e.addResolvent(v, pair[0], pair[1])
	}
	e.remove(v, e.sides[0], e.sides[1])
	e.subsumeWithFresh()
}

// findPairs lists the pairs of clauses whose resolvents are needed, and reports
// false if they are too many or too long. If some clauses define the variable,
// only those that pair a defining clause with another kind are needed.
func (e *eliminator) findPairs(v variable) bool {
	e.pairs = e.pairs[:0]
	most := len(e.sides[0]) + len(e.sides[1]) + e.growth
	for i, c := range e.sides[0] {
		partners := e.sides[1]
		if i < e.gate[0] {
			partners = partners[e.gate[1]:]
		} else if e.gate[0] > 0 {
			partners = partners[:e.gate[1]]
		}
		lits, longest := e.lits(c), 0
		e.markClause(lits, true)
		for _, d := range partners {
			if added, ok := e.countNew(v, d); ok {
				e.pairs, longest = append(e.pairs, [2]ref{c, d}), max(longest, len(lits)-1+added)
			}
		}
		e.markClause(lits, false)
		e.ticks += int64(len(partners))
		if len(e.pairs) > most || longest > maxResolvent {
			return false
		}
	}
	return true
}

// countNew counts the literals that d adds to the marked clause, unless their
// resolvent is always true.
func (e *eliminator) countNew(v variable, d ref) (added int, ok bool) {
	for _, l := range e.lits(d) {
		switch {
		case l.variable() == v || *at(e.inClause, l):
		case *at(e.inClause, l.not()):
			return 0, false
		default:
			added++
		}
	}
	return added, true
}

func (e *eliminator) addResolvent(v variable, c, d ref) {
	if e.refuted || e.satisfied(c) || e.satisfied(d) { // by a unit that an earlier resolvent gave
		return
	}
	lits := e.learnt[:0]
	for _, parent := range [...]ref{c, d} {
		for _, l := range e.lits(parent) {
			if l.variable() != v && e.value(l) == isOpen && !e.inClause[l] {
				e.inClause[l] = true
				lits = append(lits, l)
			}
		}
	}
	e.markClause(lits, false)
	e.learnt = lits
	resolvent := e.store(lits, e.proveByResolution(lits, c, d))
	if len(lits) < 2 {
		e.attachAtRoot(resolvent)
		return
	}
	e.firstStale = min(e.firstStale, resolvent) // so that the next collection watches it
	e.list(resolvent)
	e.fresh = append(e.fresh, resolvent)
}
