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
		arena: s.arena[:0], clauses: s.clauses[:0], watches: s.watches[:0], watchSpace: s.watchSpace, visits: s.visits,
		values: s.values[:0], origins: s.origins[:0], trail: s.trail[:0], levels: s.levels[:0],
		marks: s.marks[:0], states: s.states[:0], positions: s.positions[:0], inClause: s.inClause[:0], counts: s.counts[:0],
		learnt: s.learnt[:0], marked: s.marked[:0], spanned: s.spanned[:0], bumped: s.bumped[:0],
		numbering: numbering{s.numbering.inner[:0], s.numbering.outer[:0]},
		queue:     queue{links: s.queue.links[:0], stamps: s.queue.stamps[:0], keys: s.queue.keys[:0]},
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
	extend(&s.watches, 2*n)
	extend(&s.inClause, 2*n)
	extend(&s.origins, n)
	extend(&s.marks, n)
	extend(&s.states, n)
	extend(&s.queue.links, n)
	extend(&s.queue.stamps, n)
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
		s.queue.pushFront(v)
		if s.mode.stable {
			s.heap.insert(v)
		}
	}
	s.queue.cursor = s.queue.front()
}

// spareWatches is the room that a list of long clauses has for watches that move in.
const spareWatches = 4

// reserveWatches cuts all watch lists from one block, each as long as the formula
// needs, instead of growing them one by one.
func (s *Solver) reserveWatches(f *cnf.Formula) {
	extend(&s.counts, len(s.watches))
	total := spareWatches * len(s.watches)
	for _, clause := range f.Clauses() {
		switch {
		case len(clause) == 2:
			s.counts[s.numbering.lit(clause[0])].binary++
			s.counts[s.numbering.lit(clause[1])].binary++
		case len(clause) > 2:
			s.counts[s.numbering.lit(clause[0])].long++
			s.counts[s.numbering.lit(clause[1])].long++
		}
		total += 2
	}
	s.watchSpace = slices.Grow(s.watchSpace[:0], total)
	space := s.watchSpace[:total]
	for l, count := range s.counts {
		binary, both := count.binary, count.binary+count.long+spareWatches
		s.watches[l] = watchLists{space[:0:binary], space[binary:binary:both]}
		space = space[both:]
	}
}

type watchCount struct{ binary, long uint32 }
