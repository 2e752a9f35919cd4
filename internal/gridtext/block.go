package gridtext

import (
	"slices"
	"strconv"
	"strings"
)

// maxRows bounds a block that never becomes a grid.
const maxRows = 3 * MaxSize

// A block is the rows that may make up one grid.
type block struct {
	Options
	rows   []Row
	widths [MaxSize + 1]int // how many rows have each width
	width  int              // the commonest
}

// rows consumes a grid that has a row a line.
func (s *Scanner) rows(o Options) (Grid, error) {
	b := &block{Options: o}
	s.gather(b)
	s.extend(b)
	table, err := b.table()
	if cut := b.lastParagraph(); err != nil && cut > 0 {
		s.Unread(b.rows[cut:]...)
		table, err = b.prefix(cut).table()
	}
	if err == nil {
		err = s.dropPadding(b, table)
	}
	if err != nil {
		return Grid{}, err
	}
	return decode(table, b.Options)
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
	return b.width > 0 && row.fits(b.width) && !row.startsWithWord()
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
		peek := s.Glance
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
		if extra, used, ruled = append(extra, row), i+1, false; row.Kind == Cells || b.blanksAre(row) {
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
	for row, ok := s.Glance(0); ok && row.isPadding(); row, ok = s.Glance(0) {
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

func (b *block) add(row Row) {
	b.rows = append(b.rows, row)
	if row.Kind == Filler {
		return
	}
	width := min(row.Width(), MaxSize)
	if width < MinSize {
		width = min(max(len(row.cells), MinSize), MaxSize)
	}
	b.widths[width]++
	if n := len(row.cells); n != width && n <= MaxSize {
		b.widths[n]++
	}
	for _, w := range []int{width, min(len(row.cells), MaxSize)} {
		if w >= MinSize && (b.width == 0 || b.widths[w] > b.widths[b.width]) {
			b.width = w
		}
	}
}

func (b *block) prefix(n int) *block {
	short := &block{Options: b.Options}
	for _, row := range b.rows[:n] {
		short.add(row)
	}
	return short
}

// side returns the number of rows that the grid should have.
func (b *block) side() int {
	switch {
	case b.isSamurai():
		return samuraiSide
	case b.Size > 0:
		return b.Size
	case b.width == 0 && len(b.rows) > 0:
		return len(b.rows[len(b.rows)-1].cells)
	}
	return b.width
}

// isSamurai reports whether the rows are known to be those of a samurai, or
// have its outline: six rows of 18 cells and then one of 21.
func (b *block) isSamurai() bool {
	if b.Samurai || b.Size > 0 || b.widths[18] < 6 || b.widths[samuraiSide] == 0 {
		return b.Samurai
	}
	rows := b.values()
	return len(rows) > 6 && rows[0].fits(18) && rows[6].fits(samuraiSide)
}

func (b *block) complete() bool {
	side := b.side()
	return side > 0 && len(b.rows) >= side && (len(b.counted()) >= side || len(b.rows) >= maxRows)
}

// values returns the rows that are rows beyond doubt.
func (b *block) values() []Row {
	return b.without(func(r Row) bool { return r.Kind == Filler })
}

// counted returns the rows, with the fillers that are spelled as blanks are.
func (b *block) counted() []Row {
	return b.without(func(r Row) bool { return r.Kind == Filler && !b.blanksAre(r) })
}

func (b *block) without(drop func(Row) bool) []Row {
	if !slices.ContainsFunc(b.rows, drop) {
		return b.rows
	}
	return slices.DeleteFunc(slices.Clone(b.rows), drop)
}

// blanksAre reports whether the filler is a row of this grid's blanks.
func (b *block) blanksAre(filler Row) bool {
	mark, spelled := filler.cells[0].Text, false
	if !filler.fits(b.side()) && !(b.isSamurai() && (filler.fits(9) || filler.fits(18))) {
		return false
	}
	for _, row := range b.rows {
		if row.Kind == Filler {
			continue
		}
		cells, _ := row.fit(b.side())
		if slices.ContainsFunc(cells, func(c Cell) bool { return c.Text == mark }) {
			return true
		}
		spelled = spelled || row.spellsBlanks() || slices.ContainsFunc(cells, isEmptyField)
	}
	// With no blank elsewhere, only a filler with spaces is surely no ruled line.
	return !spelled && (!filler.packed || mark == "_")
}

// band returns the number of rows between empty lines, if that is always the same.
func (b *block) band() int {
	band := slices.IndexFunc(b.rows[1:], func(r Row) bool { return r.afterEmpty }) + 1
	for i, row := range b.rows[1:] {
		if band < 2 || len(b.rows)%band != 0 || row.afterEmpty != ((i+1)%band == 0) {
			return -1
		}
	}
	return band
}

// lastParagraph returns the row at which the next grid starts, if this one is
// short and has run on into it. Otherwise it returns 0.
func (b *block) lastParagraph() int {
	side, n := b.side(), len(b.rows)
	for cut := n - 1; cut > 0; cut-- {
		if b.rows[cut].afterEmpty {
			if n > side && side-cut < n-side || n-cut == side {
				return cut
			}
			break
		}
	}
	return 0
}

// table returns the cells of the grid, without the decoration around them.
func (b *block) table() ([][]Cell, error) {
	side, rows := b.side(), b.counted()
	if len(b.values()) == 0 && len(rows) != side {
		rows = b.without(func(r Row) bool { return !r.fits(side) })
		if len(rows) != side {
			return nil, ErrNoGrid
		}
	}
	if b.Samurai = b.isSamurai(); b.Samurai {
		return samuraiTable(rows)
	}
	if table, ok := withoutMargin(rows, b.Size); ok {
		return table, nil
	}
	if values := b.values(); len(values) == side {
		rows = values
	}
	for len(rows) > side && rows[len(rows)-1].fits(side) && (rows[0].Kind == Filler || !rows[0].fits(side) || isSequence(rows[0].filled())) {
		rows = rows[1:]
	}
	table := make([][]Cell, len(rows))
	for r := range rows {
		var ok bool
		if table[r], ok = rows[r].fit(side); !ok {
			return nil, rows[r].wrongWidth(r, side)
		}
	}
	return table, wrongHeight(rows, side)
}

func (r *Row) wrongWidth(index, want int) error {
	cells, _ := r.fit(r.Width())
	at := r.At(len(strings.TrimRight(cutComment(r.Text), " ")))
	if len(cells) > want {
		at = cells[want].At
	}
	return at.Errorf("row %d has %s, expected %d", index+1, count(len(cells), "cell"), want)
}

func wrongHeight(rows []Row, want int) error {
	switch {
	case len(rows) == 1 && want > 16:
		return rows[0].Start().Errorf("the line has %d cells, expected 81 for a 9x9 puzzle, or more rows like it", want)
	case len(rows) < want:
		return rows[0].Start().Errorf("the grid has %s, expected %d", count(len(rows), "row"), want)
	case len(rows) > want:
		return rows[want].Start().Errorf("the grid has %d rows, expected %d", len(rows), want)
	}
	return nil
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
