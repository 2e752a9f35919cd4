package gridtext

import (
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// FromLine reads a grid from all its cells in reading order.
func FromLine(cells []Cell, at source.Position, o Options) (Grid, error) {
	side := root(len(cells))
	switch {
	case len(cells) == samuraiCells && (o.Size == 0 || o.Size == 9):
		o.Samurai = true
		return decode(samuraiBoard(cells), o)
	case o.Samurai && side != samuraiSide:
		return Grid{}, at.Errorf("the line has %s, expected %d", english.Count(len(cells), "cell"), samuraiCells)
	case side == 27 && isPencilMarks(cells):
		return pencilMarks(cells), nil
	case len(cells) >= MaxCells:
		return Grid{}, at.Errorf("the line has more cells than the largest grid, which is %dx%d", MaxSize, MaxSize)
	case side == 0 || o.Size > 0 && side != o.Size && !o.Samurai:
		want := o.Size
		if want == 0 {
			want = likelySize(len(cells))
		}
		return Grid{}, at.Errorf("the line has %s, expected %d", english.Count(len(cells), "cell"), want*want)
	}
	return decode(square(cells, side), o)
}

func likelySize(cells int) int {
	for _, size := range []int{4, 6, 9, 12, 16, 25, 36, 49} {
		if 2*cells < 3*size*size {
			return size
		}
	}
	return MaxSize
}

// FromTable reads a grid from its rows, of which there is at least one.
func FromTable(table [][]Cell, at source.Position, o Options) (Grid, error) {
	side := len(table)
	if side < MinSize || side > MaxSize {
		return Grid{}, at.Errorf("a grid has %d to %d rows, not %d", MinSize, MaxSize, side)
	}
	if !slices.ContainsFunc(table, func(row []Cell) bool { return len(row) != len(table[0]) }) && len(table[0]) != side {
		return Grid{}, at.Errorf("the grid has %d rows of %s, and so is not square", side, english.Count(len(table[0]), "cell"))
	}
	for r, row := range table {
		if len(row) != side {
			if len(row) > 0 {
				at = row[0].At
			}
			return Grid{}, at.Errorf("row %d has %s, expected %d", r+1, english.Count(len(row), "cell"), side)
		}
	}
	return decode(table, o)
}

// samuraiBoard lays a samurai's own cells on its board.
func samuraiBoard(cells []Cell) [][]Cell {
	table := square(make([]Cell, samuraiSide*samuraiSide), samuraiSide)
	for r, row := range table {
		cells = fillRow(row, r, cells)
	}
	return table
}

func fillRow(row []Cell, r int, cells []Cell) (rest []Cell) {
	for c := range row {
		if !isGap(r, c) {
			row[c], cells = cells[0], cells[1:]
		}
	}
	return cells
}

// samuraiTable takes rows that list their own cells, or all 21 columns.
func samuraiTable(rows []Row) ([][]Cell, error) {
	table := square(make([]Cell, samuraiSide*samuraiSide), samuraiSide)
	for r, row := range rows[:min(len(rows), samuraiSide)] {
		if cells, ok := row.fit(samuraiSide); ok {
			table[r] = cells
		} else if cells, ok := row.fit(samuraiWidth(r)); ok {
			fillRow(table[r], r, cells)
		} else {
			return nil, row.wrongWidth(r, samuraiWidth(r))
		}
	}
	return table, wrongHeight(rows, samuraiSide)
}

// withoutMargin returns the grid inside a table that is wider than it, because
// of a column of row labels or of empty columns on one side.
func withoutMargin(rows []Row, size int) ([][]Cell, bool) {
	if len(rows) > MinSize && isSequence(rows[0].filled()) && len(rows[0].filled()) == len(rows)-1 {
		rows = rows[1:]
	}
	side, width := len(rows), len(rows[0].cells)
	if side < MinSize || width <= side || size > 0 && size != side ||
		slices.ContainsFunc(rows, func(r Row) bool { return len(r.cells) != width }) {
		return nil, false
	}
	column := func(c int) []Cell {
		cells := make([]Cell, side)
		for r := range rows {
			cells[r] = rows[r].cells[c]
		}
		return cells
	}
	left, right := 0, width
	for left < right && allEmpty(column(left)) {
		left++
	}
	for left < right && allEmpty(column(right-1)) {
		right--
	}
	switch {
	case width == side+1 && left == 0 && isSequence(column(0)):
		left = 1
	case right-left > side || right-left < side && left > 0 && right < width:
		return nil, false
	case right == width:
		left = width - side
	}
	table := make([][]Cell, side)
	for r := range rows {
		table[r] = rows[r].cells[left : left+side]
	}
	return table, true
}

// isSequence reports whether the cells count up from 0, 1 or A, as the labels
// of rows and columns do.
func isSequence(cells []Cell) bool {
	for _, label := range []func(i int) string{
		strconv.Itoa,
		func(i int) string { return strconv.Itoa(i + 1) },
		func(i int) string { return string(rune('A' + i)) },
		func(i int) string { return string(rune('a' + i)) },
	} {
		matched := 0
		for matched < len(cells) && cells[matched].Text == label(matched) {
			matched++
		}
		if matched == len(cells) && matched >= MinSize {
			return true
		}
	}
	return false
}
