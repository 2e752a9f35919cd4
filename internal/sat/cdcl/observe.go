package cdcl

// Watching the search. Propagations are read off the trail afterwards, so the
// innermost loop does not know whether anyone is looking.

import (
	"math"

	"github.com/clausal-sat/clausal/cnf"
)

// A Kind says what happened in an Event.
type Kind string

// The kinds of event. A Conflict above level 0 is followed by Learn and Backjump,
// or in DPLL by Backtrack.
const (
	Decide    Kind = "decide"    // no clause forces anything, so Lit is tried
	Propagate Kind = "propagate" // the clause has only Lit left, so Lit is made true
	Conflict  Kind = "conflict"  // every literal of the clause is false
	Learn     Kind = "learn"     // the clause follows from its Antecedents
	Backjump  Kind = "backjump"  // the levels above Level are undone
	Backtrack Kind = "backtrack" // the last decision is undone, and Lit is its negation
	Restart   Kind = "restart"   // the levels above Level are undone, with no conflict
)

// NoClause is the ID of an event that has no clause.
const NoClause = -1

// An Event is one step of the search. The observer may keep it.
type Event struct {
	Kind Kind
	// Lit is the literal that becomes true, or 0.
	Lit cnf.Lit
	// Level is how many decisions stand after the event.
	Level int
	// ID is the clause's index in the formula. Later clauses are numbered on.
	ID int
	// Clause has its literals, in no fixed order.
	Clause cnf.Clause
	// Antecedents are the clauses that were resolved to give a learnt one, in an
	// order in which they propagate. What is false at level 0 is left out of it.
	Antecedents []int
}

func (s *Solver) report(kind Kind, l lit, c ref, level uint32) {
	if s.err != nil {
		return
	}
	event := Event{Kind: kind, Lit: s.numbering.dimacs(l), Level: int(level), ID: NoClause}
	if c != noRef {
		event.ID = int(s.id(c) - 1)
		for _, l := range s.lits(c) {
			event.Clause = append(event.Clause, s.numbering.dimacs(l))
		}
	}
	if kind == Learn {
		for _, id := range s.chain.ids {
			event.Antecedents = append(event.Antecedents, int(id-1))
		}
	}
	if !s.options.Observer(event) {
		s.err, s.nextPoll = ErrStopped, math.MinInt64
	}
}

// reportNewest reports the last literal of the trail, which no clause has forced.
func (s *Solver) reportNewest(kind Kind) {
	s.reported = len(s.trail)
	s.report(kind, s.trail[len(s.trail)-1], noRef, s.level())
}

// reportPropagation reports what is new on the trail, and the conflict if there is one.
func (s *Solver) reportPropagation(conflict ref) {
	for _, l := range s.trail[s.reported:] {
		s.report(Propagate, l, s.originOf(l).reason, s.level())
	}
	s.reported = len(s.trail)
	if conflict != noRef {
		s.report(Conflict, noLit, conflict, s.level())
	}
}

func (s *Solver) reportLearnt(c ref, target uint32) {
	s.report(Learn, noLit, c, s.level())
	s.report(Backjump, noLit, noRef, target)
}
