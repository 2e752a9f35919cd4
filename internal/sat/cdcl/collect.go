package cdcl

// Collecting garbage. The clauses after the first dead one slide down over the
// gaps, and are watched anew. The formula's own clauses lie before that and are
// mostly left alone, which matters when there are millions.

import (
	"math"
	"slices"
)

const noneStale ref = math.MaxUint32

// collect frees the discarded clauses. None of them may be the reason of a literal.
func (s *Solver) collect() {
	from := s.firstStale
	if from == noneStale {
		return
	}
	s.firstStale = noneStale
	first, _ := slices.BinarySearch(s.clauses, from)
	for i := range s.watches {
		lists := &s.watches[i]
		lists.binary = lists.binary[:keepBelow(lists.binary, from)]
		lists.long = lists.long[:keepBelow(lists.long, from)]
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
		if o := s.forcedBy(c); o != nil {
			o.reason = moved
		}
		end += ref(copy(s.arena[end:], s.arena[c-s.idWords:c+headerWords+ref(h.size)]))
		kept = append(kept, moved)
		s.watch(moved)
	}
	s.clauses, s.arena = kept, s.arena[:end]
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
	for _, l := range lits[:min(2, len(lits))] {
		if o := s.originOf(l); s.value(l) == isTrue && o.reason == c {
			return o
		}
	}
	return nil
}
