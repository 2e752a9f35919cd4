package render

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// This file keeps marks visible where they overlap. Wide marks are painted before
// narrow ones, round marks in one cell nest, and a line on top of another has a rim.

// ringRadius is that of a thermometer's bulb and of the circles on lines.
const ringRadius = 0.38

// paintingOrder returns the clues with the widest marks first. Those that are no
// lines keep their order.
func paintingOrder(clues []sudoku.Clue) []sudoku.Clue {
	width := func(c sudoku.Clue) float64 {
		if c.Key == "counting-circles" {
			return 0
		}
		return cmp.Or(pens[c.Key].width, 1)
	}
	return slices.SortedStableFunc(slices.Values(clues), func(c, d sudoku.Clue) int { return cmp.Compare(width(d), width(c)) })
}

// crowdedCells returns the centres of the cells that a line or a circle touches.
func crowdedCells(clues []sudoku.Clue) map[Point]bool {
	crowded := map[Point]bool{}
	for _, c := range clues {
		if _, isLine := pens[c.Key]; isLine || c.Key == "counting-circles" {
			for _, cell := range c.Cells {
				crowded[centre(cell)] = true
			}
		}
	}
	return crowded
}

// ring claims a cell for a round mark, and returns its radius, which is smaller for
// each other kind of mark that is there already. Marks of one kind coincide, as the
// circle of two arrows does.
func (b *board) ring(key string, at Point) float64 {
	if !slices.Contains(b.rings[at], key) {
		b.rings[at] = append(b.rings[at], key)
	}
	return max(ringRadius-0.07*float64(slices.Index(b.rings[at], key)), 0.17)
}

// parityMark draws a square or a disc. Under another mark, which may be just as grey,
// it is larger and paler, and has an edge.
func (b *board) parityMark(key string, at Point) {
	mark := disc(Grey, at, 0.39)
	if key == "even" {
		mark = block(Grey, square(at, 0.74))
	}
	if b.crowded[at] {
		if mark = disc(Shade, at, 0.44); key == "even" {
			mark = block(Shade, square(at, 0.84))
		}
		mark = mark.edged(Faint, hairline)
		b.ring("parity", at)
	}
	b.add(Lines, mark)
}

// A segment is the part of a line between two cells.
type segment [2]Point

// stroke draws a line with its kind's pen. It reports false if it hides a part of
// another kind of line, which is then as narrow as itself.
func (b *board) stroke(key string, path []Point) (alone bool) {
	p, alone := pens[key], true
	for i := 1; i < len(path); i++ {
		s := segment{path[i-1], path[i]}
		if below, taken := b.segments[s]; taken && below != key {
			b.add(Lines, line(Paper, p.width+min(0.05, (pens[below].width-p.width)/3), s[:]...))
			alone = alone && pens[below].width > p.width
		}
		b.segments[s], b.segments[segment{s[1], s[0]}] = key, key
	}
	b.add(Lines, line(p.colour, p.width, path...))
	return alone
}
