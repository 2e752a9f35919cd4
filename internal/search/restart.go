package search

import (
	"math"
	"slices"
)

// restart returns to the root, so that an early bad guess cannot hold the
// search for long. The path is kept: all to the left of it is done, and is never
// entered again (Lecoutre et al., "Nogood recording from restarts", 2007).
func (s *searcher) restart() {
	s.refuted = append(s.refuted, slices.Clone(s.path))
	s.p.Undo(s.path[0].before)
	s.path = s.path[:0]
	s.restarts++
	s.patience = s.allowance()
}

// allowance returns how many conflicts the present run may have.
func (s *searcher) allowance() int {
	return int(float64(K.Patience) * math.Pow(float64(s.restarts+1), K.Growth))
}

// propagate narrows the domains by the rules and by the earlier runs.
func (s *searcher) propagate() bool {
	for s.p.Propagate() {
		mark := s.p.Mark()
		for _, path := range s.refuted {
			s.avoid(path)
		}
		if s.p.Mark() == mark {
			return true
		}
	}
	return false
}

// avoid repeats the denials of an old path, as far as its guesses hold now.
func (s *searcher) avoid(path []step) {
	for _, old := range path {
		if old.denied {
			s.p.Keep(old.v, ^old.bit)
		} else if s.p.Sets()[old.v] != old.bit {
			return
		}
	}
}
