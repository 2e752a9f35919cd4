package dpll

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A state is a partial assignment, with the story of how it came about.
type state struct {
	formula  *cnf.Formula
	mentions map[cnf.Lit][]int // the clauses that hold each literal
	value    []cnf.Lit         // for each variable its true literal, or 0
	trail    []cnf.Lit         // the true literals, oldest first
	followed int               // how many of those have been propagated
	guesses  []int             // where in the trail each guess stands
	events   []Event
	scratch  []cnf.Lit
}

func newState(f *cnf.Formula) *state {
	s := &state{formula: f, mentions: map[cnf.Lit][]int{}, value: make([]cnf.Lit, f.NumVars()+1)}
	for i, clause := range f.Clauses() {
		for _, lit := range clause {
			s.mentions[lit] = append(s.mentions[lit], i)
		}
	}
	return s
}

func (s *state) result(verdict cnf.Verdict) Result { return Result{verdict, s.events, s.trail} }

func (s *state) assign(kind Kind, lit cnf.Lit, clause int) {
	s.value[lit.Var()] = lit
	s.trail = append(s.trail, lit)
	s.events = append(s.events, Event{kind, lit, clause, len(s.guesses)})
}

// start applies the formula's own unit clauses, such as a puzzle's givens, and
// then all that follows from them. It reports false on a conflict.
func (s *state) start() bool {
	for i, clause := range s.formula.Clauses() {
		unit := !slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return lit != clause[0] })
		if unit && !s.visit(i) {
			return false
		}
	}
	return s.propagate()
}

// propagate follows up each new literal. Only a clause that holds its negation
// has become shorter. It reports false on a conflict.
func (s *state) propagate() bool {
	for ; s.followed < len(s.trail); s.followed++ {
		for _, i := range s.mentions[-s.trail[s.followed]] {
			if !s.visit(i) {
				return false
			}
		}
	}
	return true
}

// visit makes the last open literal of clause i true, if it is down to one. It
// reports false if it is down to none.
func (s *state) visit(i int) bool {
	switch open, satisfied := s.inspect(s.formula.Clause(i)); {
	case satisfied:
	case len(open) == 0:
		s.events = append(s.events, Event{Conflict, 0, i, len(s.guesses)})
		return false
	case len(open) == 1:
		s.assign(Propagation, open[0], i)
	}
	return true
}

// inspect returns the literals of a clause that have no value yet. They are
// valid until the next call. Repeats of the first are left out, so that a
// clause like "1 1" counts as a unit.
func (s *state) inspect(clause cnf.Clause) (open []cnf.Lit, satisfied bool) {
	open = s.scratch[:0]
	for _, lit := range clause {
		switch value := s.value[lit.Var()]; {
		case value == lit:
			return nil, true
		case value == 0 && (len(open) == 0 || open[0] != lit):
			open = append(open, lit)
		}
	}
	s.scratch = open
	return open, false
}

func hasNegative(lits []cnf.Lit) bool {
	return slices.ContainsFunc(lits, func(lit cnf.Lit) bool { return lit < 0 })
}
