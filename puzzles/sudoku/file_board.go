package sudoku

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// board returns the puzzle with its shape and its givens.
func (f entries) board(symbols gridtext.Symbols) (*Puzzle, error) {
	o, err := f.gridOptions()
	if err != nil {
		return nil, err
	}
	o.Symbols = symbols
	grid, err := f.grid(o)
	if err != nil {
		return nil, err
	}
	regions, jigsaw := f.find("regions")
	if e, _ := f.find("grid"); grid.Jigsaw && !jigsaw {
		return nil, e.keyAt.Errorf(gridtext.DrawnRegions)
	}
	labels := gridtext.Labels(regions.rows)
	p := NewSamurai()
	if !o.Samurai && !grid.Samurai {
		size := cmp.Or(o.Size, grid.Size(), len(labels))
		if size == 0 {
			return nil, f.start().Errorf(`the puzzle has neither a size nor a grid; add "size: 9"`)
		}
		if p, err = New(size); err != nil {
			return nil, regions.keyAt.Errorf("%v", err)
		}
	}
	if grid.Values != nil {
		p.Givens, p.Box, p.Unapplied = grid.Values, cmp.Or(Box(grid.Box), p.Box), grid.Unread
	}
	for _, mark := range grid.Marks {
		p.Clues = append(p.Clues, Clue{Key: "candidates", Cells: []Cell{{mark.Row, mark.Column}}, Values: mark.Values})
	}
	if jigsaw {
		if err := p.setRegions(labels, regions.keyAt); err != nil {
			return nil, err
		}
	}
	if box, found := f.find("box"); found {
		return p, p.setBox(box)
	}
	return p, nil
}

func (f entries) start() source.Position {
	if len(f) == 0 {
		return source.Position{Line: 1, Column: 1}
	}
	return f[0].keyAt
}

func (f entries) gridOptions() (o gridtext.Options, err error) {
	layout, found := f.find("layout")
	if o.Samurai = strings.EqualFold(layout.value, "samurai"); found && !o.Samurai {
		return o, layout.at.Errorf(`unknown layout %.40q; did you mean "samurai"?`, layout.value)
	}
	size, found := f.find("size")
	if !found {
		return o, nil
	}
	if o.Size, err = strconv.Atoi(size.value); err != nil {
		return o, size.at.Errorf("the size is one number from %d to %d, not %.20q", MinSize, MaxSize, size.value)
	}
	if err := checkSize(o.Size); err != nil {
		return o, size.at.Errorf("%v", err)
	}
	if o.Samurai && o.Size != samuraiSize {
		return o, size.at.Errorf("a samurai has size %d", samuraiSize)
	}
	return o, nil
}

// grid returns the givens, or the zero Grid if there are no rows.
func (f entries) grid(o gridtext.Options) (grid gridtext.Grid, err error) {
	e, _ := f.find("grid")
	rows := gridtext.Over(e.rows)
	for row, ok := rows.Peek(0); ok; row, ok = rows.Peek(0) {
		switch {
		case row.Kind < gridtext.Filler || row.Kind == gridtext.Filler && grid.Values != nil:
			rows.Skip(1)
		case grid.Values != nil:
			return grid, row.Start().Errorf(`the grid is complete; expected "key: value", found %.40q`, row.Content())
		case row.Kind > gridtext.Whole && !o.Symbols.Spell(row):
			return grid, row.Start().Errorf("expected a row of the grid, found %.40q", row.Content())
		default:
			if grid, err = rows.Grid(o); err != nil && !errors.Is(err, gridtext.ErrNoGrid) {
				return grid, err
			}
		}
	}
	return grid, nil
}

var boxPattern = source.Pattern(`^(\d{1,4}) ?[xX×] ?(\d{1,4})$`)

func (p *Puzzle) setBox(e entry) error {
	p.Box = Box{}
	if match := boxPattern().FindStringSubmatch(e.value); match != nil {
		p.Box.Rows, _ = strconv.Atoi(match[1]) // the pattern lets only numbers through
		p.Box.Columns, _ = strconv.Atoi(match[2])
	}
	if p.Box == (Box{}) && !strings.EqualFold(e.value, "none") {
		return e.at.Errorf(`a box is rows x columns, as in "2x3", or "none"; found %.20q`, e.value)
	}
	if err := p.checkBox(); err != nil {
		return e.at.Errorf("%v", err)
	}
	return nil
}

// setRegions numbers the regions in the order of their labels.
func (p *Puzzle) setRegions(labels [][]gridtext.Cell, at source.Position) error {
	if p.Samurai {
		return at.Errorf("a samurai has boxes, not regions")
	}
	numbers := map[string]int{}
	for r, row := range labels {
		if len(row) != p.Size {
			return row[0].At.Errorf("row %d of the regions has %s, expected %d", r+1, english.Count(len(row), "cell"), p.Size)
		}
		for _, label := range row {
			numbers[label.Text] = 0
		}
	}
	if len(labels) != p.Size {
		return at.Errorf("the regions have %d rows, expected %d", len(labels), p.Size)
	}
	byLength := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	for i, label := range slices.SortedFunc(maps.Keys(numbers), byLength) {
		numbers[label] = i
	}
	p.Box, p.Regions = Box{}, newGrid(p.Size)
	for r, row := range labels {
		for c, label := range row {
			p.Regions[r][c] = numbers[label.Text]
		}
	}
	err := p.checkRegions()
	if fault, ok := errors.AsType[*cellError](err); ok {
		return labels[fault.cell.Row-1][fault.cell.Column-1].At.Errorf("%v", fault)
	}
	return err
}
