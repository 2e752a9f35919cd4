package sudoku

import "slices"

// A samurai is five classic grids, of which the centre one shares a corner box
// with each of the others.
const (
	samuraiSize = 9
	samuraiSide = 21
)

// A subgrid is one Size x Size grid of the board.
type subgrid struct {
	// top and left count the board's rows above it and columns left of it.
	top, left int
	// suffix tells its units from those of the other grids.
	suffix string
}

var samuraiGrids = []subgrid{
	{0, 0, " of the top left grid"},
	{0, 12, " of the top right grid"},
	{6, 6, " of the centre grid"},
	{12, 0, " of the bottom left grid"},
	{12, 12, " of the bottom right grid"},
}

// at turns a cell of the subgrid into one of the board.
func (g subgrid) at(row, column int) Cell { return Cell{g.top + row, g.left + column} }

// NewSamurai returns an empty samurai.
func NewSamurai() *Puzzle {
	p := &Puzzle{Size: samuraiSize, Box: DefaultBox(samuraiSize), Samurai: true, Givens: newGrid(samuraiSide)}
	for r, row := range p.Givens {
		for c := range row {
			if !p.has(Cell{r + 1, c + 1}) {
				row[c] = Gap
			}
		}
	}
	return p
}

func (p *Puzzle) subgrids() []subgrid {
	if p.Samurai {
		return samuraiGrids
	}
	return []subgrid{{}}
}

// boardSide returns the number of rows and of columns of the whole board.
func (p *Puzzle) boardSide() int {
	if p.Samurai {
		return samuraiSide
	}
	return p.Size
}

// has reports whether the cell is on the board, and not in a gap.
func (p *Puzzle) has(cell Cell) bool {
	return slices.ContainsFunc(p.subgrids(), func(g subgrid) bool {
		return within(cell.Row-g.top, p.Size) && within(cell.Column-g.left, p.Size)
	})
}

func within(n, size int) bool { return 1 <= n && n <= size }

// NoRegion is the Region of a place that is in no box and no jigsaw region.
const NoRegion = -1

// Region returns a number, from 0, that the cells of one box or jigsaw region
// share. It is NoRegion off the board, in a gap and in a Latin square. The
// puzzle must be valid.
func (p *Puzzle) Region(cell Cell) int {
	switch {
	case !p.has(cell) || !p.hasRegions():
		return NoRegion
	case p.Regions != nil:
		return p.Regions[cell.Row-1][cell.Column-1]
	}
	return (cell.Row-1)/p.Box.Rows*(p.boardSide()/p.Box.Columns) + (cell.Column-1)/p.Box.Columns
}

func (p *Puzzle) hasRegions() bool { return p.Regions != nil || p.Box != Box{} }

// regionCells groups the cells by Region, keeping their order.
func (p *Puzzle) regionCells(cells []Cell) [][]Cell {
	var regions [][]Cell
	for _, cell := range cells {
		if region := p.Region(cell); region != NoRegion {
			regions = append(regions, make([][]Cell, max(0, region+1-len(regions)))...)
			regions[region] = append(regions[region], cell)
		}
	}
	return slices.DeleteFunc(regions, func(region []Cell) bool { return region == nil })
}

// A step leads from one cell to another.
type step struct{ down, right int }

func (s step) from(cell Cell) Cell { return Cell{cell.Row + s.down, cell.Column + s.right} }

// sideBySide reaches each pair of cells that share an edge once.
var sideBySide = []step{{0, 1}, {1, 0}}

// walk returns n cells in a straight line.
func walk(first Cell, s step, n int) []Cell {
	cells := make([]Cell, n)
	for i := range cells {
		cells[i], first = first, s.from(first)
	}
	return cells
}

// rectangle returns the cells of a box with this top left cell.
func rectangle(corner Cell, box Box) []Cell {
	var cells []Cell
	for _, first := range walk(corner, step{1, 0}, box.Rows) {
		cells = append(cells, walk(first, step{0, 1}, box.Columns)...)
	}
	return cells
}

// inward returns the step into the grid from a place just outside it.
func inward(place Cell, size int) (s step, ok bool) {
	for _, s := range []step{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		if first := s.from(place); within(first.Row, size) && within(first.Column, size) {
			return s, !within(place.Row, size) || !within(place.Column, size)
		}
	}
	return step{}, false
}
