package gridtext

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/english"
)

// maxRows bounds a block that never becomes a grid.
const maxRows = 3 * MaxSize

// A block is the rows that may make up one grid.
type block struct {
	Options
	rows   []Row
	widths [MaxSize + 1]int // how many rows have each width
	width  int              // the commonest
	titles []Row            // rows above the grid that table has dropped
}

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
	samuraiRow := b.isSamurai() && (filler.fits(9) || filler.fits(18))
	if !filler.fits(b.side()) && !samuraiRow {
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
	// An empty column at the edge is padding, unless the rows are square only with it.
	if len(rows) > side && b.Size == 0 && !isSequence(rows[0].filled()) &&
		!slices.ContainsFunc(rows, func(r Row) bool { return r.Kind == Filler || len(r.cells) != len(rows) }) {
		side = len(rows)
	}
	// Fillers are ruled lines if there are several or they close the grid. A
	// lone one inside it is a row, and something else is too much.
	if values := b.values(); len(values) == side && !isSequence(rows[0].filled()) &&
		(len(rows) > side+1 || rows[len(rows)-1].Kind == Filler) {
		rows = values
	}
	for len(rows) > side && rows[len(rows)-1].fits(side) && (rows[0].Kind == Filler || !rows[0].fits(side) || isSequence(rows[0].filled())) {
		if labels := rows[0].filled(); rows[0].Kind != Filler && (!isSequence(labels) || len(labels) < side) {
			b.titles = append(b.titles, rows[0])
		}
		rows = rows[1:]
	}
	table := make([][]Cell, len(rows))
	for r := range rows {
		var ok bool
		if table[r], ok = rows[r].fit(side); !ok {
			if varies(rows, func(r Row) int { return r.Width() }) { // blanks have gone missing, as spaces or leading zeros do
				return nil, rows[r].Start().Errorf("the rows have different lengths; write every blank as 0 or . and no other way")
			}
			return nil, rows[r].wrongWidth(r, side)
		}
	}
	return table, wrongHeight(rows, side)
}

// commonest returns a row of the shape that most rows have, and how many have each shape.
func commonest[R any, S comparable](rows []R, shape func(R) S) (usual R, counts map[S]int) {
	counts, most := map[S]int{}, 0
	for _, row := range rows {
		s := shape(row)
		if counts[s]++; counts[s] > most {
			usual, most = row, counts[s]
		}
	}
	return usual, counts
}

// varies reports whether no shape is that of most rows, so that no one row has a slip.
func varies[R any, S comparable](rows []R, shape func(R) S) bool {
	usual, counts := commonest(rows, shape)
	return len(counts) > 2 && 2*counts[shape(usual)] <= len(rows)
}

func (r *Row) wrongWidth(index, want int) error {
	cells, _ := r.fit(r.Width())
	at := r.At(len(strings.TrimRight(cutComment(r.Text), " ")))
	if len(cells) > want {
		at = cells[want].At
	}
	return at.Errorf("row %d has %s, expected %d", index+1, english.Count(len(cells), "cell"), want)
}

func wrongHeight(rows []Row, want int) error {
	switch {
	case len(rows) == 1 && want > 16:
		return rows[0].Start().Errorf("the line has %d cells, expected 81 for a 9x9 puzzle, or more rows like it", want)
	case len(rows) == 1 && !rows[0].spellsBlanks() && len(rows[0].filled()) == want:
		return rows[0].Start().Errorf("the grid has 1 row, expected %d; if its blanks were lost in copying, write each as 0 or .", want)
	case len(rows) < want:
		return rows[0].Start().Errorf("the grid has %s, expected %d", english.Count(len(rows), "row"), want)
	case len(rows) > want:
		return rows[want].Start().Errorf("the grid has %d rows, expected %d", len(rows), want)
	}
	return nil
}
