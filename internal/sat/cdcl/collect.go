package cdcl

// Collecting garbage. The clauses after the first dead one slide down over the
// gaps, and are watched anew. The formula's own clauses lie before that and are
// mostly left alone, which matters when there are millions.

import (
	"math"
	"slices"
)

// never is past every clause.
const never ref = math.MaxUint32

// collect frees the discarded clauses. None of them may be the reason of a literal.
func (s *Solver) collect() {
	from := s.firstStale
	if from == never {
		return
	}
	s.firstStale = never
	first, _ := slices.BinarySearch(s.clauses, from)
	s.unwatch(s.clauses[first:], from)
	if s.firstLearnt >= from {
		s.firstLearnt = never
	}
	kept, end := s.clauses[:first], from-s.idWords
	for _, c := range s.clauses[first:] {
		h := s.header(c)
		if h.is(garbage) {
			if s.proof != nil && !h.is(retired) && h.size > 1 {
				s.proof.delete(s.id(c), h.lits())
			}
			continue
		}
		moved := end + s.idWords
		if h.is(learnt) {
			s.firstLearnt = min(s.firstLearnt, moved)
		}
		if o := s.forcedBy(c); o != nil {
			o.reason = moved
		}
		end += ref(copy(s.arena[end:], s.arena[c-s.idWords:c+headerWords+ref(h.size)]))
		kept = append(kept, moved)
		s.watch(moved)
	}
	s.clauses, s.arena = kept, s.arena[:end]
}

// Which of a literal's two watch lists hold a clause that is to move or go.
const (
	shortList uint8 = 1 << iota
	longList
)

// noteWatches remembers where a clause is listed, for the next collection.
func (s *Solver) noteWatches(lits []lit) {
	list := shortList
	if len(lits) > maxShort {
		list, lits = longList, lits[:2]
	}
	for _, l := range lits {
		*at(s.staleLists, l) |= list
	}
}

// unwatch drops the watches of the clauses, which are all from one on.
func (s *Solver) unwatch(clauses []ref, from ref) {
	for _, c := range clauses {
		s.noteWatches(s.lits(c))
	}
	for l, stale := range s.staleLists {
		lists := &s.watches[l]
		if stale&shortList != 0 {
			lists.short = slices.DeleteFunc(lists.short, func(w shortWatch) bool { return w.clause >= from })
		}
		if stale&longList != 0 {
			lists.long = lists.long[:keepBelow(lists.long, from)]
		}
	}
	clear(s.staleLists)
}

// keepBelow moves the watches of clauses before limit to the front, and counts them.
func keepBelow(watches []watch, limit ref) int {
	kept := 0
	for _, w := range watches {
		*at(watches, kept) = w
		if w.clause < limit {
			kept++
		}
	}
	return kept
}

// forcedBy returns the origin of the literal whose reason is c, or nil.
func (s *Solver) forcedBy(c ref) *origin {
	lits := s.lits(c)
	for _, l := range lits[:min(maxShort, len(lits))] {
		if o := s.originOf(l); s.value(l) == isTrue && o.reason == c {
			return o
		}
	}
	return nil
}
