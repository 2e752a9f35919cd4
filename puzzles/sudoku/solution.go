package sudoku

import (
	"fmt"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Solution is a filled grid, with the puzzle that gives it its shape.
type Solution struct {
	Puzzle *Puzzle
	Grid   [][]int
}

// Solution lays a solution of the model on the board. It returns a *Solution.
func (p *Puzzle) Solution(values model.Assignment) (puzzles.Solution, error) {
	return &Solution{p, p.Grid(values)}, nil
}

// String returns the rows of values.
func (s *Solution) String() string { return fmt.Sprint(s.Grid) }

// String returns the puzzle file.
func (p *Puzzle) String() string { return fmt.Sprint(p.Givens) }
