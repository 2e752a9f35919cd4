package check

import "github.com/clausal-sat/clausal/model"

// A Board is the ability of a kind of puzzle to be shown as rows of cells.
type Board interface {
	// Rows lays the values on the board, with nil where there is no cell.
	Rows(values model.Assignment) [][]*int
	// Marked prints the values, or the givens if they are nil. It points out the
	// marked cells, which are rows and columns.
	Marked(values model.Assignment, marked map[[2]int]bool, colour bool) string
	// Doubt names what is allowed but looks like a slip, or returns "".
	Doubt() string
}

// Editable is the ability of a kind of puzzle to restate itself with a clue of its
// model m changed.
type Editable interface {
	// Erased returns the model of the puzzle with the clue rubbed out.
	Erased(m *model.Model, clue model.Clue) (*model.Model, error)
	// OtherNumbers yields the model for each other number that a clue could have,
	// under the changed clue's name. The clue is no given.
	OtherNumbers(m *model.Model, clue model.Clue, yield func(string, *model.Model) bool)
}

// Grouped is the ability of a kind of problem whose clues are the instances of named
// rules. A report then speaks of rules first.
type Grouped interface {
	// RuleOf returns the name of the rule that the clue is an instance of.
	RuleOf(clue model.Clue) string
	// Given returns the rule that gives a variable a value, as a line of the problem's text.
	Given(v model.Var, value int) string
}

// A Restater is the ability of a kind of puzzle to state its model m again without some
// clues. Unlike m.Without, it can find the implied rules that the others still give.
type Restater interface {
	Restated(m *model.Model, without []model.Clue) *model.Model
}
