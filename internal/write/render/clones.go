package render

import (
	"slices"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A clone is a shape and its copy, which holds the same values in the same places.
// The puzzle file states it as a two-cell palindrome for each cell of the shape.
type clone struct{ shape, copied []sudoku.Cell }

// drawClones draws the two-cell palindromes as clones, and returns the other clues.
// A lone pair that touches stays a line.
func (b *board) drawClones(clues []sudoku.Clue) (rest []sudoku.Clue) {
	var clones []clone
	for _, c := range clues {
		if c.Key != "palindrome" || len(c.Cells) != 2 || c.Cells[0] == c.Cells[1] {
			rest = append(rest, c)
			continue
		}
		pair := slices.SortedFunc(slices.Values(c.Cells), readingOrder)
		clones = merged(clones, clone{pair[:1:1], pair[1:]})
	}
	drawn := 0
	for _, c := range clones {
		if pair := slices.Concat(c.shape, c.copied); len(pair) == 2 && touching(pair) {
			rest = append(rest, sudoku.Clue{Key: "palindrome", Cells: pair})
			continue
		}
		b.note("Blue shapes with the same letter are clones: they hold the same values in the same places.")
		b.cloneShape(c.shape, letters(drawn))
		b.cloneShape(c.copied, letters(drawn))
		drawn++
	}
	return rest
}

// merged adds a clone to the list, as one with all that it extends: those whose
// shape lies beside its own, and whose copy is as far away.
func merged(clones []clone, added clone) []clone {
	shift := func(c clone) Point { return centre(c.copied[0]).minus(centre(c.shape[0])) }
	cell := added.shape[0]
	beside := func(other sudoku.Cell) bool { return centre(other).minus(centre(cell)).length() <= 1 }
	clones = slices.DeleteFunc(clones, func(c clone) bool {
		extends := shift(c) == shift(added) && slices.ContainsFunc(c.shape, beside)
		if extends {
			added = clone{append(c.shape, added.shape...), append(c.copied, added.copied...)}
		}
		return extends
	})
	return append(clones, added)
}

func (b *board) cloneShape(cells []sudoku.Cell, name string) {
	first := centre(slices.MinFunc(cells, readingOrder))
	corner := first.plus(Point{0.3, -0.29})
	before := float64(b.take(corner))
	for _, c := range cells {
		b.add(Shading, block(BlueShade, square(centre(c), 1)))
	}
	b.enclose(Lines, cells, 0.07, Shape{Stroke: Answer, Width: thin})
	letter := label(name, corner.plus(Point{0, 0.2 * before}), 0.2)
	letter.Fill, letter.Bold = Answer, true
	b.add(Marks, letter)
}

// letters counts A to Z, then AA, AB and so on.
func letters(n int) string {
	last := string(rune('A' + n%26))
	if n < 26 {
		return last
	}
	return letters(n/26-1) + last
}
