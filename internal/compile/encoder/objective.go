package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// A Soft is a literal that an objective would like to hold. Package encode describes it.
type Soft struct {
	Lit     cnf.Lit
	Weight  int
	Follows bool
}

// objective states the model's objective as a cost: a Soft for each step of a term.
func (e *Encoder) objective() {
	o := e.stated.Objective()
	if o.Expr == nil {
		return
	}
	e.w.Begin(emit.Origin{Kind: emit.ForObjective})
	e.require(hasValue(o.Expr), true)
	cost := e.ofExpr(o.Expr)
	if o.Maximize {
		cost = cost.Times(-1, 0)
	}
	cost = e.sums.WithGroups(cost)
	e.Offset = cost.Constant
	for _, t := range cost.Terms {
		x := e.sums.IntegerOf(t)
		if !x.FitsOrder() {
			for place, bit := range x.Bits() {
				e.charge(bit, t.Weight*x.SignOf(place)<<place, false)
			}
			continue
		}
		steps := x.Order().Mapped(t.Weight, 0)
		e.Offset += steps.Values[0]
		for i := 1; i < len(steps.Values); i++ {
			e.charge(steps.Rungs[i], steps.Values[i]-steps.Values[i-1], i > 1)
		}
	}
}

// charge adds a weight to the cost for when the literal holds.
func (e *Encoder) charge(lit cnf.Lit, weight int, follows bool) {
	if weight < 0 {
		e.Offset += weight
		lit, weight = -lit, -weight
	}
	switch lit {
	case emit.False:
	case emit.True:
		e.Offset += weight
	default:
		e.Soft = append(e.Soft, Soft{-lit, weight, follows})
	}
}
