package relax

import (
	"cmp"
	"slices"
)

// A cut is a row that whole numbers satisfy, and the optimum does not. This file adds them at the
// root, in rounds, for as long as they raise the bound.

const (
	// A cut must be at least this far from the optimum.
	minDepth = 0.02
	// Long cuts make every later pivot dear.
	maxCutTerms = 50
	// A round takes the deepest cuts, but none whose angle with an earlier one has a greater cosine.
	maxCutsInRound = 200
	maxCosine      = 0.7
	// The rounds end when the latest few have gained less than a share of the objective.
	maxRounds     = 40
	roundsInStall = 5
	minGain       = 0.002
)

type cutter struct {
	// objectives has the program's before each round.
	objectives []float64
}

// wantsCuts reports whether another round is due, after so many with the same bounds.
func (r *Relaxation) wantsCuts(roundsHere int) bool {
	if r.store.Level() > 0 {
		return r.isDiving && roundsHere == 0
	}
	objective, rounds := r.program.Objective()+r.offset, len(r.objectives)
	if rounds >= maxRounds ||
		rounds >= roundsInStall && objective-r.objectives[rounds-roundsInStall] < minGain*max(1, objective, -objective) {
		return false
	}
	r.objectives = append(r.objectives, objective)
	return true
}

// addCuts reports whether it has added any.
func (r *Relaxation) addCuts() bool {
	type cut struct {
		*row
		depth float64
	}
	var cuts []cut
	r.zeroHalfCuts(func(row *row) {
		if depth := r.distance(row); depth >= minDepth && 0 < len(row.terms) && len(row.terms) <= maxCutTerms {
			cuts = append(cuts, cut{row, depth})
		}
	})
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Compare(b.depth, a.depth) })
	first, direction := len(r.active), make([]float64, len(r.columns))
	for _, c := range cuts {
		length := c.length()
		for _, t := range c.terms {
			direction[t.column] = float64(t.weight) / length
		}
		isAlike := func(other *row) bool { return other.sumAt(direction) > maxCosine*other.length() }
		if taken := r.active[first:]; len(taken) < maxCutsInRound && !slices.ContainsFunc(taken, isAlike) {
			r.activate(c.row)
		}
		for _, t := range c.terms {
			direction[t.column] = 0
		}
	}
	return len(r.active) > first
}
