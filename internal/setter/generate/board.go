package generate

import (
	"bytes"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A board numbers a puzzle's cells as its model does, and knows how they lie.
type board struct {
	cells []sudoku.Cell
	// image is the cell that the symmetry takes each cell to.
	image []int
	// neighbours are the cells that share a side with each cell.
	neighbours [][]int
	// borders are the pairs of neighbours, each once.
	borders [][2]int
}

func newBoard(p *sudoku.Puzzle, s Symmetry) board {
	b := board{cells: p.Cells()}
	number := make(map[sudoku.Cell]int, len(b.cells))
	for i, c := range b.cells {
		number[c] = i
	}
	b.neighbours = make([][]int, len(b.cells))
	for i, c := range b.cells {
		b.image = append(b.image, number[s.image(c, len(p.Givens))])
		for _, next := range []sudoku.Cell{{Row: c.Row, Column: c.Column + 1}, {Row: c.Row + 1, Column: c.Column}} {
			if j, ok := number[next]; ok {
				b.borders = append(b.borders, [2]int{i, j})
				b.neighbours[i], b.neighbours[j] = append(b.neighbours[i], j), append(b.neighbours[j], i)
			}
		}
	}
	return b
}

// An orbit is a set of cells that are given or blank together.
type orbit []int

// orbits groups the cells that are blank in fixed by the symmetry.
func (b board) orbits(fixed grid) []orbit {
	var all []orbit
	seen := make([]bool, len(b.cells))
	for first := range b.cells {
		var o orbit
		for i := first; !seen[i]; i = b.image[i] {
			seen[i] = true
			if fixed[i] == sudoku.Blank {
				o = append(o, i)
			}
		}
		if o != nil {
			all = append(all, o)
		}
	}
	return all
}

// canTotal reports whether some of the orbits have n cells in all.
func canTotal(orbits []orbit, n int) bool {
	if n < 0 {
		return false
	}
	reached := make([]bool, n+1)
	reached[0] = true
	for _, o := range orbits {
		for total := n; total >= len(o); total-- {
			reached[total] = reached[total] || reached[total-len(o)]
		}
	}
	return reached[n]
}

// A grid has a value or Blank for each cell of a board.
type grid []byte

func (g grid) givens() int {
	return len(g) - bytes.Count(g, []byte{sudoku.Blank})
}

func (g grid) clone() grid { return slices.Clone(g) }

func (g grid) clear(o orbit) {
	for _, cell := range o {
		g[cell] = sudoku.Blank
	}
}

func (g grid) copyFrom(source grid, o orbit) {
	for _, cell := range o {
		g[cell] = source[cell]
	}
}

func (g grid) ints() []int { return lists.Map(g, func(value byte) int { return int(value) }) }

// gridOf takes the cells' values from a solution of a model, which may go on
// with helper variables.
func (b board) gridOf(values []int) grid {
	g := make(grid, len(b.cells))
	for i := range g {
		g[i] = byte(values[i])
	}
	return g
}
