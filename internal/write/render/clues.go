package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// clue draws a clue. Where no usual mark says all of it, as
// for a dot between cells that do not touch, the notes spell it out.
func (b *board) clue(c sudoku.Clue) {
	if c.Key == "require" {
		b.noteFormula("Rule: ", c.Text)
	} else if len(c.Cells) == 0 || !b.mark(c) {
		b.note("Also: " + c.String() + ".")
	}
}

// mark draws a clue, and reports whether the drawing says all of it.
func (b *board) mark(c sudoku.Clue) bool {
	switch c.Key {
	case "cage":
		return b.cage(c.Cells, sumText(c))
	case "sum":
		return b.littleKiller(c) || b.cage(c.Cells, "Σ"+sumText(c))
	case "distinct":
		return b.extraRegion(c.Cells)
	case "even", "odd", "column-indexer", "row-indexer":
		for _, cell := range c.Cells {
			b.cellMark(c.Key, centre(cell))
		}
	case "candidates":
		b.candidates(c)
	case "white-dot", "black-dot", "x", "v", "less":
		return b.borderMark(c)
	case "counting-circles":
		return b.countingCircles(c)
	case "quad":
		return b.quad(c)
	case "sandwich", "skyscraper", "x-sum":
		b.outsideClue(c)
	default:
		return b.lineClue(c)
	}
	return true
}

func sumText(c sudoku.Clue) string {
	if c.Number == sudoku.NoSum {
		return ""
	}
	return strconv.Itoa(c.Number)
}

func (b *board) cage(cells []sudoku.Cell, sum string) bool {
	depth := 0
	for _, c := range cells {
		depth = max(depth, b.cages[c])
	}
	for _, c := range cells {
		b.cages[c] = depth + 1
	}
	const deepest = 3
	inset := 0.11 + 0.06*float64(min(depth, deepest))
	b.enclose(Lines, cells, inset, Shape{Stroke: Ink, Width: 0.016, Dash: 0.055})
	if sum != "" {
		b.cornerSum(slices.MinFunc(cells, readingOrder), sum)
	}
	return depth == 0 && joined(cells)
}

// cornerSum writes a sum in a cell's top left corner, over the cage's dashes.
func (b *board) cornerSum(c sudoku.Cell, sum string) {
	const size = 0.25
	at := centre(c).plus(Point{b.corners[c] - 0.435, -0.435})
	width := digitsWidth(sum, size) + 0.04
	b.corners[c] += width + 0.05
	text := label(sum, at.plus(Point{width / 2, 0.11}), size)
	b.add(Marks, block(Paper, Rect{at[0], at[1], width, 0.24}), text)
}

// digitsWidth is the width of a number in any of the usual fonts.
func digitsWidth(number string, size float64) float64 {
	return 0.56 * size * float64(len([]rune(number)))
}

func (b *board) extraRegion(cells []sudoku.Cell) bool {
	for _, c := range cells {
		b.add(Shading, block(Shade, square(centre(c), 1)))
	}
	b.enclose(Lines, cells, 0.06, Shape{Stroke: Faint, Width: hairline})
	return joined(cells)
}

func (b *board) cellMark(key string, at Point) {
	switch key {
	case "even", "odd":
		b.parityMark(key, at)
	case "column-indexer":
		b.add(Shading, block(RedShade, square(at, 1)))
	case "row-indexer":
		// Above the other tints and smaller, so that a cell can show two.
		b.add(Lines, block(BlueShade, square(at, 0.84)))
	}
}

func (b *board) candidates(c sudoku.Clue) {
	text := b.valueList(c.Values)
	at := centre(c.Cells[0])
	at[1] += 0.36 - 0.2*float64(b.take(at))
	list := label(text, at, min(0.2, 0.85/digitsWidth(text, 1)))
	list.Fill = Faint
	b.add(Marks, list)
}

// valueList runs digits together, and puts spaces between larger values.
func (b *board) valueList(values []int) string {
	words := lists.Map(values, strconv.Itoa)
	if b.puzzle.Size > 9 {
		return strings.Join(words, " ")
	}
	return strings.Join(words, "")
}

// take claims a spot, and returns how many marks have claimed it before.
func (b *board) take(spot Point) int {
	b.spots[spot]++
	return b.spots[spot] - 1
}

// borderMark draws a mark on the border between two cells.
func (b *board) borderMark(c sudoku.Clue) bool {
	if len(c.Cells) != 2 || !aroundOnePoint(c.Cells) {
		return false
	}
	at, toFirst := middle(c.Cells), centre(c.Cells[1]).towards(centre(c.Cells[0]))
	shifts := []float64{0, 0.3, -0.3}
	before := b.take(at)
	if before >= len(shifts) {
		return false
	}
	at = at.plus(Point{toFirst[1] * toFirst[1], toFirst[0] * toFirst[0]}.times(shifts[before]))
	switch c.Key {
	case "white-dot":
		b.dot(at, c.Number, White, Black)
	case "black-dot":
		b.dot(at, c.Number, Black, White)
	case "less":
		b.add(Marks, disc(Paper, at, 0.15), line(Ink, 0.035, arrowhead(at.plus(toFirst.times(0.075)), toFirst, 0.15)...))
	default:
		letter := label(strings.ToUpper(c.Key), at, 0.32)
		letter.Bold = true
		b.add(Marks, disc(Paper, at, 0.16), letter)
	}
	return true
}

// dot is larger if it has a number to hold.
func (b *board) dot(at Point, number int, fill, ink Role) {
	if number == 0 {
		b.add(Marks, disc(fill, at, 0.115).edged(Ink, thin))
		return
	}
	text := strconv.Itoa(number)
	figure := label(text, at, min(0.21, 0.22/digitsWidth(text, 1)))
	figure.Fill, figure.Bold = ink, true
	b.add(Marks, disc(fill, at, 0.145).edged(Ink, thin), figure)
}

func (b *board) quad(c sudoku.Clue) bool {
	at := middle(c.Cells)
	if len(c.Cells) != 4 || !aroundOnePoint(c.Cells) || b.take(at) > 0 {
		return false
	}
	b.add(Marks, disc(Paper, at, 0.26).edged(Ink, thin))
	size := 0.21
	if b.puzzle.Size > 9 {
		size = 0.15
	}
	if len(c.Values) <= 2 {
		b.add(Marks, label(b.valueList(c.Values), at, size))
	} else {
		b.add(Marks,
			label(b.valueList(c.Values[:2]), at.plus(Point{0, -0.095}), size),
			label(b.valueList(c.Values[2:]), at.plus(Point{0, 0.095}), size))
	}
	return true
}
