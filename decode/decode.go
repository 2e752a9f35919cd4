// Package decode turns a solver's assignment back into a model's values.
package decode

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/model"
)

// An Error reports a variable that the assignment gives no value, or several.
type Error struct {
	Var model.Var
	// Values is how many of its Booleans are true.
	Values int
}

func (e *Error) Error() string {
	return fmt.Sprintf("the answer gives model variable %d %d values, not one", e.Var, e.Values)
}

// Values reads the value of each variable of the map. It does not check the
// rules: model.Check does.
func Values(variables encode.Map, assignment cnf.Assignment) (model.Assignment, error) {
	values := make(model.Assignment, len(variables))
	for v, block := range variables {
		var found int
		values[v], found = read(block, assignment)
		if found != 1 {
			return nil, &Error{model.Var(v), found}
		}
	}
	return values, nil
}

// read returns a value that the assignment gives a variable, and how many it gives it.
func read(block encode.Block, assignment cnf.Assignment) (value, found int) {
	if block.Code != nil && block.Code.View == encode.BinaryView {
		for place, bit := range block.Code.Lits {
			if isSign := block.Values.Min() < 0 && place == len(block.Code.Lits)-1; isSign && assignment.Holds(bit) {
				value -= 1 << place
			} else if assignment.Holds(bit) {
				value += 1 << place
			}
		}
		return value, block.Values.Intersect(model.Of(value)).Len()
	}
	var room [2]cnf.Lit
	for candidate := range block.Values.Values() {
		if !slices.ContainsFunc(appendDiffers(room[:0], block, candidate), assignment.Holds) {
			value = candidate
			found++
		}
	}
	return value, found
}

// appendDiffers appends literals, one of which holds unless the variable has the value.
func appendDiffers(lits []cnf.Lit, block encode.Block, value int) []cnf.Lit {
	code, i := block.Code, block.Values.Index(value)
	switch {
	case block.First != 0:
		return append(lits, -block.Lit(value))
	case code == nil:
	case code.View == encode.DirectView:
		return append(lits, -code.Lits[i])
	case code.View == encode.OrderView:
		if i > 0 {
			lits = append(lits, -code.Lits[i-1])
		}
		if i < len(code.Lits) {
			lits = append(lits, code.Lits[i])
		}
	default:
		for place, bit := range code.Lits {
			lits = append(lits, bit*cnf.Lit(1-2*(value>>place&1)))
		}
	}
	return lits
}

// Exclude returns the clause that rules out one solution of m, and with it
// every solution that differs from it in helper variables alone.
func Exclude(m *model.Model, variables encode.Map, values model.Assignment) cnf.Clause {
	var clause cnf.Clause
	for v, block := range variables {
		if !m.IsHelper(model.Var(v)) {
			clause = appendDiffers(clause, block, values[v])
		}
	}
	return clause
}
