package propagate

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// anyOf is a clause: when one option is left, it must hold.
type anyOf []option

// An option is all that the rule offers one variable.
type option struct {
	v   model.Var
	set uint64
}

func (n *network) newAnyOf(c model.AnyOf) anyOf {
	var options anyOf
	for _, in := range slices.SortedFunc(slices.Values(c.Options), func(a, b model.In) int { return int(a.Var - b.Var) }) {
		if len(options) == 0 || options[len(options)-1].v != in.Var {
			options = append(options, option{v: in.Var})
		}
		options[len(options)-1].set |= in.Values.Bits(n.origins[in.Var])
	}
	return options
}

func (anyOf) stages() uint                         { return 1 << singles }
func (a anyOf) run(p *Propagator, _ Stage) outcome { return settled.provided(a.revise(p)) }

func (a anyOf) revise(p *Propagator) bool {
	var only *option
	for i, o := range a {
		if p.sets[o.v]&o.set != 0 {
			if only != nil {
				return true
			}
			only = &a[i]
		}
	}
	return only != nil && p.Keep(only.v, only.set)
}
