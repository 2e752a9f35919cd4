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
	for _, in := range c.Options {
		set := in.Values.Bits(n.origins[in.Var])
		if i := slices.IndexFunc(options, func(o option) bool { return o.v == in.Var }); i >= 0 {
			options[i].set |= set
		} else {
			options = append(options, option{in.Var, set})
		}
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
