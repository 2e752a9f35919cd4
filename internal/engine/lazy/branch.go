package lazy

import "github.com/clausal-sat/clausal/cnf"

// This file makes the literals that fix an integer, once the solver has no literal left to
// decide. It tries the least value, which in a schedule is the earliest start. If that has
// just failed, it tries ever wider ranges from there, so that a long way up takes few literals.

// A brancher is the state of that.
type brancher struct {
	// firstOpen is an Int before which all are fixed.
	firstOpen Int
	// tried is the integer of the latest new decision, which was that it is below triedBelow.
	tried             Int
	triedBelow, width int
	// solution has the value of each Int in the latest solution.
	solution []int
}

func (s *Store) decide(complete bool) cnf.Lit {
	if !complete {
		if lit := s.guided(); lit != 0 {
			return lit
		}
		return s.ordered()
	}
	for ; int(s.firstOpen) < len(s.min); s.firstOpen += 2 {
		if x := s.firstOpen; !s.IsFixed(x) {
			return s.lowRange(x)
		}
	}
	if !s.solversTurn {
		s.fruitless = 0
	}
	s.solution = append(s.solution[:0], s.min...)
	return 0
}

// lowRange returns a literal that keeps x to some of its least values.
func (s *Store) lowRange(x Int) cnf.Lit {
	least, span := s.Min(x), s.Max(x)-s.Min(x)
	switch {
	case x != s.tried:
		s.width = 1
	case least >= s.triedBelow:
		s.width = min(2*s.width, (span+1)/2)
	default:
		s.width = max(1, min(s.width, span)/2)
	}
	s.tried, s.triedBelow = x, least+s.width
	return -s.AtLeast(x, s.triedBelow)
}

// Value returns what x is in the latest solution.
func (s *Store) Value(x Int) int { return s.solution[x] }
