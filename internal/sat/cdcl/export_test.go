package cdcl

// hurry makes a new solver do its periodic tasks hundreds of times as often, so that small
// formulas meet every technique.
func (s *Solver) hurry() { s.haste = 8 }
