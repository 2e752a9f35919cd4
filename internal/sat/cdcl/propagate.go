package cdcl

// Unit propagation with two watched literals (Moskewicz and others, "Chaff",
// 2001). A clause can force nothing while two of its literals are not false. So
// it is listed under its first two only, and visited when one of them turns
// false. Backtracking needs no work at all.
//
// Two thirds of all time is spent here, and what a literal's value is cannot be
// predicted. A processor that guesses a branch wrongly loses as much time as
// fifty instructions take, so the commonest choices are made by arithmetic.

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
//
// Binary clauses go first, as far as they lead. They are cheap, and each literal
// that they make true may spare the visit to a long clause.
func (s *Solver) propagate() ref {
	start, conflict := s.propagated, noRef
	binary := start // how much of the trail they have seen
	for conflict == noRef && s.propagated < len(s.trail) {
		for ; binary < len(s.trail); binary++ {
			falsified := at(s.trail, binary).not()
			watches := at(s.watches, falsified).binary
			s.ticks += int64(len(watches) >> 3)
			for _, w := range copyUnblocked(watches, s.roomFor(watches), s.values) {
				if v := s.value(w.blocker); v == isOpen {
					s.assign(w.blocker, w.clause, falsified)
				} else if v == isFalse {
					s.stats.Propagations += int64(binary + 1 - start)
					return w.clause
				}
			}
		}
		falsified := at(s.trail, s.propagated).not()
		s.propagated++
		lists := at(s.watches, falsified)
		visits := takeUnblocked(lists.long, s.roomFor(lists.long), s.values)
		s.ticks += int64(1 + len(lists.long)>>3 + len(visits))
		if len(visits) > 0 {
			lists.long = lists.long[:len(lists.long)-len(visits)]
			conflict = s.visit(visits, falsified)
		}
	}
	s.stats.Propagations += int64(binary - start)
	return conflict
}

// roomFor returns scratch space that can hold the watches.
func (s *Solver) roomFor(watches []watch) []watch {
	if len(watches) > len(s.visits) {
		s.visits = make([]watch, 2*len(watches))
	}
	return s.visits
}

// copyUnblocked returns, in out, the watches whose blocker is not true. It writes
// each one, and then moves on past it only if it is wanted.
func copyUnblocked(watches, out []watch, values []value) []watch {
	blocked := 0
	for i, w := range watches {
		*at(out, i-blocked) = w
		blocked += int(*at(values, w.blocker) / isTrue)
	}
	return out[:len(watches)-blocked]
}

// takeUnblocked does the same, and leaves the others at the front of watches.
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
		allFalse &= uint32(*at(values, front[3]&inside[3]))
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
				s.assign(other, c, noLit)
			} else if k == 1 {
				lists := at(s.watches, falsified)
				lists.long = append(lists.long, visits[i:]...)
				return c
			}
		}
		place := h.place(k)
		next := *place
		*place, front[1] = falsified, next
		lists := at(s.watches, next)
		lists.long = append(lists.long, watch{other, c})
	}
	return noRef
}

// insideClause has, for each size of clause, a mask for each place in its front.
var insideClause = [frontSize + 1][8]lit{
	4: {3: ^noLit},
	5: {3: ^noLit, 4: ^noLit},
	6: {3: ^noLit, 4: ^noLit, 5: ^noLit},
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
