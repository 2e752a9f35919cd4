package cdcl

// Variables that have been removed, and the clauses that went with them. Those
// clauses give each variable its value once the rest have theirs. And if a later
// clause or assumption mentions the variable, they simply come back (Fazekas,
// Biere and Scholl, "Incremental Inprocessing in SAT Solving", 2019), so the user
// never has to say which variables are still wanted.

import "slices"

// A state is what simplification knows about a variable.
type state uint8

const (
	frozen   state = 1 << iota // the user keeps asking about it, so it stays
	observed                   // the propagator hears of it
	tried                      // could not be eliminated, and its clauses are the same
)

// isRemoved is the value of both literals of a removed variable. It is in no
// clause, and is never decided.
const isRemoved value = 4

type removal struct {
	variable variable // 0 once it has been restored
	clauses  []keptClause
}

type keptClause struct {
	id   int64
	lits []lit
}

// remove takes a variable out with its clauses. What is left must have a solution
// only if they can be satisfied too.
func (s *Solver) remove(v variable, sides ...[]ref) {
	count, size := 0, 0
	for _, side := range sides {
		for _, c := range side {
			count, size = count+1, size+len(s.lits(c))
		}
	}
	kept, lits := make([]keptClause, 0, count), make([]lit, 0, size)
	for _, side := range sides {
		for _, c := range side {
			start := len(lits)
			lits = append(lits, s.lits(c)...)
			kept = append(kept, keptClause{s.id(c), lits[start:]})
			s.discard(c)
			s.header(c).flags |= retired
		}
	}
	s.removals = append(s.removals, removal{v, kept})
	s.numRemoved++
	extend(&s.removalOf, len(s.origins))
	s.removalOf[v] = uint32(len(s.removals) - 1)
	s.values[v.lit()], s.values[v.lit().not()] = isRemoved, isRemoved
}

func (s *Solver) dropLearntOfRemoved() {
	for _, c := range s.clauses {
		if s.header(c).is(learnt) && slices.ContainsFunc(s.lits(c), s.removed) {
			s.discard(c)
		}
	}
}

func (s *Solver) removed(l lit) bool { return s.value(l) == isRemoved }

// freeze keeps a variable from being removed, and brings it back if it has been.
func (s *Solver) freeze(l lit) {
	s.states[l.variable()] |= frozen
	s.restore(l)
}

// restore brings back a variable, and any that its clauses need.
func (s *Solver) restore(l lit) {
	if !s.removed(l) {
		return
	}
	s.values[l], s.values[l.not()] = isOpen, isOpen
	s.numRemoved--
	s.states[l.variable()] &^= tried
	s.heap.reopen([]lit{l})
	r := &s.removals[s.removalOf[l.variable()]]
	clauses := r.clauses
	*r = removal{}
	for _, clause := range clauses {
		for _, other := range clause.lits {
			s.restore(other)
		}
		s.attachAtRoot(s.store(clause.lits, clause.id))
	}
}

// completeSolution gives the removed variables their values, the last one first.
// Each is false unless one of its clauses needs it to be true.
func (s *Solver) completeSolution(values []bool) {
	holds := func(l lit) bool { return values[l.variable()] != l.negated() }
	for _, r := range slices.Backward(s.removals) {
		values[r.variable] = false
		values[r.variable] = slices.ContainsFunc(r.clauses, func(c keptClause) bool { return !slices.ContainsFunc(c.lits, holds) })
	}
}
