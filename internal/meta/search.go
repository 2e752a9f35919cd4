package meta

// A Search is the order in which a model asks for its variables to be tried, as a search
// annotation of FlatZinc does.
type Search struct {
	// Steps are taken in order. The solver is left to itself once all their variables are fixed.
	Steps []Step
	// Free lets the solver take turns with its own order.
	Free bool
}

// A Step fixes some variables.
type Step struct {
	Vars   []int32
	Choice VariableChoice
	Value  ValueChoice
}

// A VariableChoice says which open variable is next. Of equals, it is the first.
type VariableChoice uint8

// The choices of a variable.
const (
	InOrder VariableChoice = iota
	FewestValues
	MostValues
	LeastValue
	GreatestValue
	// WidestFirstGap is the variable whose two least values are the furthest apart.
	WidestFirstGap
)

// A ValueChoice says what is tried first of a variable's values.
type ValueChoice uint8

// The choices of a value.
const (
	Least ValueChoice = iota
	Greatest
	LowerHalf
	UpperHalf
	AllButLeast
	AllButGreatest
	Median
	// Middle is the value that is nearest to the mean of the bounds.
	Middle
	Random
)
