package cdcl

// Unit propagation with two watched literals (Moskewicz and others, "Chaff",
// 2001). A clause can force nothing while two of its literals are not false. So
// it is listed under its first two only, and visited when one of them turns
// false. Backtracking needs no work at all.

// A watch is a clause in the list of one of its literals.
type watch struct {
	// blocker is another literal of the clause. If it is true, as it mostly is,
	// the clause need not be fetched.
	blocker lit
	clause  ref
}

// watchLists are the clauses that watch one literal. The binary ones are apart,
// because their blocker says all that there is to know, and they never move.
type watchLists struct{ binary, long []watch }

// watch lists a clause under its first two literals. A unit needs no watch.
func (s *Solver) watch(c ref) {
	lits := s.lits(c)
	if len(lits) < 2 {
		return
	}
	first, second := &s.watches[lits[0]], &s.watches[lits[1]]
	if len(lits) == 2 {
		first.binary = append(first.binary, watch{lits[1], c})
		second.binary = append(second.binary, watch{lits[0], c})
	} else {
		first.long = append(first.long, watch{lits[1], c})
		second.long = append(second.long, watch{lits[0], c})
	}
}

// propagate assigns all that the trail forces. It returns a clause whose
// literals are all false, or noRef if there is no conflict.
func (s *Solver) propagate() ref {
	start, conflict := s.propagated, noRef
	for conflict == noRef && s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].not()
		s.propagated++
		lists := at(s.watches, falsified)
		s.ticks += int64(1 + (len(lists.binary)+len(lists.long))>>3)
		conflict = s.visitBinary(falsified, lists.binary)
		if conflict == noRef && len(lists.long) > 0 {
			conflict = s.visitLong(falsified, lists)
		}
	}
	s.stats.Propagations += int64(s.propagated - start)
	return conflict
}

func (s *Solver) visitBinary(falsified lit, watches []watch) ref {
	values := s.values
	for _, w := range watches {
		switch v := *at(values, w.blocker); {
		case v == isTrue:
		case v == isFalse:
			return w.clause
		default:
			s.assign(w.blocker, w.clause, falsified)
		}
	}
	return noRef
}

// visitLong finds each clause another literal to watch. One that has none stays,
// and is a unit or a conflict.
func (s *Solver) visitLong(falsified lit, lists *watchLists) ref {
	watches, values := lists.long, s.values
	kept := 0
	for i := 0; i < len(watches); i++ {
		w := watches[i]
		*at(watches, kept) = w
		kept++
		if *at(values, w.blocker) == isTrue {
			continue
		}
		s.ticks++
		h := s.header(w.clause)
		lits := h.lits()
		other := *at(lits, 0) ^ *at(lits, 1) ^ falsified // whichever is not falsified
		if *at(values, other) == isTrue {
			at(watches, kept-1).blocker = other
			continue
		}
		k := h.resume
		for k < h.size && *at(values, *at(lits, k)) == isFalse {
			k++
		}
		if k == h.size {
			for k = 2; k < h.resume && *at(values, *at(lits, k)) == isFalse; {
				k++
			}
			if k == h.resume {
				if *at(values, other) == isFalse {
					kept += copy(watches[kept:], watches[i+1:])
					lists.long = lists.long[:kept]
					return w.clause
				}
				*at(lits, 0), *at(lits, 1) = other, falsified
				s.assign(other, w.clause, noLit)
				continue
			}
		}
		h.resume = k
		next := *at(lits, k)
		if *at(values, next) == isTrue {
			at(watches, kept-1).blocker = next
			continue
		}
		*at(lits, 0), *at(lits, 1), *at(lits, k) = other, next, falsified
		moved := at(s.watches, next)
		moved.long = append(moved.long, watch{other, w.clause})
		kept--
	}
	lists.long = lists.long[:kept]
	return noRef
}
