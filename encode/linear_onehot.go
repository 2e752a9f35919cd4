package encode

import "github.com/clausal-sat/clausal/model"

// oneHotSum encodes a sum as an automaton whose state is the partial sum. Unit
// propagation then removes every value that is in no solution of the sum.
func (e *encoder) oneHotSum(s sum) error {
	vars := make([]model.Var, len(s.addends))
	for i, a := range s.addends {
		vars[i] = a.Var
	}
	// The last floor is the total, so every run that gets to the end is right.
	return e.automaton(model.Automaton{Vars: vars, Step: s.step, Accepts: func(int) bool { return true }})
}
