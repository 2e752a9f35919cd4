// Package puzzles says what every kind of puzzle offers to the compiler. Its
// subpackages are the kinds.
package puzzles

import "github.com/clausal-sat/clausal/model"

// A Puzzle states its rules as a model, and reads a solution of that model in
// its own terms.
type Puzzle interface {
	// Kind names the kind of puzzle, as in "sudoku".
	Kind() string
	// String returns the whole puzzle, options included, as text that its
	// package's Parse reads back.
	String() string
	// Model returns the puzzle's rules, or an error if it is malformed. Rules
	// that are well formed but cannot hold are no error. The model may be shared:
	// to add to it, call its Extend.
	Model() (*model.Model, error)
	// Solution turns a solution of the model into one of the puzzle. It returns
	// an error if a check in the puzzle's own terms rejects the values.
	Solution(model.Assignment) (Solution, error)
}

// A Solution is a solved puzzle. Its String is the form that people read.
type Solution interface {
	String() string
}
