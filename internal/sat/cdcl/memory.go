package cdcl

// Memory. A puzzle is solved in less time than it takes to allocate a solver, so
// a released one keeps its arrays for the next formula.

import (
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/cnf"
)

var released = sync.Pool{New: func() any { return new(Solver) }}

// maxReused is the largest arena, in words, that is worth holding on to.
const maxReused = 1 << 22

// Release hands the solver's memory to a later New. The solver must not be used
// again. Without Release, the garbage collector takes it as usual.
func (s *Solver) Release() {
	if cap(s.arena) > maxReused || cap(s.origins) > maxReused/16 {
		return
	}
	*s = Solver{
		arena: s.arena[:0], clauses: s.clauses[:0], watches: s.watches[:0], visits: s.visits,
		values: s.values[:0], origins: s.origins[:0], trail: s.trail[:0], levels: s.levels[:0],
		marks: s.marks[:0], staleLists: s.staleLists[:0], states: s.states[:0], positions: s.positions[:0], inClause: s.inClause[:0],
		learnt: s.learnt[:0], marked: s.marked[:0], spanned: s.spanned[:0], bumped: s.bumped[:0],
		numbering: numbering{s.numbering.inner[:0], s.numbering.outer[:0]},
		heap:      heap{order: s.heap.order[:0], places: s.heap.places[:0], scores: s.heap.scores[:0]},
		phases:    phases{saved: s.phases.saved[:0], target: s.phases.target[:0], best: s.phases.best[:0]},
	}
	released.Put(s)
}

// extend lengthens a list to n with zeros.
func extend[T any](list *[]T, n int) { *list = append(*list, make([]T, n-len(*list))...) }

// carve returns empty lists with the given room, cut from one block.
func carve[T any](room []uint32) [][]T {
	total := 0
	for _, n := range room {
		total += int(n)
	}
	lists, space := make([][]T, len(room)), make([]T, total)
	for i, n := range room {
		lists[i], space = space[:0:n], space[n:]
	}
	return lists
}

// grow makes room for the variables that have been mentioned.
func (s *Solver) grow() {
	old, n := len(s.origins), len(s.numbering.outer)
	if n <= old {
		return
	}
	extend(&s.values, 2*n)
	s.values[noLit] = isFalse
	s.watches = slices.Grow(s.watches, 2*(n-old))[:2*n]
	for l := 2 * old; l < 2*n; l++ { // lists of an earlier formula keep their room
		lists := &s.watches[l]
		lists.binary, lists.long = lists.binary[:0], lists.long[:0]
	}
	extend(&s.inClause, 2*n)
	extend(&s.staleLists, 2*n)
	extend(&s.origins, n)
	extend(&s.marks, n)
	extend(&s.states, n)
	extend(&s.heap.places, n)
	extend(&s.heap.scores, n)
	extend(&s.phases.saved, n)
	extend(&s.phases.target, n)
	extend(&s.phases.best, n)
	if s.idWords > 0 {
		extend(&s.chain.visited, n)
	}
	if s.proof != nil {
		extend(&s.proof.units, n)
	}
	s.trail = slices.Grow(s.trail, n-len(s.trail))
	for v := variable(max(old, 1)); int(v) < n; v++ {
		s.heap.scores[v] = s.firstScore(v) * s.heap.reward
		s.heap.insert(v)
	}
}

// spareWatches is the room that a list of long clauses has for watches that move in.
const spareWatches = 4

// reserve sizes the arrays for a formula, and cuts all its watch lists from one
// block, instead of growing them step by step.
func (s *Solver) reserve(f *cnf.Formula) {
	room, words := make([]uint32, 2*len(s.watches)), 0 // for the binary and the long list of each literal
	for _, clause := range f.Clauses() {
		words += int(s.idWords+headerWords) + len(clause)
		if len(clause) >= 2 {
			kind := lit(min(len(clause)-2, 1))
			room[2*s.numbering.lit(clause[0])+kind]++
			room[2*s.numbering.lit(clause[1])+kind]++
		}
	}
	s.arena, s.clauses = slices.Grow(s.arena, words*9/8), slices.Grow(s.clauses, f.NumClauses()*9/8)
	total := spareWatches * len(s.watches)
	for _, n := range room {
		total += int(n)
	}
	space := make([]watch, total)
	for l := range s.watches {
		binary, both := room[2*l], room[2*l]+room[2*l+1]+spareWatches
		s.watches[l] = watchLists{space[:0:binary], space[binary:binary:both]}
		space = space[both:]
	}
}
