package cdcl

// Unit propagation with two watched literals (Moskewicz and others, "Chaff",
// 2001). A clause can force nothing while two of its literals are not false. So
// it is listed under its first two only, and visited when one of them turns
// false. Backtracking needs no work at all.
//
// Two thirds of all time is spent here, and what a literal's value is cannot be
// predicted. A processor that guesses a branch wrongly loses as much time as
// fifty instructions take, so the commonest choices are made by arithmetic.

// A watch is a long clause in the list of one of its first two literals.
type watch struct {
	// blocker is another literal of the clause. If it is true, as it mostly is,
	// the clause need not be fetched.
	blocker lit
	clause  ref
}

// A shortWatch is a clause of two or three literals. It is listed under them all,
// with the others beside it, so it never moves and is never fetched.
type shortWatch struct {
	second, third lit // a binary clause has noLit for its third, which is false
	clause        ref
}

const maxShort = 3 // literals

// watchLists are the clauses to look at when one literal turns false.
type watchLists struct {
	short []shortWatch
	long  []watch
}

// watch lists a clause. A unit needs no watch.
func (s *Solver) watch(c ref) {
	switch lits := s.lits(c); len(lits) {
	case 0, 1:
	case 2:
		s.watchShort(lits[0], shortWatch{lits[1], noLit, c})
		s.watchShort(lits[1], shortWatch{lits[0], noLit, c})
	case 3:
		s.watchShort(lits[0], shortWatch{lits[1], lits[2], c})
		s.watchShort(lits[1], shortWatch{lits[0], lits[2], c})
		s.watchShort(lits[2], shortWatch{lits[0], lits[1], c})
	default:
		s.watchLong(lits[0], watch{lits[1], c})
		s.watchLong(lits[1], watch{lits[0], c})
	}
}

func (s *Solver) watchShort(l lit, w shortWatch) {
	lists := at(s.watches, l)
	lists.short = append(lists.short, w)
}

func (s *Solver) watchLong(l lit, w watch) {
	lists := at(s.watches, l)
	lists.long = append(lists.long, w)
}

// propagate assigns all that the trail forces. It returns a clause whose
// literals are all false, or noRef if there is no conflict.
//
// Short clauses go first, as far as they lead. They are cheap, and each literal
// that they make true may spare the visit to a long clause.
func (s *Solver) propagate() ref {
	start, conflict := s.propagated, noRef
	ahead := start // how much of the trail the short clauses have seen
	for conflict == noRef && s.propagated < len(s.trail) {
		for ; ahead < len(s.trail); ahead++ {
			falsified := at(s.trail, ahead).not()
			watches := at(s.watches, falsified).short
			s.ticks += int64(len(watches) >> 3)
			for _, i := range findForcing(watches, scratchFor(len(watches), &s.forcing), s.values) {
				w := at(watches, i)
				second, third := s.value(w.second), s.value(w.third)
				if second|third != isFalse {
					continue // an earlier one has just satisfied it
				}
				if second == third {
					s.stats.Propagations += int64(ahead + 1 - start)
					return w.clause
				}
				swap := (w.second ^ w.third) * lit(second) // nothing, unless the second is the false one
				s.assign(w.second^swap, w.clause, [2]lit{falsified, w.third ^ swap})
			}
		}
		falsified := at(s.trail, s.propagated).not()
		s.propagated++
		lists := at(s.watches, falsified)
		visits := takeUnblocked(lists.long, scratchFor(len(lists.long), &s.visits), s.values)
		s.ticks += int64(1 + len(lists.long)>>3 + len(visits))
		if len(visits) > 0 {
			lists.long = lists.long[:len(lists.long)-len(visits)]
			conflict = s.visit(visits, falsified)
		}
	}
	s.stats.Propagations += int64(ahead - start)
	return conflict
}

// scratchFor returns scratch space for n items.
func scratchFor[T any](n int, scratch *[]T) []T {
	if n > len(*scratch) {
		*scratch = make([]T, 2*n)
	}
	return *scratch
}

// findForcing lists, in out, the short clauses that have another false literal and no
// true one. It writes each index, and then moves on past it only if it is wanted.
func findForcing(watches []shortWatch, out []uint32, values []value) []uint32 {
	n := 0
	for i, w := range watches {
		*at(out, n) = uint32(i)
		both := uint32(*at(values, w.second) | *at(values, w.third))
		n += int(both &^ (both >> 1) & 1)
	}
	return out[:n]
}

// takeUnblocked moves to out the watches whose blocker is not true, in the same
// way, and leaves the others at the front of watches.
func takeUnblocked(watches, out []watch, values []value) []watch {
	blocked := 0
	for i, w := range watches {
		*at(watches, blocked), *at(out, i-blocked) = w, w
		blocked += int(*at(values, w.blocker) / isTrue)
	}
	return out[:len(watches)-blocked]
}

// visit lists each clause anew, under a literal that is not false. It goes back
// under the falsified one if it is satisfied, a unit or a conflict.
func (s *Solver) visit(visits []watch, falsified lit) ref {
	for i := 0; i < len(visits); i++ {
		c := visits[i].clause
		h := s.header(c)
		front := h.front()
		other := front[0] ^ front[1] ^ falsified // whichever is not falsified
		front[0], front[1] = other, falsified

		// Count the false literals that follow the watches, up to the first that is
		// not. A place past the clause's end is read as noLit, which is false.
		values, inside := s.values, &insideClause[min(h.size, frontSize)]
		allFalse := uint32(*at(values, front[2]) & isFalse)
		k := 2 + allFalse
		allFalse &= uint32(*at(values, front[3]))
		k += allFalse
		allFalse &= uint32(*at(values, front[4]&inside[4]))
		k += allFalse
		allFalse &= uint32(*at(values, front[5]&inside[5]))
		k += allFalse

		// k is now the place of the literal to watch. For a satisfied clause make it 1.
		satisfied := uint32(*at(values, other) / isTrue)
		k = 1 + (k-1)&(satisfied-1)
		if allFalse > satisfied {
			if k = h.searchRest(values); k == 1 && *at(values, other) == isOpen {
				s.assign(other, c, [2]lit{})
			} else if k == 1 {
				lists := at(s.watches, falsified)
				lists.long = append(lists.long, visits[i:]...)
				return c
			}
		}
		place := h.place(k)
		next := *place
		*place, front[1] = falsified, next
		s.watchLong(next, watch{other, c})
	}
	return noRef
}

// insideClause has, for each size of clause, a mask for each place in its front.
var insideClause = [frontSize + 1][8]lit{
	5: {4: ^noLit},
	6: {4: ^noLit, 5: ^noLit},
}

// searchRest returns the place of a literal past the front that is not false, or 1.
func (h *header) searchRest(values []value) uint32 {
	for k := h.resume; k < h.size; k++ {
		if *at(values, *h.place(k)) != isFalse {
			h.resume = k
			return k
		}
	}
	for k := uint32(frontSize); k < h.resume; k++ {
		if *at(values, *h.place(k)) != isFalse {
			h.resume = k
			return k
		}
	}
	return 1
}
