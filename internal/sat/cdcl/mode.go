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
	m.stable = !m.stable
	s.restartAt(0)
	s.restarts.begin(s.stats.Conflicts)
	s.phases.targetSize = 0
}

var focusedGrowth, stableGrowth = 1000 / float64(tune("fdecay", 940)), 1000 / float64(tune("decay", 960))

// growth is how much more each conflict counts than the one before.
func (m *mode) growth() float64 {
	if m.stable {
		return stableGrowth
	}
	return focusedGrowth
}
