package encode

import "github.com/clausal-sat/clausal/model"

// linear encodes a sum through its one-hot partial sums.
func (e *encoder) linear(c model.Linear, _ bool) error {
	return e.automaton(model.Automaton{
		Vars:    c.Scope(),
		Step:    func(sum, i, value int) (int, bool) { return sum + c.Terms[i].Coefficient*value, true },
		Accepts: func(sum int) bool { return sum == c.Total || c.Op == model.AtMost && sum < c.Total },
	})
}
