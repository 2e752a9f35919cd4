// Package dpll is the SAT algorithm of Davis, Putnam, Logemann and Loveland,
// written to be read and watched. It reports each step that it takes, and it
// neither learns clauses nor restarts, so it is far slower than package solver.
package dpll

import (
	"context"

	"github.com/clausal-sat/clausal/cnf"
)

// A Kind says what happened in an Event.
type Kind string

// The kinds of event.
const (
	Propagation Kind = "propagate" // Clause had only Lit left, so Lit is made true
	Guess       Kind = "guess"     // no clause forced anything, so Lit is tried
	Conflict    Kind = "conflict"  // every literal of Clause is false
	Backtrack   Kind = "backtrack" // the last guess is undone, and Lit is its negation
)

// NoClause is the Clause of an event that has none.
const NoClause = -1

// An Event is one step of the search.
type Event struct {
	Kind Kind
	// Lit is the literal that becomes true, or 0 in a Conflict.
	Lit cnf.Lit
	// Clause is an index into the formula, or NoClause.
	Clause int
	// Depth is how many guesses stand after the event.
	Depth int
}

// A Result is a search, as far as it went.
type Result struct {
	Verdict cnf.Verdict
	Events  []Event
	// True are the literals that stand at the end, in the order in which they
	// were set. If the verdict is Satisfiable, every clause has one of them.
	True []cnf.Lit
}

// Propagate applies unit propagation alone. The verdict is Unknown if a guess
// would be needed.
func Propagate(f *cnf.Formula) Result {
	s := newState(f)
	switch {
	case !s.start():
		return s.result(cnf.Unsatisfiable)
	case s.choose() == 0:
		return s.result(cnf.Satisfiable)
	default:
		return s.result(cnf.Unknown)
	}
}

// Trace searches for a solution. Once it has more than limit events, it stops
// at the next guess or conflict with the verdict Unknown.
func Trace(ctx context.Context, f *cnf.Formula, limit int) (Result, error) {
	s := newState(f)
	for consistent := s.start(); ctx.Err() == nil; consistent = s.propagate() {
		var guess cnf.Lit
		if consistent {
			guess = s.choose()
		}
		switch {
		case consistent && guess == 0:
			return s.result(cnf.Satisfiable), nil
		case !consistent && len(s.guesses) == 0:
			return s.result(cnf.Unsatisfiable), nil
		case len(s.events) > limit:
			return s.result(cnf.Unknown), nil
		case consistent:
			s.guess(guess)
		default:
			s.backtrack()
		}
	}
	return Result{}, ctx.Err()
}

// choose returns a literal to guess, or 0 if every clause is satisfied. It
// takes it from the clause with the fewest open literals, and prefers a clause
// that offers only positive ones: in a puzzle, that is "this cell holds 3 or 7".
func (s *state) choose() cnf.Lit {
	var best cnf.Lit
	bestScore := 0
	for _, clause := range s.formula.Clauses() {
		open, satisfied := s.inspect(clause)
		if satisfied {
			continue
		}
		score := len(open)
		if hasNegative(open) {
			score += s.formula.NumVars() // ranks it after every positive clause
		}
		if best == 0 || score < bestScore {
			best, bestScore = open[0], score
		}
	}
	return best
}

func (s *state) guess(lit cnf.Lit) {
	s.guesses = append(s.guesses, len(s.trail))
	s.assign(Guess, lit, NoClause)
}

// backtrack undoes the last guess and all that followed. The guess has failed,
// so its negation follows from the guesses before it.
func (s *state) backtrack() {
	last := len(s.guesses) - 1
	start := s.guesses[last]
	failed := s.trail[start]
	for _, lit := range s.trail[start:] {
		s.value[lit.Var()] = 0
	}
	s.guesses, s.trail, s.followed = s.guesses[:last], s.trail[:start], start
	s.assign(Backtrack, -failed, NoClause)
}
