package generate

import "github.com/clausal-sat/clausal/puzzles/sudoku"

// A Symmetry is a motion of the board that maps givens onto givens.
type Symmetry string

// The symmetries.
const (
	Rotate180  Symmetry = "rotate180"
	Rotate90   Symmetry = "rotate90"
	Mirror     Symmetry = "mirror"   // left and right
	Flip       Symmetry = "flip"     // top and bottom
	Diagonal   Symmetry = "diagonal" // rows and columns
	NoSymmetry Symmetry = "none"
)

// Symmetries lists the symmetries.
var Symmetries = []Symmetry{Rotate180, Rotate90, Mirror, Flip, Diagonal, NoSymmetry}

// image returns where the motion takes a cell of a board with this side.
func (s Symmetry) image(c sudoku.Cell, side int) sudoku.Cell {
	oppositeRow, oppositeColumn := side+1-c.Row, side+1-c.Column
	switch s {
	case Rotate180:
		return sudoku.Cell{Row: oppositeRow, Column: oppositeColumn}
	case Rotate90:
		return sudoku.Cell{Row: c.Column, Column: oppositeRow}
	case Mirror:
		return sudoku.Cell{Row: c.Row, Column: oppositeColumn}
	case Flip:
		return sudoku.Cell{Row: oppositeRow, Column: c.Column}
	case Diagonal:
		return sudoku.Cell{Row: c.Column, Column: c.Row}
	}
	return c
}
