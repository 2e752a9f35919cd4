package render

import (
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// outsideSpot claims room outside the grid: the given place or, if that is
// taken, the next free one further out.
func (b *board) outsideSpot(at, outwards Point) Point {
	for b.take(at) > 0 {
		at = at.plus(outwards)
	}
	b.Bounds = b.Bounds.union(square(at, 1))
	return at
}

// outsideClue draws a number beside its row or column. Its frame tells its kind.
func (b *board) outsideClue(c sudoku.Clue) {
	at, side := centre(c.Cells[0]), float64(len(b.puzzle.Givens))
	nearest := Point{min(max(at[0], 0.5), side-0.5), min(max(at[1], 0.5), side-0.5)}
	at = b.outsideSpot(at, nearest.towards(at))
	switch c.Key {
	case "skyscraper":
		b.add(Marks, block("", square(at, 0.66)).edged(Ink, thin))
	case "x-sum":
		b.add(Marks, disc("", at, 0.37).edged(Ink, thin))
	}
	b.add(Marks, outsideNumber(c.Number, at))
}

func outsideNumber(n int, at Point) Shape {
	text := strconv.Itoa(n)
	return label(text, at, min(0.46, 0.54/digitsWidth(text, 1)))
}

// littleKiller draws a sum as a number and an arrow outside the grid, if its
// cells are a whole diagonal.
func (b *board) littleKiller(c sudoku.Clue) bool {
	if b.puzzle.Samurai {
		return false
	}
	cells := c.Cells
	if !b.wholeDiagonal(cells) {
		if cells = slices.SortedFunc(slices.Values(cells), readingOrder); !b.wholeDiagonal(cells) {
			return false
		}
	}
	first, last := centre(cells[0]), centre(cells[len(cells)-1])
	step := b.diagonalStep(cells)
	if b.spots[first.minus(step)] > 0 && b.spots[last.plus(step)] == 0 {
		first, step = last, step.times(-1)
	}
	at := b.outsideSpot(first.minus(step), step.times(-1))
	tail, tip := at.plus(step.times(0.22)), at.plus(step.times(0.42))
	b.add(Marks, outsideNumber(c.Number, at.minus(step.times(0.06))),
		line(Ink, thin, tail, tip), line(Ink, thin, arrowhead(tip, tail.towards(tip), 0.11)...))
	return true
}

// diagonalStep returns the step from the first cell to the second. A single
// cell gets the step that cuts across the nearest corner.
func (b *board) diagonalStep(cells []sudoku.Cell) Point {
	switch {
	case len(cells) > 1:
		return centre(cells[1]).minus(centre(cells[0]))
	case cells[0].Row == cells[0].Column:
		return Point{-1, 1}
	default:
		return Point{1, 1}
	}
}

// wholeDiagonal reports whether the cells run in order from edge to edge.
func (b *board) wholeDiagonal(cells []sudoku.Cell) bool {
	step, side := b.diagonalStep(cells), float64(b.puzzle.Size)
	if step[0]*step[0] != 1 || step[1]*step[1] != 1 {
		return false
	}
	at := centre(cells[0]).minus(step)
	outside := func() bool { return min(at[0], at[1]) < 0 || max(at[0], at[1]) > side }
	if !outside() {
		return false
	}
	for _, c := range cells {
		if at = at.plus(step); at != centre(c) {
			return false
		}
	}
	at = at.plus(step)
	return outside()
}
