package cdcl

// Modes of search. No one way suits all formulas (Oh, "Between SAT and UNSAT",
// 2015; Elffers and others, "Seeking Practical CDCL Insights", 2018), and nobody
// knows beforehand which is wanted. So three take ever longer turns.

// A modeSettings is how the search behaves in one mode.
type modeSettings struct {
	// growth is how much more each conflict counts than the one before, in order.go.
	growth float64
	// A restart needs gap conflicts since the last, and recent glue that is margin
	// times the usual.
	gap    int64
	margin float64
	// A stable search restarts by Luby's sequence instead, and aims at target phases.
	stable bool
	// share is the length of its turns, in hundredths of a full one.
	share int64
}

const (
	// focused keeps to the variables that have been in many conflicts, and restarts
	// when it is learning badly. It is best at most refutations.
	focused = iota
	// agile thinks only of the last few conflicts, and restarts all the time. On
	// formulas that have a short proof, it can be exponentially better.
	agile
	// stable seldom restarts, and works towards one large assignment. It finds solutions.
	stable
)

var modes = [...]modeSettings{
	focused: {share: 100, growth: 1 / 0.94, gap: 50, margin: 1.15},
	agile:   {share: 50, growth: 1 / 0.7, gap: 8},
	stable:  {share: 100, growth: 1 / 0.96, gap: 512, stable: true},
}

const firstTurn = 1000 // in conflicts; later turns are measured in ticks

const switchInterval = 50 // conflicts between two looks at the ticks

type mode struct {
	modeSettings
	index int   // in modes
	turns int64 // that are over
	unit  int64 // the ticks that the first turn took
	end   int64 // of this turn, in ticks of search
	next  int64 // the age at which to look again
}

func (m *mode) set(index int) { m.index, m.modeSettings = index, modes[index] }

// searchTicks leaves out the effort that went into anything but the search.
func (s *Solver) searchTicks() int64 { return s.ticks - s.otherTicks }

func (s *Solver) considerSwitch() {
	m := &s.mode
	m.next = s.after(switchInterval)
	if s.searchTicks() < m.end {
		return
	}
	if m.turns == 0 {
		m.unit = s.searchTicks()
	}
	m.turns++
	m.set((m.index + 1) % len(modes))
	round := m.turns/int64(len(modes)) + 1
	m.end = s.searchTicks() + m.unit*round*round*m.share/100
	s.restartAt(0)
	s.restarts.begin(s.stats.Conflicts)
	s.phases.targetSize = 0
}
