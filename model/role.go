package model

// A Position is where a variable stands in its puzzle, counted from 1. A part that
// does not apply is 0: a cell has both, a queen only a Row, and a carry only the
// Column of the sum that it comes from.
type Position struct{ Row, Column int }

// IsCell reports whether the position has both a row and a column.
func (p Position) IsCell() bool { return p.Row > 0 && p.Column > 0 }

// A Role says what a rule is to a person who solves the puzzle. It changes no
// answer. Tools that explain and rate go by it, so a rule's name can say anything.
type Role uint8

// The roles. The zero Role is that of a rule like any other.
const (
	// RoleGiven is an In that states one value of the answer.
	RoleGiven Role = iota + 1
	// RoleBox is an AllDifferent over a compact block, which the eye takes in at once.
	RoleBox
	// RoleCage is a DistinctSum that is drawn as a cage.
	RoleCage
	// RoleMark is a part of a clue that is drawn on a board, such as a thermometer.
	// Marks that follow each other and rest on the same clue are read as one.
	RoleMark
	// RoleColumn is one column of a sum on paper.
	RoleColumn
	// RoleLeadingDigit is an In that keeps the first digit of a number from 0.
	RoleLeadingDigit
	// RoleAlgebra is an implied rule that a person would need algebra to find.
	RoleAlgebra
)
