package model

import "github.com/clausal-sat/clausal/internal/lists"

// A Constraint is true or false, depending on the variables. It is one of the types
// of this package: the set is closed, because every engine must understand each.
type Constraint interface {
	// Scope returns the variables that the constraint mentions.
	Scope() []Var
	// Holds reports whether the values meet the constraint.
	Holds(Assignment) bool

	normal(*Model) Constraint
	describe(*Model) string
}

// In holds when Var takes one of Values. A given is an In with one value.
type In struct {
	Var    Var
	Values Domain
}

// AnyOf holds when at least one of its options does. With none, it never holds.
type AnyOf struct {
	Options []In
}

// AllDifferent holds when no two of Vars are equal.
type AllDifferent struct {
	Vars []Var
}

// DistinctSum holds when Vars all differ and add up to Total.
type DistinctSum struct {
	Vars  []Var
	Total int
}

// Linear holds when the sum of Terms stands in the relation Op to Total.
type Linear struct {
	Terms []Term
	Op    Op
	Total int
}

// A Term is a multiple of a variable.
type Term struct {
	Coefficient int
	Var         Var
}

// An Op compares two numbers.
type Op int

// The comparisons of a Linear or a Compare.
const (
	Equal Op = iota
	AtMost
	AtLeast
	NotEqual
	Less
	Greater
)

// Relation holds when Allows accepts the values of A and B.
type Relation struct {
	A, B   Var
	Allows func(a, b int) bool
}

// Table holds when the values of Vars are one of Rows.
type Table struct {
	Vars []Var
	Rows [][]int
}

// Automaton reads the values of Vars in order, from the state Start. It holds
// when Step allows every value and Accepts the last state. Its cost grows with
// the number of states that can be reached, so a state should remember little.
type Automaton struct {
	Vars    []Var
	Start   int
	Step    func(state, index, value int) (next int, ok bool)
	Accepts func(state int) bool
}

// Scope implements Constraint.
func (c In) Scope() []Var { return []Var{c.Var} }

// Scope implements Constraint.
func (c AnyOf) Scope() []Var {
	return lists.Map(c.Options, func(option In) Var { return option.Var })
}

// Scope implements Constraint.
func (c AllDifferent) Scope() []Var { return c.Vars }

// Scope implements Constraint.
func (c DistinctSum) Scope() []Var { return c.Vars }

// Scope implements Constraint.
func (c Linear) Scope() []Var {
	return lists.Map(c.Terms, func(term Term) Var { return term.Var })
}

// Scope implements Constraint.
func (c Relation) Scope() []Var { return []Var{c.A, c.B} }

// Scope implements Constraint.
func (c Table) Scope() []Var { return c.Vars }

// Scope implements Constraint.
func (c Automaton) Scope() []Var { return c.Vars }
