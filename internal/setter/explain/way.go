package explain

import (
	"cmp"
	"slices"
	"strings"
)

// A way to the next value is found in two parts. This file goes forwards, in rounds:
// each round makes every deduction that it can, until some of them place a value.
// slice.go then goes backwards from each placement, and keeps what it rests on.

const (
	// maxWay is the most steps of a hint that still counts as short, and maxLines the most
	// lines, which are its steps and the links of their chains.
	maxWay   = 12
	maxLines = 30
	// laterRounds is how long the search goes on after it has a way, since a later
	// placement may rest on fewer steps.
	laterRounds = 2
	// placementsTried bounds the placements of one round that are traced back.
	placementsTried = 24
)

// ceilings are the difficulties up to which a round looks: first for what a player does
// every day, then for all patterns and chains, and last for plain contradictions.
var (
	gridCeilings   = []difficulty{40, 76, 99}
	letterCeilings = []difficulty{40, 59}
)

// A move is a deduction of the search.
type move struct {
	deduction
	rung  *rung
	round int
	// removed are the candidates that it took from its own cells.
	removed []mark
}

// A hintSearch searches from one position, to which it often returns.
type hintSearch struct {
	*solver
	start       []uint64
	startPlaced []bool
	// moves are those that place no value, by round, and the easiest first within it.
	moves []move
	best  []Step
}

func newHintSearch(s *solver) *hintSearch {
	return &hintSearch{solver: s, start: slices.Clone(s.candidates), startPlaced: slices.Clone(s.placed)}
}

// search returns the steps of the shortest way that it finds. If there is none, or time
// runs out first, it returns the easiest step, if that is short, and reports no placement.
func (w *hintSearch) search() (steps []Step, places bool, err error) {
	found, err := w.easiest(0, highest)
	if err != nil {
		return nil, false, err
	}
	first := found.shortest()
	steps = []Step{w.stepOf(found.rung, first)}
	if err := w.ctx.Err(); err != nil {
		return nil, false, err
	}
	if !isShort(steps) {
		steps = nil
	} else if w.placesValue(first) {
		return steps, true, nil
	}
	for round, last := 0, maxWay-1; round <= last && (w.best == nil || round+1 < len(w.best)); round++ {
		more, err := w.playRound(round)
		if err != nil && w.best == nil {
			return steps, false, err
		}
		if err != nil || !more {
			break
		}
		if w.best != nil {
			last = min(last, round+laterRounds)
		}
	}
	if w.best == nil {
		return steps, false, nil
	}
	return w.best, true, nil
}

func isShort(steps []Step) bool {
	lines := 0
	for _, step := range steps {
		lines += 1 + strings.Count(step.String(), "\n")
	}
	return lines <= maxLines
}

// placesValue reports whether the deduction gives the player a value to write.
func (l *layout) placesValue(d deduction) bool {
	return slices.ContainsFunc(d.place, func(m mark) bool { return !l.isHelper(m.cell) })
}

// playRound traces the round's placements back, and reports whether it removed anything.
func (w *hintSearch) playRound(round int) (more bool, err error) {
	ceilings := letterCeilings
	if w.grid {
		ceilings = gridCeilings
	}
	for _, ceiling := range ceilings {
		w.resetBoard(w.moves, nil)
		placing, removing, err := w.allMoves(round, ceiling)
		if err != nil {
			return false, err
		}
		for _, m := range placing[:min(len(placing), placementsTried)] {
			if steps := w.wayTo(m); steps != nil && (w.best == nil || effortOf(steps) < effortOf(w.best)) {
				w.best = steps
			}
		}
		if w.moves = append(w.moves, removing...); len(removing) > 0 || w.best != nil {
			return len(removing) > 0, w.ctx.Err()
		}
	}
	return false, nil
}

// effortOf is what it takes to read the steps. Among ways of one length, it favours
// the easier techniques and the shorter chains.
func effortOf(steps []Step) (effort float64) {
	const perStep = 10
	for _, step := range steps {
		effort += perStep + step.Rating + float64(len(step.Chain))
	}
	return effort
}

// allMoves returns the deductions of every technique up to the ceiling, easiest first.
func (w *hintSearch) allMoves(round int, ceiling difficulty) (placing, removing []move, err error) {
	for i := 0; i < len(w.ladder) && w.ladder[i].least <= ceiling; i++ {
		f := finder{solver: w.solver, rung: &w.ladder[i], floor: ceiling, ceiling: ceiling}
		if f.rung.find(&f); f.broken {
			return nil, nil, ErrNoSolution
		}
		for _, d := range f.best.deductions {
			if m := (move{d, f.rung, round, w.removedBy(d)}); w.placesValue(d) {
				placing = append(placing, m)
			} else if len(m.removed) > 0 {
				removing = append(removing, m)
			}
		}
	}
	easier := func(a, b move) int { return cmp.Or(cmp.Compare(a.difficulty, b.difficulty), a.length-b.length) }
	slices.SortStableFunc(placing, easier)
	slices.SortStableFunc(removing, easier)
	return placing, removing, w.ctx.Err()
}

// removedBy returns the candidates that a deduction takes from its own cells.
func (b *board) removedBy(d deduction) []mark {
	removed := slices.Clone(d.remove)
	for _, m := range d.place {
		if others := b.candidates[m.cell] &^ m.values; others != 0 {
			removed = append(removed, mark{m.cell, others})
		}
	}
	return removed
}

// resetBoard sets the board to the start, less what the moves removed and less the marks.
func (w *hintSearch) resetBoard(moves []move, marks []mark) {
	copy(w.candidates, w.start)
	copy(w.placed, w.startPlaced)
	clear(w.spent)
	for i := range moves {
		for _, m := range moves[i].removed {
			w.candidates[m.cell] &^= m.values
		}
	}
	for _, m := range marks {
		w.candidates[m.cell] &^= m.values
	}
}
