package lazy

import "github.com/clausal-sat/clausal/cnf"

// A Guide is a propagator that looks at the whole model, as the linear relaxation does. It runs
// before each decision, once all others are done, and may make that decision.
type Guide interface {
	Propagator
	// Decide proposes that x is at least a bound, which must still be open.
	Decide() (x Int, bound int, ok bool)
}

type guidance struct {
	guide     Guide
	guideRule int32
}

// AddGuide is Add for the one guide. That counts its own work, with Spend.
func (s *Store) AddGuide(g Guide, wakes []Int) {
	s.solver.WorkAlone()
	s.guidance = guidance{g, int32(len(s.rules))}
	s.add(rule{Propagator: g}, lastQueue, wakes)
}

// Spend counts work in cache lines, and reports whether the search may go on.
func (s *Store) Spend(ticks int) bool { return s.solver.Spend(ticks) }

// Level returns how many decisions are in force.
func (s *Store) Level() int { return len(s.levels) }

// RootMin returns the bound that x has with no decision.
func (s *Store) RootMin(x Int) int { return s.rootMin[x] }

// guided returns the guide's decision, or 0.
func (s *Store) guided() cnf.Lit {
	if s.guide != nil {
		if x, bound, ok := s.guide.Decide(); ok {
			return s.AtLeast(x, bound)
		}
	}
	return 0
}
