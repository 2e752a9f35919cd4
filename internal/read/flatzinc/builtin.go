package flatzinc

import (
	"strings"

	"github.com/clausal-sat/clausal/model"
)

// A builtin is a predicate that a file may call. Each also has the form NAME_reif, whose
// further argument is true exactly when it holds, and NAME_imp, whose further argument
// being true makes it hold.
type builtin struct {
	parameters []shape
	state      statement
}

// A statement says what a call means. Its arguments have been checked.
type statement func(t *translator, args []value) model.Constraint

// The types of parameters.
var (
	intPar   = shape{sort: intSort}
	setPar   = shape{sort: setSort}
	boolVar  = shape{sort: boolSort, isVar: true}
	intVar   = shape{sort: intSort, isVar: true}
	setVar   = shape{sort: setSort, isVar: true}
	boolPars = shape{sort: boolSort, isArray: true}
	intPars  = shape{sort: intSort, isArray: true}
	boolVars = shape{boolSort, true, true}
	intVars  = shape{intSort, true, true}
	setVars  = shape{setSort, true, true}
)

// builtins is filled by the files that each hold one family.
var builtins = map[string]builtin{}

// register adds a builtin under each of the names, which spaces separate.
func register(names string, state statement, parameters ...shape) {
	for name := range strings.FieldsSeq(names) {
		builtins[name] = builtin{parameters, state}
	}
}

// reifiedByLength lists the builtins whose reified form has no suffix.
var reifiedByLength = map[string]bool{"bool_and": true, "bool_or": true, "bool_xor": true, "array_bool_and": true, "array_bool_or": true}

// lookUp returns the builtin that is called, and checks the arguments.
func lookUp(c *call) builtin {
	name, isReified := strings.CutSuffix(c.name, "_reif")
	if !isReified {
		name, isReified = strings.CutSuffix(c.name, "_imp")
	}
	b, known := builtins[name]
	switch {
	case !known && strings.Contains(name, "float"):
		fail(c.at, "%.60s is about floats. %s", c.name, noFloats)
	case !known:
		fail(c.at, "Clausal does not know the constraint %.60s; flatten the model for it, with minizinc -c --solver clausal", c.name)
	}
	count := len(b.parameters)
	if isReified || reifiedByLength[name] && len(c.args) > count {
		count++
	}
	if len(c.args) != count {
		fail(c.at, "%s takes %d arguments, not %d", c.name, count, len(c.args))
	}
	for i, arg := range c.args {
		wanted := boolVar
		if i < len(b.parameters) {
			wanted = b.parameters[i]
		}
		if !wanted.admits(arg) {
			fail(c.at, "argument %d of %s must be of the type %v", i+1, c.name, wanted)
		}
	}
	return b
}

// constraint returns what the current call says.
func (t *translator) constraint() model.Constraint {
	b := lookUp(t.current)
	args := t.current.args
	c := b.state(t, args)
	if len(args) == len(b.parameters) {
		return c
	}
	switch control, half := args[len(args)-1].term, strings.HasSuffix(t.current.name, "_imp"); {
	case !control.isVar && control.n != 0:
		return c
	case half:
		return model.If{When: t.condition(control), Then: c}
	case !control.isVar:
		return model.Not{Of: c}
	default:
		return model.Iff{A: t.condition(control), B: c}
	}
}

// sameLength refuses arrays that should go together and do not.
func (t *translator) sameLength(arrays ...value) {
	for _, array := range arrays {
		if len(array.items) != len(arrays[0].items) {
			fail(t.current.at, "the arrays of %s have %d and %d entries, and must be equally long", t.current.name, len(arrays[0].items), len(array.items))
		}
	}
}

// negated returns the statement of the opposite.
func negated(s statement) statement {
	return func(t *translator, args []value) model.Constraint { return model.Not{Of: s(t, args)} }
}

// swapped returns the statement with its two arguments the other way round.
func swapped(s statement) statement {
	return func(t *translator, args []value) model.Constraint { return s(t, []value{args[1], args[0]}) }
}
