package encoder

import (
	"errors"
	"fmt"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// automaton unrolls the automaton over its variables.
func (e *Encoder) automaton(c model.Automaton) {
	if !all(c.Vars, func(v model.Var) bool { return e.domain(v).Len() <= maxListed }) {
		abort.On(fmt.Errorf("an automaton reads a variable of more than %d values: %w", maxListed, errors.ErrUnsupported))
	}
	d, err := diagram.OfAutomaton(e.w.Context, c, e.domains())
	abort.On(err)
	e.path(d)
}

// path says that the variables of the diagram spell a path through it.
func (e *Encoder) path(d *diagram.Diagram) {
	e.views.RequirePath(d, lists.Map(d.Vars, e.views.Of), func(start []int) string {
		return e.saysValues(d.Vars[:len(start)], start) + ", or a start that leaves the same choices"
	})
}

// saysValues spells that the variables have the values.
func (e *Encoder) saysValues(vars []model.Var, values []int) string {
	return emit.Join(len(vars), " and ", func(i int) string { return integer.Says(e.views.Model, vars[i], "=", values[i]) })
}

// complement returns the automaton that accepts what a does not. It numbers the states
// of a from 1 as it meets them, which leaves 0 for a run that a has refused.
func complement(a model.Automaton) model.Automaton {
	const refused = 0
	states, numbers := []int{refused, a.Start}, map[int]int{a.Start: 1}
	step := func(number, index, value int) (int, bool) {
		if number == refused {
			return refused, true
		}
		next, ok := a.Step(states[number], index, value)
		if !ok {
			return refused, true
		}
		if numbers[next] == 0 {
			numbers[next], states = len(states), append(states, next)
		}
		return numbers[next], true
	}
	accepts := func(number int) bool { return number == refused || !a.Accepts(states[number]) }
	return model.Automaton{Vars: a.Vars, Start: 1, Step: step, Accepts: accepts}
}
