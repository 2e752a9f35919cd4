package cdcl

// Two modes of search (Oh, "Between SAT and UNSAT", 2015). Focused mode restarts
// often and chases the latest conflicts, which finds refutations. Stable mode
// seldom restarts and works towards one large assignment, which finds solutions.
// Nobody knows which is wanted, so they take ever longer turns of equal effort.

var (
	firstTurn      = int64(tune("firstturn", 1000)) // in conflicts; later turns are measured in ticks
	switchInterval = int64(100)                     // conflicts between two looks at the ticks
	onlyMode       = tune("mode", 0)
)

type mode struct {
	stable bool
	turns  int64 // that are over
	unit   int64 // the ticks that the first turn took
	end    int64 // of this turn, in ticks of search
	next   int64 // the conflict at which to look again
}

// searchTicks leaves out the effort that went into anything but the search.
func (s *Solver) searchTicks() int64 { return s.ticks - s.otherTicks }

func (s *Solver) considerSwitch() {
	m := &s.mode
	m.next = s.after(switchInterval)
	if s.searchTicks() < m.end || onlyMode == 1 || onlyMode == 2 && m.stable {
		return
	}
	if m.turns == 0 {
		m.unit = s.searchTicks()
	}
	m.turns++
	round := m.turns/2 + 1
	m.end = s.searchTicks() + m.unit*round*round
	s.setMode(!m.stable)
}

// setMode brings the new mode's order of decisions up to date.
func (s *Solver) setMode(stable bool) {
	s.restartAt(0)
	s.mode.stable = stable
	s.queue.cursor = s.queue.front()
	for v := s.queue.front(); stable && v != 0; v = s.queue.links[v].behind {
		if s.heap.places[v] == 0 {
			s.heap.insert(v)
		}
	}
	s.restarts.begin(s.stats.Conflicts)
	s.phases.targetSize = 0
}

// reopen makes the variables of the literals candidates for a decision again.
func (s *Solver) reopen(lits []lit) {
	if s.mode.stable {
		s.heap.reopen(lits)
	} else {
		s.queue.reopen(lits)
	}
}

// nextVariable returns the open variable to decide, or 0.
func (s *Solver) nextVariable() variable {
	if s.mode.stable {
		return s.heap.next(s.values)
	}
	return s.queue.next(s.values)
}

// choose returns the literal to decide, or noLit if every variable has a value.
func (s *Solver) choose() lit {
	v := s.nextVariable()
	if v == 0 {
		return noLit
	}
	return s.phases.pick(v, s.mode.stable)
}

var reasonBump = tune("reasonbump", 1)

// bump makes the first n marked variables, those of the conflict, more urgent.
func (s *Solver) bump(n int) {
	s.bumped = append(s.bumped[:0], s.marked[:n]...)
	if reasonBump == 2 || reasonBump == 1 && s.mode.stable {
		s.addReasonSide()
	}
	if s.mode.stable {
		s.heap.bump(s.bumped)
	} else {
		s.queue.bump(s.bumped)
	}
}

// addReasonSide also credits the causes of the learnt clause's literals, which
// were one step away from taking part (Liang and others, "Learning Rate Based
// Branching Heuristic", 2016). If they are too many, they say nothing.
func (s *Solver) addReasonSide() {
	involved := len(s.bumped)
	for _, l := range s.learnt {
		o := s.originOf(l)
		if o.reason == noRef {
			continue
		}
		for _, cause := range s.causes(o) {
			if v := cause.variable(); *at(s.marks, v)&seen == 0 && s.originOf(cause).level > 0 {
				*at(s.marks, v) |= seen
				s.marked, s.bumped = append(s.marked, v), append(s.bumped, v)
			}
		}
		if len(s.bumped) > 10*involved {
			s.bumped = s.bumped[:involved]
			return
		}
	}
}
