package cdcl

// Restarts. Early decisions were made knowing least, so the search often drops
// them, and keeps only what it has learnt. The sign to do so is that recent clauses
// have more glue than usual (Biere and Fröhlich, "Evaluating CDCL Restart Schemes",
// 2015). Stable mode follows the sequence 1 1 2 1 1 2 4 of Luby instead.

// The conflicts that the two averages of glue look back over.
const (
	recentWindow = 33
	usualWindow  = 10_000
)

type restarts struct {
	recent, usual float64 // moving averages of glue
	samples       float64
	last          int64 // the conflict of the last restart
	// lubyRun and lubyTerm step through the sequence by Knuth's "reluctant doubling".
	lubyRun, lubyTerm int64
}

// begin starts afresh for another mode, whose glue will be different.
func (r *restarts) begin(conflicts int64) { *r = restarts{last: conflicts, lubyRun: 1, lubyTerm: 1} }

// note takes in the glue of a new clause. Until a window is full, its average is the plain mean.
func (r *restarts) note(glue int) {
	r.samples++
	r.recent += (float64(glue) - r.recent) / min(r.samples, recentWindow)
	r.usual += (float64(glue) - r.usual) / min(r.samples, usualWindow)
}

func (s *Solver) restartIsDue() bool {
	r := &s.restarts
	since := s.stats.Conflicts - r.last
	if s.mode.stable {
		return since >= r.lubyTerm*s.mode.gap
	}
	return since >= s.mode.gap && r.recent >= s.mode.margin*r.usual
}

func (s *Solver) restart() {
	r := &s.restarts
	r.last = s.stats.Conflicts
	if r.lubyRun&-r.lubyRun == r.lubyTerm {
		r.lubyRun, r.lubyTerm = r.lubyRun+1, 1
	} else if s.mode.stable {
		r.lubyTerm *= 2
	}
	s.restartAt(s.reusableLevel())
}

func (s *Solver) restartAt(level uint32) {
	if level >= s.level() {
		return
	}
	s.stats.Restarts++
	s.backtrack(level)
	if s.options.Observer != nil {
		s.report(Restart, noLit, noRef, level)
	}
}

// reusableLevel keeps the assumptions, and the decisions that would be made again
// at once (van der Tak and others, "Reusing the Assignment Trail", 2011).
func (s *Solver) reusableLevel() uint32 {
	level, next := uint32(len(s.assumptions)), s.heap.next(s.values)
	for ; level < s.level(); level++ {
		v := s.trail[s.levels[level+1].start].variable()
		if s.heap.scores[v] < s.heap.scores[next] {
			break
		}
	}
	return level
}
