// Package gridtext reads a grid in the spellings that people use, for bare
// grids and the puzzle file alike.
//
// It works in three steps. Split cuts one line into cells, a Scanner gathers
// rows into a grid, and Decode turns the cells' symbols into values.
package gridtext

import (
	"errors"
	"math"
)

// The range of a grid's size.
const (
	MinSize = 4
	MaxSize = 64
)

// A samurai is five 9x9 grids on a 21x21 board.
const (
	samuraiSide  = 21
	samuraiCells = 369
	gap          = -1
)

// A Grid is the givens of one puzzle.
type Grid struct {
	// Values has a row for each row of the board. A blank is 0, and a place
	// between the grids of a samurai is -1.
	Values  [][]int
	Samurai bool
	// Box is the shape of the boxes if the text draws them, and else zero.
	Box Box
	// Jigsaw is set if the text draws regions of other shapes, which are not read.
	Jigsaw bool
	// Marks are the cells of a candidate grid that have some values left.
	Marks []Mark
	// Unread are the lines above the grid that hold cells but are no row of it, such as
	// the clues of a sandwich Sudoku.
	Unread []string
}

// A Mark lists the candidates of a cell. Row and Column count from 1.
type Mark struct {
	Row, Column int
	Values      []int
}

// Size returns the largest value that a cell may hold.
func (g Grid) Size() int {
	if g.Samurai {
		return 9
	}
	return len(g.Values)
}

// A Layout says how a grid lies on the lines of a text.
type Layout int

// The layouts.
const (
	Detect     Layout = iota
	Lines             // a grid a line
	Rows              // a row a line
	Candidates        // a row a line, and each cell a list of digits
)

// Options say what is known about a grid. The zero value detects everything.
type Options struct {
	Layout Layout
	// Size is the grid's size, or 0.
	Size    int
	Samurai bool
	// Symbols spells the values, or is nil.
	Symbols Symbols
}

// DrawnRegions is why a Jigsaw is refused.
const DrawnRegions = `these bars draw the regions of a jigsaw; list them in a puzzle file under "regions:", with the givens under "grid:", or line the bars up if it is none`

// ErrNoGrid says that the lines read were only decoration.
var ErrNoGrid = errors.New("no grid")

// root returns the side of a square of n cells, or 0 if no grid has as many.
func root(n int) int {
	side := int(math.Sqrt(float64(n)))
	if side*side != n || side < MinSize || side > MaxSize {
		return 0
	}
	return side
}

func square[T any](cells []T, side int) [][]T {
	rows := make([][]T, side)
	for r := range rows {
		rows[r] = cells[r*side : (r+1)*side : (r+1)*side]
	}
	return rows
}

// isGap reports whether a place of the 21x21 board, from 0, is in no grid.
func isGap(r, c int) bool {
	middle := func(i int) bool { return 9 <= i && i < 12 }
	outer := func(i int) bool { return i < 6 || i >= 15 }
	return middle(r) && outer(c) || middle(c) && outer(r)
}

// samuraiWidth returns the number of cells in a row of a samurai, from 0.
func samuraiWidth(r int) int {
	return [...]int{18, 18, 21, 9, 21, 18, 18}[r/3]
}

// IsPlain reports whether a line starts with the 81 digits and dots of a
// classic puzzle, and has nothing after them but a rating or a comment.
func IsPlain[T string | []byte](line T) bool {
	if len(line) < 81 || len(line) > 81 && line[81] != '\t' && line[81] != ' ' && line[81] != '#' {
		return false
	}
	for i := range 81 {
		if c := line[i]; c-'0' > 9 && c != '.' {
			return false
		}
	}
	return len(line) < 2*81 // else the line may hold a second grid, or candidates
}

func plainGrid(line string) Grid {
	values := make([]int, 81)
	for i := range values {
		if line[i] != '.' {
			values[i] = int(line[i] - '0')
		}
	}
	return Grid{Values: square(values, 9)}
}
