package lazy

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/lists"
)

// This file keeps bounds and literals in step. A true literal raises the bounds that it
// stands for. A raised bound sets the strongest literal that it implies, and binary clauses
// between neighbours set the weaker ones.

// A rung is a literal that holds exactly when its Int is at least the bound, which is one
// of its values. The rungs of an Int are in rising order.
type rung struct {
	bound int
	lit   cnf.Lit
}

// meanings lists the bounds that each literal stands for.
type meanings struct {
	first []int32 // by slot: an index into all, plus one
	all   []meaning
}

type meaning struct {
	bound int
	x     Int
	next  int32
}

func (m *meanings) add(lit cnf.Lit, x Int, bound int) {
	if missing := 2*int(lit.Var()+1) - len(m.first); missing > 0 {
		m.first = append(m.first, make([]int32, missing)...)
	}
	m.all = append(m.all, meaning{bound, x, m.first[lists.Slot(lit)]})
	m.first[lists.Slot(lit)] = int32(len(m.all))
}

// rungFrom returns the index of the first rung whose bound is at least this one.
func (s *Store) rungFrom(x Int, bound int) int {
	rungs := s.rungs[x]
	low, high := 0, len(rungs)
	for low < high {
		if middle := (low + high) / 2; rungs[middle].bound < bound {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Tie says, before the search, that each literal holds exactly when x is at least the value
// beside it. The values must rise, and be values of x other than its least. The caller sees
// to it that each literal implies the one before.
func (s *Store) Tie(x Int, values []int, lits []cnf.Lit) {
	s.rungs[x], s.rungs[x.Neg()] = make([]rung, 0, len(lits)), make([]rung, 0, len(lits))
	for i, lit := range lits {
		switch below := s.valueBelow(x, values[i]); lit {
		case emit.True:
			s.record(x, values[i], none, 0)
		case emit.False:
			s.record(x.Neg(), max(-below, s.min[x.Neg()]), none, 0)
		default:
			s.rungs[x], s.rungs[x.Neg()] = append(s.rungs[x], rung{values[i], lit}), append(s.rungs[x.Neg()], rung{-below, -lit})
			s.observe(lit, x, values[i], below)
		}
	}
	slices.Reverse(s.rungs[x.Neg()])
}

func (s *Store) observe(lit cnf.Lit, x Int, value, below int) {
	s.meanings.add(lit, x, value)
	s.meanings.add(-lit, x.Neg(), -below)
	s.solver.Observe(lit)
}

// AtLeast returns the literal that says x is no less than the bound, and makes it if there
// is none. It may be emit.True or emit.False. During the search, it is only for a decision
// on a bound that is still open.
func (s *Store) AtLeast(x Int, bound int) cnf.Lit {
	switch {
	case bound <= s.rootMin[x]:
		return emit.True
	case bound > -s.rootMin[x.Neg()]:
		return emit.False
	}
	bound = s.valueFrom(x, bound)
	rungs, i := s.rungs[x], s.rungFrom(x, bound)
	if i < len(rungs) && rungs[i].bound == bound {
		return rungs[i].lit
	}
	lit, below := s.solver.NewVars(1).Lit(), s.valueBelow(x, bound)
	s.observe(lit, x, bound, below)
	if i > 0 {
		s.solver.Add(-lit, rungs[i-1].lit)
	}
	if i < len(rungs) {
		s.solver.Add(-rungs[i].lit, lit)
	}
	s.rungs[x.Neg()] = slices.Insert(s.rungs[x.Neg()], len(rungs)-i, rung{-below, -lit})
	s.rungs[x] = slices.Insert(rungs, i, rung{bound, lit})
	return lit
}

// hear raises the bounds that a true literal stands for. It reports false on a conflict.
func (s *Store) hear(lit cnf.Lit) bool {
	if lists.Slot(lit) >= len(s.meanings.first) { // only a search order looks at it
		return true
	}
	for next := s.meanings.first[lists.Slot(lit)]; next != 0; {
		m := &s.meanings.all[next-1]
		if most := s.Max(m.x); m.bound > most {
			s.explainConflict(change{bound: m.bound, x: m.x, by: none, note: int32(lit)})
			return false
		}
		if next = m.next; m.bound > s.min[m.x] {
			s.record(m.x, m.bound, none, int32(lit))
		}
	}
	return true
}

// passOn sets the strongest literal that the latest change of x implies.
func (s *Store) passOn(x Int) bool {
	i := s.rungFrom(x, s.min[x]+1) - 1
	if i < 0 {
		return true
	}
	switch r := s.rungs[x][i]; {
	case s.solver.Holds(r.lit):
	case s.solver.Holds(-r.lit): // two integers share it, and the other has just set it
		s.reason.begin(always)
		s.reason.lits = append(s.reason.lits, -r.lit)
		s.reason.AtLeast(x, r.bound)
		s.conflict = s.reason.finish()
		return false
	default:
		s.solver.Imply(r.lit, uint32(s.latest[x]))
		s.implied = true
	}
	return true
}
