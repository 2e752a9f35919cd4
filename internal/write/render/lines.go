package render

import (
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A pen is the colour and width of a kind of line. Kinds differ in width as well as
// in colour, so that they can be told apart in black and white, and so that the
// narrower of two shows on top of the other.
type pen struct {
	colour Role
	width  float64
}

const fine = 0.04

var pens = map[string]pen{
	"renban":       {Purple, 0.32},
	"thermo":       {Grey, 0.28},
	"entropic":     {Orange, 0.25},
	"nabner":       {Yellow, 0.22},
	"whisper":      {Green, 0.19},
	"modular":      {Teal, 0.16},
	"palindrome":   {Grey, 0.13},
	"region-sum":   {Blue, 0.1},
	"zipper":       {Violet, 0.08},
	"lockout":      {Answer, 0.05},
	"between":      {Faint, fine},
	"double-arrow": {Faint, fine},
	"arrow":        {Faint, fine},
}

// lineClue draws a clue that runs through cells, and reports whether the
// drawing says all of it.
func (b *board) lineClue(c sudoku.Clue) bool {
	path, p := centres(c.Cells), pens[c.Key]
	if len(path) < 2 || p.width == 0 {
		return false
	}
	if c.Key == "arrow" {
		return b.arrow(c)
	}
	alone := b.stroke(c.Key, path)
	first, last := path[0], path[len(path)-1]
	switch c.Key {
	case "thermo":
		b.add(Lines, disc(Grey, first, b.ring(c.Key, first)))
	case "zipper":
		b.add(Lines, disc(Violet, path[len(path)/2].plus(path[(len(path)-1)/2]).times(0.5), 0.13))
	case "between", "double-arrow", "lockout":
		b.lineEnd(c.Key, first, path[1])
		b.lineEnd(c.Key, last, path[len(path)-2])
	}
	if c.Number > 0 {
		b.numberOnLine(c.Number, p.colour, first.plus(path[1]).times(0.5))
	}
	return alone && touching(c.Cells)
}

// lineEnd draws the mark at one end of a line, whose next cell is given.
func (b *board) lineEnd(key string, end, next Point) {
	radius := b.ring(key, end)
	switch key {
	case "between":
		b.add(Lines, disc(Shade, end, radius).edged(Faint, fine))
	case "lockout":
		reach := radius + 0.08
		corners := []Point{end.plus(Point{reach, 0}), end.plus(Point{0, reach}), end.plus(Point{-reach, 0}), end.plus(Point{0, -reach})}
		b.add(Lines, Shape{Kind: Polygon, Points: corners, Fill: BlueShade}.edged(Answer, fine))
	case "double-arrow":
		inwards := next.towards(end)
		b.add(Lines, disc(Paper, end, radius).edged(Faint, fine), line(Faint, fine, arrowhead(end.minus(inwards.times(radius)), inwards, 0.18)...))
	}
}

// numberOnLine draws a square tag, since a round one would look like a dot.
func (b *board) numberOnLine(n int, colour Role, at Point) {
	at = at.plus(Point{0.2, 0.2}.times(float64(b.take(at))))
	text := strconv.Itoa(n)
	b.add(Marks, block(Paper, square(at, 0.27)).edged(colour, fine), label(text, at, min(0.21, 0.22/digitsWidth(text, 1))))
}

func (b *board) arrow(c sudoku.Clue) bool {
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
	alone := b.stroke(c.Key, path)
	tip := path[last].plus(step.times(0.2))
	b.add(Lines, line(Faint, fine, path[last], tip), line(Faint, fine, arrowhead(tip, step, 0.18)...))
	pill, radius := centres(circle), ringRadius
	for _, at := range pill {
		radius = min(radius, b.ring(c.Key, at))
	}
	if size == 1 {
		b.add(Lines, disc(Paper, path[0], radius).edged(Faint, fine))
		return alone && touching(shaft)
	}
	b.add(Lines, line(Faint, 2*radius+fine, pill...), line(Paper, 2*radius-fine, pill...))
	return alone && touching(shaft) && joined(circle) && slices.IsSortedFunc(circle, readingOrder)
}

// countingCircles draws the first set of circles. A second would look like part of it.
func (b *board) countingCircles(c sudoku.Clue) bool {
	if b.hasCircles {
		return false
	}
	b.hasCircles = true
	for _, at := range centres(c.Cells) {
		circle := disc("", at, b.ring(c.Key, at)).edged(Ink, thin)
		circle.Dash = 0.1
		b.add(Lines, circle)
	}
	return true
}
