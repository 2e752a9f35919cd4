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
func drawnBox(table [][]Cell, walls [][]byte) Box {
	side := len(table)
	usual, _ := commonest(walls, func(row []byte) string { return string(row) })
	start := func(c int) int { return table[0][c].At.Column }
	end := func(c int) int { return start(c) + utf8.RuneCountInString(table[0][c].Text) }

	height, width := bandHeight(table), boxWidth(usual)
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

func bandHeight(table [][]Cell) int {
	return period(len(table), func(r int) int { return table[r][0].At.Line - table[r-1][0].At.Line })
}

// boxWidth takes any bar for a wall that differs from the one between the first two cells.
func boxWidth(walls []byte) int {
	return period(len(walls), func(c int) int {
		if walls[c] == 0 || walls[c] == walls[1] {
			return 0
		}
		return 1
	})
}

// drawsRegions reports whether the bars are those of a jigsaw, and not those of boxes with a few
// slips. They are if they wander from row to row, or if regions of the right size fit between them.
func drawsRegions(table [][]Cell, walls [][]byte) bool {
	// A row with no bars may be a region, but only lines around it can say so.
	side := len(table)
	isBanded := bandHeight(table) > 0 || table[side-1][0].At.Line-table[0][0].At.Line < side
	barred := slices.DeleteFunc(slices.Clone(walls), func(row []byte) bool { return isBanded && slices.Max(row) == 0 })
	if len(barred) == 0 || !slices.ContainsFunc(barred, func(row []byte) bool { return !slices.Equal(row, barred[0]) }) &&
		(boxWidth(barred[0]) > 0 || len(slices.Compact(slices.Clone(barred[0][1:]))) == 1) {
		return false
	}
	return varies(walls, func(row []byte) string { return string(row) }) || holdsRegions(walls)
}

var barWeights = map[rune]byte{'!': 1, '¦': 1, '┆': 1, '┊': 1, '╎': 1, '|': 2, '│': 2, '┇': 3, '┋': 3, '╏': 3, '┃': 4, '║': 4}

// walls returns how heavy the bars are between each cell of a row and the one before.
func (b *block) walls(cells []Cell) []byte {
	row := b.rows[slices.IndexFunc(b.rows, func(r Row) bool { return r.Number >= cells[0].At.Line })]
	walls, next := make([]byte, len(cells)), 0
	for i, char := range []rune(row.Text) {
		for next < len(cells) && cells[next].At.Column <= i+1 {
			next++
		}
		if next > 0 && next < len(cells) {
			walls[next] += barWeights[char]
		}
	}
	return walls
}

// period returns the size of the equal groups that n things lie in, or 0 if there are none.
// A group starts wherever what stands before a thing is more than what parts the first two.
func period(n int, before func(int) int) int {
	inside, size := before(1), 0
	for i := 2; i < n; i++ {
		isWall := before(i) > inside
		if size == 0 && isWall {
			size = i
		}
		if before(i) < inside || size > 0 && (n%size != 0 || isWall != (i%size == 0)) {
			return 0
		}
	}
	return size
}
