package cdcl

// Memory. A puzzle is solved in less time than it takes to allocate a solver, so
// a released one keeps its arrays for the next formula.

import (
	"slices"
	"sync"
	"unsafe"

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
		arena: s.arena[:0], clauses: s.clauses[:0], watches: s.watches[:0], visits: s.visits, forcing: s.forcing,
		values: s.values[:0], origins: s.origins[:0], trail: s.trail[:0], levels: s.levels[:0],
		marks: s.marks[:0], staleLists: s.staleLists[:0], states: s.states[:0], positions: s.positions[:0], inClause: s.inClause[:0],
		learnt: s.learnt[:0], marked: s.marked[:0], spanned: s.spanned[:0], bumped: s.bumped[:0],
		numbering: numbering{s.numbering.inner[:0], s.numbering.outer[:0]},
		heap:      heap{order: s.heap.order[:0], places: s.heap.places[:0], scores: s.heap.scores[:0]},
		phases:    phases{saved: s.phases.saved[:0], target: s.phases.target[:0], best: s.phases.best[:0]},
	}
	released.Put(s)
}

// hugePage is the size of the larger pages of memory, in bytes.
const hugePage = 2 << 20

// withCapacity returns the list with room for n more items. A large one asks for huge pages,
// because the search jumps about in it, and the processor remembers the addresses of few pages.
func withCapacity[T any](list []T, n int) []T {
	size := int(unsafe.Sizeof(list[0]))
	if len(list)+n <= cap(list) {
		return list
	}
	if n += n / 32; (len(list)+n)*size < hugePage { // so that a few later variables need no second copy
		return slices.Grow(list, n)
	}
	larger := make([]T, len(list), max(len(list)+n, len(list)/2*3))
	askForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(larger))), cap(larger)*size))
	copy(larger, list)
	return larger
}

// extend lengthens a list to n with zeros.
func extend[T any](list *[]T, n int) {
	more := n - len(*list)
	*list = append(withCapacity(*list, more), make([]T, more)...)
}

// splitBlock cuts one block into empty lists with the given room, and hands each to use.
func splitBlock[T any](room []uint32, use func(i int, list []T)) {
	total := 0
	for _, n := range room {
		total += int(n)
	}
	space := withCapacity[T](nil, total)[:total]
	for i, n := range room {
		use(i, space[:0:n])
		space = space[n:]
	}
}

// grow makes room for the variables that have been mentioned.
func (s *Solver) grow() {
	old, n := len(s.origins), len(s.numbering.outer)
	if n <= old {
		return
	}
	extend(&s.values, 2*n)
	s.values[noLit] = isFalse
	s.watches = withCapacity(s.watches, 2*(n-old))[:2*n]
	for l := 2 * old; l < 2*n; l++ { // lists of an earlier formula keep their room
		lists := &s.watches[l]
		lists.short, lists.long = lists.short[:0], lists.long[:0]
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
	short, long, words := make([]uint32, len(s.watches)), make([]uint32, len(s.watches)), 0
	if s.link == nil { // beside propagators, most literals never get into a long clause
		for l := range long {
			long[l] = spareWatches
		}
	}
	for _, clause := range f.Clauses() {
		words += int(s.idWords+headerWords) + len(clause)
		room := short
		if len(clause) > maxShort {
			room, clause = long, clause[:2]
		}
		for _, l := range clause {
			room[s.numbering.lit(l)]++
		}
	}
	s.arena, s.clauses = withCapacity(s.arena, words*9/8), withCapacity(s.clauses, f.NumClauses()*9/8)
	splitBlock(short, func(l int, list []shortWatch) { s.watches[l].short = list })
	splitBlock(long, func(l int, list []watch) { s.watches[l].long = list })
}
