package render

import (
	"slices"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// ringRadius is that of a thermometer's bulb and of the circles on lines.
const ringRadius = 0.38

// lineClue draws a clue that runs through cells, and reports whether the
// drawing says all of it. Kinds of line differ in width as well as in colour,
// so that they can be told apart in black and white.
func (b *board) lineClue(c sudoku.Clue) bool {
	path := centres(c.Cells)
	if len(path) < 2 {
		return false
	}
	switch c.Key {
	case "thermo":
		b.add(Lines, line(Grey, 0.28, path...), disc(Grey, path[0], ringRadius))
	case "arrow":
		return b.arrow(c)
	case "between":
		ends := []Point{path[0], path[len(path)-1]}
		b.add(Lines, line(Faint, 0.04, path...))
		for _, end := range ends {
			b.add(Lines, disc(Shade, end, ringRadius).edged(Faint, 0.04))
		}
	case "renban":
		b.add(Lines, line(Purple, 0.32, path...))
	case "entropic":
		b.add(Lines, line(Orange, 0.25, path...))
	case "whisper":
		b.add(Lines, line(Green, 0.19, path...))
	case "palindrome":
		b.add(Lines, line(Grey, 0.13, path...))
	case "region-sum":
		b.add(Lines, line(Blue, 0.1, path...))
	default:
		return false
	}
	return touching(c.Cells)
}

func (b *board) arrow(c sudoku.Clue) bool {
	const width = 0.04
	size := max(c.Circle, 1)
	if size >= len(c.Cells) {
		return false
	}
	circle, shaft := c.Cells[:size], c.Cells[size:]
	// The shaft leaves from whichever cell of the circle is nearest to it.
	from := slices.MinFunc(circle, func(p, q sudoku.Cell) int {
		to := centre(shaft[0])
		return int(100 * (centre(p).minus(to).length() - centre(q).minus(to).length()))
	})
	shaft = append([]sudoku.Cell{from}, shaft...)
	path := centres(shaft)
	last := len(path) - 1
	step := path[last-1].towards(path[last])
	path[last] = path[last].plus(step.times(0.2))
	b.add(Lines, line(Faint, width, path...), line(Faint, width, arrowhead(path[last], step, 0.18)...))
	if size == 1 {
		b.add(Lines, disc(Paper, path[0], ringRadius).edged(Faint, width))
		return touching(shaft)
	}
	pill := centres(circle)
	b.add(Lines, line(Faint, 2*ringRadius+width, pill...), line(Paper, 2*ringRadius-width, pill...))
	return touching(shaft) && joined(circle) && slices.IsSortedFunc(circle, readingOrder)
}
