package lookahead

import (
	"cmp"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
)

// This file has the heuristics. They decide how good the cubes are, and never whether they are right.

const (
	// maxCandidates is how many variables are looked at for one branch.
	maxCandidates = 100
	// assignedWeight is the gain from one assigned variable, where a new clause of two literals is 1.
	assignedWeight = 0.1
)

// weight says how much an open clause constrains. Each further literal leaves a third.
func (n count) weight() float64 { return weights[min(int(n.left), len(weights)-1)] }

var weights = func() (byLength [24]float64) {
	for length := range byLength {
		byLength[length] = math.Pow(3, float64(2-length))
	}
	return byLength
}()

// candidates returns the open variables that the short clauses have most, with either sign.
func (s *state) candidates() (lits []cnf.Lit) {
	clear(s.pressure)
	for c, n := range s.counts {
		if n.satisfying == 0 {
			for _, lit := range s.formula.Clause(c) {
				s.pressure[lists.Slot(lit)] += n.weight()
			}
		}
	}
	const least = 1e-3 // so that variables with only one sign are ranked too
	rank := func(lit cnf.Lit) float64 {
		return (s.pressure[lists.Slot(lit)] + least) * (s.pressure[lists.Slot(-lit)] + least)
	}
	keepBest := func() {
		slices.SortFunc(lits, func(a, b cnf.Lit) int { return cmp.Or(cmp.Compare(rank(b), rank(a)), cmp.Compare(a, b)) })
		lits = lits[:min(len(lits), maxCandidates)]
	}
	toBeat := rank(0) // that of a variable in no clause
	for lit := cnf.Lit(1); int(lit) <= s.formula.NumVars(); lit++ {
		if s.value(lit) != 0 || rank(lit) <= toBeat {
			continue
		}
		if lits = append(lits, lit); len(lits) == 2*maxCandidates { // sorting them all would take most of the time
			keepBest()
			toBeat = rank(lits[len(lits)-1])
		}
	}
	keepBest()
	return lits
}

// look returns how much simpler the literal would make the formula, or false if it leads to a conflict.
func (s *state) look(lit cnf.Lit) (gain float64, ok bool) {
	before := len(s.trail)
	defer s.undo(before)
	if !s.assign(lit) {
		return 0, false
	}
	for _, assigned := range s.trail[before:] {
		gain += assignedWeight
		for _, c := range s.occurrences[lists.Slot(-assigned)] {
			if n := s.counts[c]; n.satisfying == 0 {
				gain += n.weight()
			}
		}
	}
	return gain, true
}
