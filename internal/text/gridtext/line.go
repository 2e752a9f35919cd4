package gridtext

import (
	"slices"
	"strconv"
	"strings"
)

// Grid consumes the grid that starts at the next row, which must exist. After
// an error, a *source.Error or ErrNoGrid, the scanner stands past that grid.
func (s *Scanner) Grid(o Options) (Grid, error) {
	if !s.isOneLine(o) {
		return s.rows(o)
	}
	row, _ := s.Next()
	s.list.line = row.Number
	if root(row.Width()) > 0 {
		s.list.cells = row.Width()
	}
	if row.plain && o.Symbols == nil && !o.Samurai && (o.Size == 0 || o.Size == 9) && !isZeroBased(row.Text[:81]) {
		return plainGrid(row.Text), nil
	}
	if row.plain {
		row.cells = characters([]Cell{{row.Text[:81], row.At(0)}})
	}
	cells := row.cells
	if root(len(cells)) == 0 {
		cells, _ = row.fit(row.Width())
	}
	if n := len(cells); root(n) == 0 && n > MaxSize && n < MaxCells && n != samuraiCells && !row.packed {
		return Grid{}, row.Start().Errorf("the line has %d cells: no whole grid has as many, and a row has at most %d", n, MaxSize)
	}
	if root(len(cells)) == 0 && len(cells) < s.list.cells*3/2 && len(cells) != samuraiCells && o.Size == 0 {
		o.Size = root(s.list.cells) // for the message: it should be like the lines above
	}
	if row.unused.Text != "" {
		return Grid{}, row.unused.At.Errorf("this field is not the grid's solution; a second puzzle needs a line of its own, and regions need a puzzle file")
	}
	return FromLine(cells, row.Start(), o)
}

// isZeroBased reports whether 0 may be a value: there are other blanks, and no 9.
func isZeroBased(text string) bool {
	return !strings.Contains(text, "9") && strings.Contains(text, "0") && strings.Contains(text, ".")
}

// isOneLine reports whether the next row is a grid of its own. A line of 16
// cells is either a 4x4 grid or a row of a 16x16 one, and so on up to 64.
func (s *Scanner) isOneLine(o Options) bool {
	first, _ := s.Peek(0)
	width := first.Width()
	switch {
	case o.Layout == Lines || first.Kind == Whole && (o.Layout == Detect || width > MaxSize):
		return true
	case o.Layout != Detect || o.Samurai || first.Kind == Filler && width != 16:
		return false
	case root(width) == 0:
		return o.Size == 0 && s.isInList(first)
	case o.Size != 0:
		return o.Size == root(width)
	case o.Symbols != nil:
		return len(o.Symbols) == root(width)
	case s.list.line == first.Number-1 && s.list.cells == width:
		return true
	}
	rows, large := s.survey(first)
	if first.Kind == Filler && large == 0 {
		return false
	}
	if rows == width {
		return large == 0 && first.packed
	}
	return 2*large <= rows || rows == 1 && first.packed && !hasLetters(first.cells)
}

// isInList reports whether a line that is no grid stands among grids of one
// line each, and so is one that has been damaged.
func (s *Scanner) isInList(row Row) bool {
	if !row.packed || row.Kind != Cells {
		return false
	}
	next, _ := s.PeekArrived(1)
	if s.list.line > 0 && s.list.line == row.Number-1 {
		return !next.fits(row.Width()) || 2*row.Width() > s.list.cells+12
	}
	return next.Kind == Cells && next.MayBeWhole() && row.Width() > 12
}

// survey counts the rows like the first one, up to one more than a grid has,
// and those among them that have a value too large for a grid on one line.
func (s *Scanner) survey(first Row) (rows, large int) {
	width := first.Width()
	for i := 0; i < 4*width; i++ {
		peek := s.PeekArrived
		if !first.packed || large > 0 {
			peek = s.Peek
		}
		row, ok := peek(i)
		isRow := row.Kind == Cells || row.Kind == Filler
		if !ok || row.Kind > Cells || rows == width && !isRow || isRow && row.Width() > width+1 {
			break
		}
		if !isRow || row.Kind == Filler && !row.fits(width) {
			continue
		}
		rows++
		if slices.ContainsFunc(row.cells, func(c Cell) bool { return exceeds(c, root(width)) }) {
			large++
		}
		if rows > width || rows == width && large > 0 {
			break
		}
	}
	return rows, large
}

func exceeds(c Cell, size int) bool {
	n, err := strconv.Atoi(number(c.Text))
	return n > size || err != nil && !IsBlank(c.Text)
}

func hasLetters(cells []Cell) bool {
	return slices.ContainsFunc(cells, func(c Cell) bool { return letterIndex(c.Text) >= 0 && !IsBlank(c.Text) })
}
