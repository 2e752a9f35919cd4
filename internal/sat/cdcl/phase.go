package cdcl

// Which value to try. A variable gets the value that it last had, so that a jump
// back does not lose the parts that were solved (Pipatsrisawat and Darwiche,
// 2007). Stable mode aims at the longest trail that had no conflict instead. And
// now and then all values are replaced, to get out of a hopeless region (Biere
// and Fleury, "Chasing Target Phases", 2020).

import "slices"

const (
	rephaseInterval = 1000 // conflicts; it grows by as much each time
	walkEffort      = 50   // in thousandths of the search's
)

// A phase is the sign bit of a literal. The zero phase is "true": in a puzzle,
// placing a value says far more than ruling one out.
type phase = uint8

type phases struct {
	saved  []phase
	target []phase // of the longest trail without a conflict in this turn of stable mode
	best   []phase // the same since the last rephasing
	// The lengths of those trails.
	targetSize, bestSize int
	walked               int64
	count, next          int64
}

func (p *phases) save(lits []lit) { recordPhases(p.saved, lits) }

func recordPhases(phases []phase, lits []lit) {
	for _, l := range lits {
		*at(phases, l.variable()) = phase(l & 1)
	}
}

func (p *phases) pick(v variable, stable bool) lit {
	if stable && p.targetSize > 0 {
		return v.lit() | lit(p.target[v])
	}
	return v.lit() | lit(p.saved[v])
}

// updateBestPhases is called at a conflict. All levels but the last were free of one.
func (s *Solver) updateBestPhases() {
	if !s.mode.stable {
		return
	}
	p, sound := &s.phases, s.trail[:s.levels[s.level()].start]
	if len(sound) > p.targetSize {
		if p.targetSize == 0 {
			copy(p.target, p.saved)
		}
		recordPhases(p.target, sound)
		p.targetSize = len(sound)
	}
	if len(sound) > p.bestSize {
		recordPhases(p.best, sound)
		p.bestSize = len(sound)
	}
}

// rephase replaces the saved phases.
func (s *Solver) rephase() {
	p := &s.phases
	if !s.mode.stable {
		p.next = s.after(rephaseInterval / 2)
		return
	}
	s.restartAt(0)
	switch p.count % 6 {
	case 0, 3:
		copy(p.saved, p.best)
	case 1, 4:
		if p.bestSize > 0 {
			copy(p.saved, p.best)
		}
		if searched := s.searchTicks() - p.walked; searched > 4*int64(len(s.arena))>>s.haste && s.propagateRoot() {
			before := s.ticks
			s.walk(searched / 1000 * walkEffort)
			s.otherTicks += s.ticks - before
			p.walked = s.searchTicks()
		}
	case 2:
		copy(p.saved, slices.Repeat([]phase{1}, len(p.saved)))
	case 5:
		clear(p.saved)
	}
	p.count++
	p.targetSize, p.bestSize = 0, 0
	p.next = s.after(rephaseInterval * (p.count + 1))
}
