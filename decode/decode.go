// Package decode turns a solver's assignment back into a model's values.
package decode

import (
	"fmt"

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
		found := 0
		for value := range block.Values.Values() {
			if block.First == 0 || assignment.Holds(block.Lit(value)) {
				values[v] = value
				found++
			}
		}
		if found != 1 {
			return nil, &Error{model.Var(v), found}
		}
	}
	return values, nil
}

// Exclude returns the clause that rules out one solution of m, and with it
// every solution that differs from it in helper variables alone.
func Exclude(m *model.Model, variables encode.Map, values model.Assignment) cnf.Clause {
	var clause cnf.Clause
	for v, block := range variables {
		if block.First != 0 && !m.IsHelper(model.Var(v)) {
			clause = append(clause, -block.Lit(values[v]))
		}
	}
	return clause
}
