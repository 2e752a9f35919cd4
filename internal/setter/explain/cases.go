package explain

import (
	"math"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// An outcome is how a search of the cases ended.
type outcome int

const (
	refuted   outcome = iota // every case breaks the puzzle
	completed                // one case fills the board
	abandoned                // the budget ran out
)

const unlimited = math.MaxInt

// caseAnalysis refutes a candidate by splitting into cases, as deep as it must.
// It cannot know which candidate is false, so it gives each value of the most
// constrained cell the same budget, and raises that until one of them fails.
func caseAnalysis(f *finder) {
	if !f.explaining {
		// A rating needs no proof: that one exists is enough.
		f.add(0, deduction{remove: f.allCandidates()})
		return
	}
	t := f.startTrial()
	t.tracing, t.ignored = true, 0
	for budget := max(16, f.budget); !f.interrupted(); {
		cell := t.branchCell(func(cell int) bool { return t.live[cell]&^f.possible[cell] != 0 })
		if cell == none {
			return
		}
		enough := true
		for value := range bitset.Each(t.live[cell] &^ f.possible[cell]) {
			m, left := mark{cell, value}, budget
			t.pending = append(t.pending, event{mark: m, cause: supposed})
			switch t.search(&left) {
			case refuted:
				f.budget = 2 * (budget - left)
				f.addRefutation(0, m)
				return
			case completed:
				for cell, live := range t.live {
					f.possible[cell] |= live
				}
			case abandoned:
				enough = false
			}
			t.undo(0)
		}
		if !enough {
			budget *= 8
		}
	}
}

// search applies what is pending, then disproves one candidate after another
// until the position itself fails. When it returns refuted, the trail ends in
// that failure.
func (t *trial) search(budget *int) outcome {
	for {
		if _, failed := t.propagate(); failed {
			for _, cell := range t.cellsBehind(t.failure) {
				t.weights[cell]++
			}
			return refuted
		}
		cell := t.branchCell(func(int) bool { return true })
		if cell == none {
			return completed
		}
		if *budget--; *budget < 0 || t.interrupted() {
			return abandoned
		}
		start, m := len(t.trail), mark{cell, t.live[cell] & -t.live[cell]}
		t.pending = append(t.pending, event{mark: m, cause: supposed})
		if result := t.search(budget); result != refuted {
			return result
		}
		e := event{mark: m, cause: disproved}
		if t.tracing {
			e.proof = t.prove(start)
		}
		t.undo(start)
		t.pending = append(t.pending, e)
	}
}

// branchCell picks among the eligible undecided cells: the first that the model
// advises, or else one with few candidates that has often been in trouble.
func (t *trial) branchCell(eligible func(cell int) bool) int {
	for _, v := range t.model.SplitOrder() {
		if !bitset.Single(t.live[v]) && eligible(int(v)) {
			return int(v)
		}
	}
	best, least := none, math.Inf(1)
	for cell, live := range t.live {
		if score := float64(bitset.Size(live)) / (t.weights[cell] + 1); !bitset.Single(live) && score < least && eligible(cell) {
			best, least = cell, score
		}
	}
	return best
}
