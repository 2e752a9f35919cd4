package explain

import "github.com/clausal-sat/clausal/internal/compile/bitset"

// maxNestedCandidates is the most pencil marks for which nested contradictions
// are sought. The search takes their square, and case analysis does without it.
const maxNestedCandidates = 330

// maxWaves bounds how often a nested contradiction may clear out the plain
// contradictions that follow from its supposition.
const maxWaves = 6

// nestedContradictions finds the candidates that break the puzzle once plain
// contradictions count as forced moves.
func nestedContradictions(f *finder) {
	if f.refutable = f.stillOpen(f.refutable); len(f.refutable) > 0 {
		f.addNested(f.refutable)
	}
	if all := f.suppositions(); f.best.rung != f.rung && len(all) <= maxNestedCandidates {
		f.addNested(all)
	}
	if f.explaining && f.best.rung == f.rung {
		f.refutable = nil
		for _, d := range f.best.deductions {
			f.refutable = append(f.refutable, d.remove...)
		}
	}
}

func (f *finder) addNested(candidates []mark) {
	t := f.startTrial()
	t.tracing = f.explaining
	// Most of the time goes to candidates that are never refuted, so try few waves first.
	for limit := 1; limit <= maxWaves && f.wants(wavesExtra(limit)); limit++ {
		if wavesExtra(limit+1)+f.rung.least <= f.floor && limit < maxWaves {
			continue // the next limit is just as easy, and finds more
		}
		for _, m := range candidates {
			if f.interrupted() {
				return
			}
			if t.refuteInWaves(m, limit) {
				f.addRefutation(wavesExtra(limit), m)
			}
			t.undo(0)
		}
	}
}

func wavesExtra(waves int) difficulty { return difficulty(waves-1) * 2 }

// refuteInWaves supposes a candidate. Each wave then removes together all the
// candidates that lead to a plain contradiction.
func (t *trial) refuteInWaves(m mark, limit int) bool {
	_, failed := t.suppose(m)
	for wave := 0; !failed && wave < limit; wave++ {
		var removals []event
		start := len(t.trail)
		for _, inner := range t.pivots() {
			if _, failed := t.suppose(inner); failed {
				e := event{mark: inner, cause: disproved}
				if t.tracing {
					e.proof = t.prove(start)
				}
				removals = append(removals, e)
			}
			t.undo(start)
		}
		if len(removals) == 0 {
			return false
		}
		t.pending = append(t.pending, removals...)
		_, failed = t.propagate()
	}
	return failed
}

// pivots returns the candidates whose removal forces a placement.
func (t *trial) pivots() []mark {
	values := make([]uint64, len(t.live))
	for _, house := range t.houses {
		var once, twice, thrice uint64
		for _, cell := range house.cells {
			thrice |= twice & t.live[cell]
			twice |= once & t.live[cell]
			once |= t.live[cell]
		}
		for _, cell := range house.cells {
			values[cell] |= t.live[cell] & twice &^ thrice
		}
	}
	var pivots []mark
	for cell, live := range t.live {
		if bitset.Size(live) == 2 && t.supposable(cell) {
			values[cell] = live
		}
		for value := range bitset.Each(values[cell]) {
			pivots = append(pivots, mark{cell, value})
		}
	}
	return pivots
}
