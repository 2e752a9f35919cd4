// Package sudoku states grid puzzles as models: classic Sudoku of any size,
// and its variants.
package sudoku

import "strconv"

// The range of a puzzle's Size.
const (
	MinSize = 4
	MaxSize = 64
)

// What a place of a grid holds when it holds no value.
const (
	Blank = 0  // an open cell
	Gap   = -1 // no cell: the space between the grids of a samurai
)

// A Puzzle is one grid puzzle. Its fields mirror the keys of the puzzle file.
type Puzzle struct {
	Title, Author string
	// Size is the largest value, and the side of the grid or of each samurai grid.
	Size int
	// Box is the shape of a box. It is zero for a Latin square and for a jigsaw.
	Box Box
	// Samurai lays five 9x9 grids on a 21x21 board.
	Samurai bool
	// Givens has a row for each row of the board, holding values, Blank and Gap.
	Givens [][]int
	// Regions, if not nil, labels each cell with its jigsaw region, from 0.
	Regions [][]int
	// Rules names the rules that hold all over the board, such as "anti-knight".
	Rules []string
	// Clues are the cages, lines, dots and other marks.
	Clues []Clue
	// Definitions are statements of the model language, such as a def or a helper var,
	// that every require may use.
	Definitions []string
	// Notes are what the setter says for people, a paragraph each. They have no effect.
	Notes []string
	// Unapplied are rules that the puzzle has only in words, and that its model lacks. An
	// answer stands only if the other rules leave at most one solution.
	Unapplied []string

	// stored is set by ParseStored.
	stored bool
}

// A Box is the height and width of a box.
type Box struct {
	Rows, Columns int
}

// A Cell is a place on the board, counted from 1. Clues outside the grid use
// row or column 0 or Size+1.
type Cell struct {
	Row, Column int
}

func (c Cell) String() string { return "r" + strconv.Itoa(c.Row) + "c" + strconv.Itoa(c.Column) }

// A Clue is one mark of a variant: one line of the puzzle file.
type Clue struct {
	// Key is the puzzle file's key, such as "cage" or "thermo".
	Key string
	// Number is the sum or count of a key that has one, or NoSum. Where the number
	// may be left out, as a whisper's gap may, 0 stands for the usual one.
	Number int
	// Cells are in the file's order. A sandwich, skyscraper or X-sum has the one
	// place outside the grid: r3c0 is left of row 3, and r0c7 above column 7.
	Cells []Cell
	// Circle is how many of an arrow's first cells form its circle.
	Circle int
	// Values are those of a quad or of candidates.
	Values []int
	// Text is the formula of a require, with its name if it has one. It may have several
	// lines. Such a clue has no other part.
	Text string
}

// NoSum is the Number of a cage whose sum is not given.
const NoSum = -1

// New returns an empty classic puzzle. Its boxes are the most nearly square
// that fit, and no taller than wide.
func New(size int) (*Puzzle, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	return &Puzzle{Size: size, Box: DefaultBox(size), Givens: newGrid(size)}, nil
}

// FromGrid returns the classic puzzle with a copy of these givens.
func FromGrid(givens [][]int) (*Puzzle, error) {
	p, err := New(len(givens))
	if err != nil {
		return nil, err
	}
	if err := p.checkGrid(givens); err != nil {
		return nil, err
	}
	for i, row := range givens {
		copy(p.Givens[i], row)
	}
	return p, nil
}

// DefaultBox returns the most nearly square box of size cells that is no
// taller than wide. For a prime size that is one row.
func DefaultBox(size int) Box {
	rows := 1
	for n := 2; n*n <= size; n++ {
		if size%n == 0 {
			rows = n
		}
	}
	return Box{rows, size / rows}
}

// Kind returns "sudoku".
func (*Puzzle) Kind() string { return "sudoku" }

// Classic reports whether the givens alone say everything about the rules.
func (p *Puzzle) Classic() bool {
	return p.Box == DefaultBox(p.Size) && !p.Samurai && p.Regions == nil && len(p.Rules) == 0 && len(p.Clues) == 0
}

// Cells lists the cells in reading order. Cell i is variable i of the model.
func (p *Puzzle) Cells() []Cell {
	cells := make([]Cell, 0, len(p.Givens)*len(p.Givens))
	for r, row := range p.Givens {
		for c, given := range row {
			if given != Gap {
				cells = append(cells, Cell{r + 1, c + 1})
			}
		}
	}
	return cells
}

// Grid lays values, one for each cell in reading order, on the board. Cells
// beyond the values stay Blank, so nil gives the all-zero grid.
func (p *Puzzle) Grid(values []int) [][]int {
	grid := newGrid(len(p.Givens))
	for r, row := range p.Givens {
		for c, given := range row {
			if given == Gap {
				grid[r][c] = Gap
			} else if len(values) > 0 {
				grid[r][c], values = values[0], values[1:]
			}
		}
	}
	return grid
}

func newGrid(side int) [][]int {
	cells := make([]int, side*side)
	grid := make([][]int, side)
	for r := range grid {
		grid[r] = cells[r*side : (r+1)*side : (r+1)*side]
	}
	return grid
}
