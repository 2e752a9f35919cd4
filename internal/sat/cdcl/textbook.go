package cdcl

// The search as a textbook has it, for people to watch. It uses the same
// propagation and analysis as search.go, with no other technique, and a rule for
// deciding that a person can follow.

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// textbookSearch is search for the methods Plain and DPLL.
func (s *Solver) textbookSearch() cnf.Verdict {
	for !s.refuted && !s.stopped() {
		conflict := s.propagateAndReport()
		switch {
		case s.refuted:
		case conflict != noRef && s.options.Method == DPLL:
			s.flipLastDecision(conflict)
		case conflict != noRef:
			s.analyze(conflict)
			s.clearMarks()
			s.learn(conflict, 0)
		case s.assuming():
			if !s.assumeNext() {
				return cnf.Unsatisfiable
			}
		default:
			l := s.chooseFromShortestClause()
			if l == noLit {
				return cnf.Satisfiable
			}
			s.decideNext(l)
		}
	}
	if s.refuted {
		return cnf.Unsatisfiable
	}
	return cnf.Unknown
}

// flipLastDecision undoes the last decision, and makes its negation true on the level
// before. Its reason is the clause that forbids all the decisions together. That is
// never watched, so nothing is learnt, but a proof and a core can cite it.
func (s *Solver) flipLastDecision(conflict ref) {
	s.learnt = s.learnt[:0]
	for level := s.level(); level > 0; level-- {
		// An assumption that was true already has a level with no decision.
		if l := s.trail[s.levels[level].start]; s.originOf(l).level == level {
			s.learnt = append(s.learnt, l.not())
		}
	}
	id, target := s.proveByTrail(s.learnt, conflict), uint32(0)
	if len(s.learnt) > 1 {
		target = s.originOf(s.learnt[1]).level
	}
	s.undo(target)
	s.dropUnusedFlips()
	c := s.store(s.learnt, id)
	s.markLearnt(c, 0)
	s.assign(s.learnt[0], c, [2]lit{})
	if s.options.Observer != nil {
		s.reportNewest(Backtrack)
	}
}

// dropUnusedFlips frees the reasons of flips that have been undone. They are the
// newest clauses, so DPLL needs no more memory than its deepest branch.
func (s *Solver) dropUnusedFlips() {
	for len(s.clauses) > 0 {
		c := s.clauses[len(s.clauses)-1]
		if !s.header(c).is(learnt) || s.forcedBy(c) != nil {
			return
		}
		if s.proof != nil && len(s.lits(c)) > 1 {
			s.proof.delete(s.id(c), s.lits(c))
		}
		s.clauses, s.arena = s.clauses[:len(s.clauses)-1], s.arena[:c-s.idWords]
	}
}

// chooseFromShortestClause returns a literal to decide, or noLit if every clause is satisfied.
// It takes the lowest from the clause with the fewest open literals, and prefers a
// clause that offers only positive ones: in a puzzle, "this cell holds 3 or 7".
func (s *Solver) chooseFromShortestClause() lit {
	best, bestScore := noLit, 0
	for _, c := range s.clauses {
		if s.header(c).is(learnt) || s.satisfied(c) {
			continue
		}
		lowest, score, penalty := noLit, 0, 0
		for _, l := range s.lits(c) {
			if s.value(l) != isOpen {
				continue
			}
			if score++; lowest == noLit || l < lowest {
				lowest = l
			}
			if l.negated() {
				penalty = len(s.origins) // ranks it after every positive clause
			}
		}
		if best == noLit || score+penalty < bestScore {
			best, bestScore = lowest, score+penalty
		}
	}
	s.ticks += int64(len(s.clauses))
	return best
}

func (s *Solver) satisfied(c ref) bool {
	return slices.ContainsFunc(s.lits(c), func(l lit) bool { return s.value(l) == isTrue })
}
