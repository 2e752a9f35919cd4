package cdcl

// Shrinking a learnt clause (Fleury and Biere, "Efficient All-UIP Learned Clause
// Minimization", 2021). The current level is down to one literal, its UIP. The
// same is tried on each other level, and kept if it brings in no literal of a
// lower one. So the glue stays, and the clause often loses half its length.

import "slices"

// shrink follows minimize, and uses its marks.
func (s *Solver) shrink() {
	if len(s.learnt)-1 == len(s.spanned) {
		return
	}
	positions := s.positions[:0]
	for _, l := range s.learnt[1:] {
		positions = append(positions, s.originOf(l).position)
	}
	slices.Sort(positions)
	s.positions, s.learnt = positions, s.learnt[:1]
	for end := len(positions); end > 0; {
		level := s.originOf(s.trail[positions[end-1]]).level
		start := end - 1
		for start > 0 && positions[start-1] >= s.levels[level].start {
			start--
		}
		if uip := s.findUIP(level, positions[start:end]); uip != noLit {
			s.learnt = append(s.learnt, uip.not())
		} else {
			for _, position := range slices.Backward(positions[start:end]) {
				s.learnt = append(s.learnt, s.trail[position].not())
			}
		}
		end = start
	}
}

// findUIP returns one literal of the level that forces those at the positions,
// given the rest of the learnt clause, or noLit.
func (s *Solver) findUIP(level uint32, positions []uint32) lit {
	open, marks := len(positions), s.marks
	if open == 1 {
		return s.trail[positions[0]]
	}
	for _, position := range positions {
		marks[s.trail[position].variable()] |= pending
	}
	for i := positions[open-1]; ; i-- {
		l := s.trail[i]
		if *at(marks, l.variable())&pending == 0 {
			continue
		}
		if open--; open == 0 {
			return l
		}
		for _, cause := range s.causes(s.originOf(l)) {
			switch m := at(marks, cause.variable()); {
			case s.originOf(cause).level != level:
				if *m&implied == 0 && (*m&needed != 0 || !s.isImplied(cause, 0)) {
					return noLit
				}
			case *m&pending == 0:
				*m |= pending
				s.marked = append(s.marked, cause.variable())
				open++
			}
		}
	}
}
