package gridtext

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
)

// rows consumes a grid that has a row a line.
func (s *Scanner) rows(o Options) (Grid, error) {
	b := &block{Options: o}
	s.gather(b)
	s.extend(b)
	table, err := b.table()
	if cut := b.lastParagraph(); err != nil && cut > 0 {
		s.Unread(b.rows[cut:]...)
		short := b.prefix(cut)
		table, err = short.table()
		b.titles = short.titles
	}
	if err == nil {
		err = s.dropPadding(b, table)
	}
	if err != nil {
		return Grid{}, err
	}
	grid, err := decode(table, b.Options)
	if err == nil && !grid.Samurai && len(table) >= MinSize {
		walls := lists.Map(table, b.walls)
		grid.Box, grid.Jigsaw = drawnBox(table, walls), drawsRegions(table, walls)
	}
	for _, title := range b.titles {
		if isSerial := allDigits(title.Content()) && title.Width() < len(table)-1; !isSerial {
			grid.Unread = append(grid.Unread, title.Content())
		}
	}
	return grid, err
}

// gather consumes rows until there are enough for a grid, or no more.
func (s *Scanner) gather(b *block) {
	afterEmpty := false
	for !b.complete() {
		row, ok := s.Peek(0)
		if row.Kind == Text && b.mayHold(row) {
			row.Kind = Cells
		}
		if !ok || row.Kind > Cells && len(b.rows) > 0 {
			return
		}
		s.Skip(1)
		if row.Kind >= Filler {
			row.afterEmpty, afterEmpty = afterEmpty, false
			b.add(row)
		} else if row.Kind == Empty {
			afterEmpty = true
		}
	}
}

// mayHold reports whether a line that looks like text is a row all the same:
// one in the chosen symbols, or a damaged one.
func (b *block) mayHold(row Row) bool {
	if b.Symbols.Spell(row) {
		return true
	}
	return b.width > 0 && row.fits(b.width) && (row.slipped || !row.StartsWithWord())
}

// StartsGrid reports whether the next line, which looks like text, is a damaged first
// row: the rows below it are one too few without it.
func (s *Scanner) StartsGrid() bool {
	first, _ := s.Peek(0)
	width, rows := len(first.cells), 1
	for ; first.slipped && rows <= width; rows++ {
		if row, _ := s.PeekArrived(rows); row.Kind != Cells && row.Kind != Filler || !row.fits(width) {
			break
		}
	}
	return rows == width && first.slipped
}

// extend consumes further rows that follow without a break, unless they are
// the start of the next grid.
func (s *Scanner) extend(b *block) {
	if !b.complete() {
		return
	}
	var extra []Row
	used, found, ruled := 0, 0, false
	for i := 0; i < maxRows && found < b.side(); i++ {
		peek := s.PeekArrived
		if found > 0 {
			peek = s.Peek
		}
		row, ok := peek(i)
		if ok && row.Kind == Rule && !ruled {
			ruled = true
			continue
		}
		if !ok || row.Kind != Cells && row.Kind != Filler || row.isPadding() && (found > 0 || !b.hasHeader()) || !row.fits(b.width) {
			break
		}
		extra, used, ruled = append(extra, row), i+1, false
		if row.Kind == Cells || b.blanksAre(row) {
			found++
		}
	}
	if found == b.side() || found == b.band() || b.isSamurai() {
		return
	}
	s.Skip(used)
	for _, row := range extra {
		b.add(row)
	}
}

// dropPadding consumes the rows of empty fields below a grid in a sheet. If the
// grid's top row is empty too, there is no telling where the grid lies.
func (s *Scanner) dropPadding(b *block, table [][]Cell) error {
	padded := false
	for row, ok := s.PeekArrived(0); ok && row.isPadding(); row, ok = s.PeekArrived(0) {
		s.Skip(1)
		padded = true
	}
	if padded && len(b.values()) > 0 && b.blanksAreEmpty() && (allEmpty(table[0]) || isSequence(table[0])) {
		return table[0][0].At.Errorf("with the empty row below, it is unclear where the grid starts; write 0 in its blank cells")
	}
	return nil
}

func (b *block) blanksAreEmpty() bool {
	return !slices.ContainsFunc(b.rows, func(r Row) bool { return r.spellsBlanks() }) &&
		slices.ContainsFunc(b.values(), func(r Row) bool { return slices.ContainsFunc(r.cells, isEmptyField) })
}

// hasHeader reports whether the first row surely labels the columns. One that
// counts from 1 may as well be the grid's own.
func (b *block) hasHeader() bool {
	first := b.rows[0].filled()
	return isSequence(first) && first[0].Text != "1" && !slices.ContainsFunc(b.rows[1:], func(r Row) bool { return hasLetters(r.cells) })
}

func allEmpty(cells []Cell) bool {
	return !slices.ContainsFunc(cells, func(c Cell) bool { return c.Text != "" })
}

func (r *Row) isPadding() bool { return r.Kind == Filler && r.cells[0].Text == "" }
