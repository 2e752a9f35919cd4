package encode

import (
	"errors"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// A Soft is a literal that an objective would like to hold.
type Soft struct {
	Lit cnf.Lit
	// Weight is what it costs if it does not. It is positive.
	Weight int
	// Follows is set if the literal holds whenever that of the Soft before it does.
	Follows bool
}

// objective states the model's objective as a cost: a Soft for each step of a term.
func (e *encoder) objective() {
	o := e.stated.Objective()
	if o.Expr == nil {
		return
	}
	e.begin(objectiveRule, noVar)
	e.require(hasValue(o.Expr), true)
	cost := e.ofExpr(o.Expr)
	if o.Maximize {
		cost = cost.times(-1, 0)
	}
	cost = e.withGroups(cost)
	e.Offset = cost.constant
	for _, t := range cost.terms {
		x := e.integerOf(t)
		if !e.fitsOrder(x) {
			for place, bit := range e.bitsOf(x) {
				e.charge(bit, t.weight*signOf(x, place)<<place, false)
			}
			continue
		}
		steps := e.orderOf(x).mapped(t.weight, 0)
		e.Offset += steps.values[0]
		for i := 1; i < len(steps.values); i++ {
			e.charge(steps.rungs[i], steps.values[i]-steps.values[i-1], i > 1)
		}
	}
}

// charge adds a weight to the cost for when the literal holds.
func (e *encoder) charge(lit cnf.Lit, weight int, follows bool) {
	if weight < 0 {
		e.Offset += weight
		lit, weight = -lit, -weight
	}
	switch lit {
	case never:
	case always:
		e.Offset += weight
	default:
		e.Soft = append(e.Soft, Soft{-lit, weight, follows})
	}
}

// Literal returns a literal that holds exactly when the constraint does, as for an
// assumption. It may add variables and clauses at the end of the Formula, so it is not
// safe for concurrent use.
func (r *Result) Literal(c model.In) (lit cnf.Lit, err error) {
	e := r.encoder
	if e == nil {
		return 0, errors.New("only a Result from Encode can be added to")
	}
	err = attempt(func() {
		e.begin(noRule, c.Var)
		if lit = never; !e.refuted {
			lit = e.among(e.integer(c.Var), c.Values, exact)
		}
		lit = e.solid(lit)
	})
	return lit, err
}
