// Package lazy enforces large rules during the search, in place of their clauses. This is
// lazy clause generation, with the integers kept as in CP-SAT.
//
// A [Store] joins cdcl as its one propagator. It holds the least and the greatest value that
// each integer may still take (store.go), and keeps those in step with the literals that
// say "at least this" (literals.go). A rule is a [Propagator] that narrows bounds, and says
// why only when a conflict asks (explain.go). A bound needs no literal of its own: where it
// has none, its reason is followed back until it is all literals. New literals are made for
// decisions alone (branch.go), so a wide integer costs only what the search asks of it.
//
// Each propagator has a file, which opens with what it infers and how it explains that.
package lazy

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

// An Int is an integer of a Store, or the negation of one. So every bound is a lower bound:
// "x is at most 5" is "-x is at least -5". A Boolean is an Int with the values 0 and 1.
type Int int32

// Neg returns -x.
func (x Int) Neg() Int { return x ^ 1 }

// times returns x for the sign 1, and -x for -1.
func (x Int) times(sign int) Int { return x ^ Int((1-sign)/2) }

// zero is the constant 0. To fail is to raise it.
const zero Int = 0

// A Store holds the integers and the propagators of one solver.
type Store struct {
	solver *cdcl.Solver

	// By Int.
	min     []int
	rootMin []int   // what is known with no decision
	latest  []int32 // the change that set min, or none
	rungs   [][]rung
	wakes   [][]wake // the propagators that hear when min rises
	// domains has the values of each integer, by half its Int.
	domains []model.Domain

	// trail lists the changes above the root.
	trail  []change
	levels []level

	meanings meanings
	agenda
	loopCheck
	brancher
	order
	guidance
	reason  Reason
	indexes map[rowsKey][]index // of the tables
	// conflict is what Propagate returns once Raise has failed.
	conflict []cnf.Lit
	// implied is set when a literal has been passed to the solver.
	implied bool
}

// A level says how many changes of bounds and of thresholds came before a decision.
type level struct{ changes, thresholds int32 }

// A change is one rise of a lower bound.
type change struct {
	bound    int
	x        Int
	previous int32 // the change before it of the same Int, or none
	// by is the propagator that made it, with its note. Or it is none, and note is the
	// literal that said so.
	by, note int32
}

const none = -1

// New returns a store that is attached to a fresh solver.
func New(solver *cdcl.Solver) *Store {
	s := &Store{solver: solver, indexes: map[rowsKey][]index{}}
	s.reason.store = s
	s.NewInt(model.Of(0))
	s.resetLoopCheck()
	solver.Attach(link{s})
	return s
}

// NewInt adds an integer, which has no literal yet. The domain must not be empty.
func (s *Store) NewInt(values model.Domain) Int {
	s.domains = append(s.domains, values)
	s.min, s.rootMin = append(s.min, values.Min(), -values.Max()), append(s.rootMin, values.Min(), -values.Max())
	s.latest, s.rises = append(s.latest, none, none), append(s.rises, rise{by: none}, rise{by: none})
	s.reason.cursors = append(s.reason.cursors, 0, 0)
	s.rungs, s.wakes = append(s.rungs, nil, nil), append(s.wakes, nil, nil)
	return Int(len(s.min) - 2)
}

// Min returns the least value that x may still take.
func (s *Store) Min(x Int) int { return s.min[x] }

// Max returns the greatest.
func (s *Store) Max(x Int) int { return -s.min[x.Neg()] }

// IsFixed reports whether x has one value left.
func (s *Store) IsFixed(x Int) bool { return s.Min(x) == s.Max(x) }

// Raise says that x is at least the bound. It is for the propagator that is running, whose
// Explain gets the note back. It reports false if that is a conflict, and then the
// propagator must return false at once.
func (s *Store) Raise(x Int, bound int, note int32) bool {
	if bound <= s.min[x] {
		return true
	}
	if most := s.Max(x); bound > most {
		s.explainConflict(change{bound: most + 1, x: x, by: s.running, note: note})
		return false
	}
	s.record(x, s.valueFrom(x, bound), s.running, note)
	return s.passOn(x)
}

// Lower is Raise for the upper bound.
func (s *Store) Lower(x Int, bound int, note int32) bool { return s.Raise(x.Neg(), -bound, note) }

// Fail says that the rule of the running propagator is broken. It returns false.
func (s *Store) Fail(note int32) bool { return s.Raise(zero, 1, note) }

func (s *Store) record(x Int, bound int, by, note int32) {
	s.clock++
	s.rises[x], s.lastRisen = rise{s.clock, by}, x
	s.wakeAll(x, bound-s.min[x])
	if s.min[x] = bound; len(s.levels) == 0 {
		s.rootMin[x] = bound
	} else {
		s.trail = append(s.trail, change{bound, x, s.latest[x], by, note})
		s.latest[x] = int32(len(s.trail) - 1)
	}
}

// backtrack undoes the changes above a level.
func (s *Store) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	start := int(s.levels[level].changes)
	for i := len(s.trail) - 1; i >= start; i-- {
		c := &s.trail[i]
		s.latest[c.x], s.min[c.x] = c.previous, s.boundAfter(c.x, c.previous)
		for _, w := range s.wakes[c.x] {
			s.triggers[w.rule].slack += w.weight * (c.bound - s.min[c.x])
		}
	}
	s.undoThresholds(int(s.levels[level].thresholds))
	s.resetLoopCheck()
	s.trail, s.levels = s.trail[:start], s.levels[:level]
	s.clearAgenda()
	s.firstOpen, s.firstStep, s.firstVar, s.aimedAt = 0, 0, 0, zero
}

// boundAfter returns the bound that a change has set, which may be none.
func (s *Store) boundAfter(x Int, change int32) int {
	if change == none {
		return s.rootMin[x]
	}
	return s.trail[change].bound
}

// valueFrom returns the least value of x that is at least the bound. There must be one.
func (s *Store) valueFrom(x Int, bound int) int {
	values := s.domains[x/2]
	switch {
	case x&1 == 0 && !values.Has(bound):
		return values.Nth(values.Index(bound))
	case x&1 == 1 && !values.Has(-bound):
		return -values.Nth(values.Index(-bound) - 1)
	}
	return bound
}

// valueBelow returns the greatest value of x that is less than the bound. There must be one.
func (s *Store) valueBelow(x Int, bound int) int { return -s.valueFrom(x.Neg(), 1-bound) }
