package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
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
		if !x.FitsOrder() && e.extras.OnDemand {
			e.chargeCoarsely(x, t.Weight)
			continue
		}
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

// chargeCoarsely charges a wide term by a few evenly spaced steps. That comes to no more
// than the term, which is all that a lower bound needs.
func (e *Encoder) chargeCoarsely(x *integer.Integer, weight int) {
	const steps = 32
	stride := (x.Values.Max()-x.Values.Min())/steps + 1
	for i := 1; i < steps; i++ {
		if weight > 0 {
			e.charge(x.AtLeast(x.Values.Min()+i*stride), weight*stride, i > 1)
		} else {
			e.charge(-x.AtLeast(x.Values.Max()-i*stride+1), -weight*stride, i > 1)
		}
	}
	e.Offset += min(weight*x.Values.Min(), weight*x.Values.Max())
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
