package gridtext

import (
	"slices"
	"unicode/utf8"
)

// A Box is the shape of a grid's boxes.
type Box struct{ Rows, Columns int }

// drawnBox returns the boxes that the text draws around the cells of a square table, or
// the zero Box. Bars are enough, unless the rows are grouped in some other way. Wider
// spaces count only beside bands of rows that agree, since they may be there for the eye.
func (b *block) drawnBox(table [][]Cell) Box {
	side, walls := len(table), b.walls(table[0])
	start := func(c int) int { return table[0][c].At.Column }
	end := func(c int) int { return start(c) + utf8.RuneCountInString(table[0][c].Text) }

	height := period(side, func(r int) int { return table[r][0].At.Line - table[r-1][0].At.Line })
	width := period(side, func(c int) rune { return walls[c] })
	if width > 0 && (height == 0 || height*width == side) {
		return Box{side / width, width}
	}
	// Numbers may be aligned on the left, on the right or not at all.
	for _, distance := range []func(int) int{
		func(c int) int { return start(c) - start(c-1) },
		func(c int) int { return end(c) - end(c-1) },
		func(c int) int { return start(c) - end(c-1) },
	} {
		if height > 0 && height*period(side, distance) == side {
			return Box{height, side / height}
		}
	}
	return Box{}
}

// drawsRegions reports whether the bars wander from row to row, as those of a jigsaw do.
func (b *block) drawsRegions(table [][]Cell) bool {
	return varies(table, func(cells []Cell) string { return string(b.walls(cells)) })
}

// walls returns the bar between each cell of a row and the one before, or 0 where there is none.
func (b *block) walls(cells []Cell) []rune {
	row := b.rows[slices.IndexFunc(b.rows, func(r Row) bool { return r.Number >= cells[0].At.Line })]
	walls, next := make([]rune, len(cells)), 0
	for i, char := range []rune(row.Text) {
		for next < len(cells) && cells[next].At.Column <= i+1 {
			next++
		}
		if next > 0 && next < len(cells) && (isBar(char) || char == '!') {
			walls[next] = char
		}
	}
	return walls
}

// period returns the size of the equal groups that n things lie in, or 0 if there are none.
// A group starts wherever what stands before a thing differs from what parts the first two.
func period[T comparable](n int, before func(int) T) int {
	inside, size := before(1), 0
	for i := 2; i < n; i++ {
		isWall := before(i) != inside
		if size == 0 && isWall {
			size = i
		}
		if size > 0 && (n%size != 0 || isWall != (i%size == 0)) {
			return 0
		}
	}
	return size
}
