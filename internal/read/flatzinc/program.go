package flatzinc

import "github.com/clausal-sat/clausal/model"

// A program is a parsed file, with every name replaced by what it stands for.
type program struct {
	variables []variable
	sets      []model.Domain // the constant ones
	calls     []call
	outputs   []output
	goal      goal
	objective term
	search    []step
}

type goal string

const (
	satisfy  goal = "satisfy"
	minimize goal = "minimize"
	maximize goal = "maximize"
)

// A sort is a type, apart from whether it is variable and whether it is an array.
type sort uint8

const (
	boolSort sort = iota
	intSort
	setSort
	floatSort
)

var sortNames = [...]string{boolSort: "bool", intSort: "int", setSort: "set of int", floatSort: "float"}

// A term is one constant or variable.
type term struct {
	// n is the index of a variable or of a constant set, and otherwise the value.
	n     int
	sort  sort
	isVar bool
}

// A value is a term, or else an array of them.
type value struct {
	term
	isArray bool
	items   []term
}

// terms returns the items of an array, and any other value as a list of one.
func (v value) terms() []term {
	if v.isArray {
		return v.items
	}
	return []term{v.term}
}

// A shape is a type.
type shape struct {
	sort           sort
	isVar, isArray bool
}

func (s shape) String() string {
	text := sortNames[s.sort]
	if s.isVar {
		text = "var " + text
	}
	if s.isArray {
		text = "array of " + text
	}
	return text
}

// admits reports whether the value has the type. A constant may stand for a variable.
func (s shape) admits(v value) bool {
	for _, t := range v.terms() {
		if t.sort != s.sort || t.isVar && !s.isVar {
			return false
		}
	}
	return v.isArray == s.isArray
}

type variable struct {
	name string
	// array is the first array of the MiniZinc model that holds it, if any.
	array string
	at    int
	sort  sort
	// domain has the values that it may take, or for a set those that it may hold.
	domain model.Domain
}

// anyInteger is the domain of a var int. Its two ends stand for no bound at all.
var anyInteger = model.Between(-model.MaxValue, model.MaxValue)

// A call is a constraint item.
type call struct {
	name string
	at   int
	args []value
}

// An output is a variable or an array that a solution shows.
type output struct {
	name string
	// axes has the first and last index of each of an array's dimensions.
	axes [][2]int
	value
}
