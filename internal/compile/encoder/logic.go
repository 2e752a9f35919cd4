package encoder

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// This file walks a nested constraint. What a rule demands outright becomes clauses,
// and only a part that is one option among several gets a literal of its own.

// maxImpliedSteps is the size of the largest implied sum that saves more than it costs.
const maxImpliedSteps = 2_000

// require says that c comes out as wanted, under the condition at hand.
func (e *Encoder) require(constraint model.Constraint, wanted bool) {
	switch c := constraint.(type) {
	case model.Not:
		e.require(c.Of, !wanted)
	case model.Var, model.In:
		e.requireSome(c, wanted)
	case model.Or, model.AnyOf, model.If, model.And:
		if _, isAnd := c.(model.And); isAnd != wanted {
			e.requireSome(c, wanted)
		} else {
			eachPart(c, wanted, e.require)
		}
	case model.Iff:
		e.requireParity([]model.Constraint{c.A, c.B}, !wanted)
	case model.Xor:
		e.requireParity(c, wanted)
	case model.Linear:
		if f := e.ofLinear(c); !e.currentRule().Implied || f.Steps() <= maxImpliedSteps {
			e.sums.Require(f, opFor(c.Op, wanted))
		}
	case model.Compare:
		e.requireCompare(c, wanted)
	default:
		if wanted {
			e.requireGlobal(c)
		} else {
			e.requireNegation(c)
		}
	}
}

// eachPart calls visit with each part of a junction, and with how the part has to come
// out for the whole to come out as wanted.
func eachPart(junction model.Constraint, wanted bool, visit func(model.Constraint, bool)) {
	switch c := junction.(type) {
	case model.And:
		for _, part := range c {
			visit(part, wanted)
		}
	case model.Or:
		for _, part := range c {
			visit(part, wanted)
		}
	case model.AnyOf:
		for _, option := range c.Options {
			visit(option, wanted)
		}
	case model.If:
		visit(c.When, !wanted)
		visit(c.Then, wanted)
	}
}

// A disjunction gathers literals on e.stack, through any depth of "or" and "not".
type disjunction struct {
	e *Encoder
	p emit.Polarity
	// With holdsBack, the last part that takes several clauses is kept in held.
	holdsBack  bool
	held       model.Constraint
	heldWanted bool
}

func (d *disjunction) gather(constraint model.Constraint, wanted bool) {
	switch c := constraint.(type) {
	case model.Not:
		d.gather(c.Of, !wanted)
		return
	case model.In:
		d.gatherIn(c, wanted)
		return
	case model.Or, model.AnyOf, model.If, model.And:
		if _, isAnd := c.(model.And); isAnd != wanted {
			eachPart(c, wanted, d.gather)
			return
		}
	case model.Var, model.Linear, model.Compare:
		d.push(c, wanted)
		return
	}
	if d.holdsBack {
		constraint, wanted, d.held, d.heldWanted = d.held, d.heldWanted, constraint, wanted
	}
	if constraint != nil {
		d.push(constraint, wanted)
	}
}

// gatherIn spells a set of one-hot values out, as a textbook does.
func (d *disjunction) gatherIn(c model.In, wanted bool) {
	e := d.e
	switch alwaysHolds := e.domain(c.Var).Intersect(c.Values) == e.domain(c.Var); {
	case wanted && d.holdsBack && e.views.IsOnlyOneHot(c.Var) && !alwaysHolds:
		e.stack = e.views.AppendIn(e.stack, c.Var, c.Values)
	case alwaysHolds && wanted: // as a given does after propagation, which needs no integer
		e.stack = append(e.stack, emit.True)
	default:
		d.push(c, wanted)
	}
}

func (d *disjunction) push(c model.Constraint, wanted bool) {
	var lit cnf.Lit
	if wanted {
		lit = d.e.literal(c, d.p)
	} else {
		lit = -d.e.literal(c, d.p.Flipped())
	}
	d.e.stack = append(d.e.stack, lit)
}

// maxCondition is the most literals that are repeated in each clause of a part, to
// spare that part a literal of its own.
const maxCondition = 2

// requireSome requires a constraint that is a disjunction, as wanted.
func (e *Encoder) requireSome(c model.Constraint, wanted bool) {
	start := len(e.stack)
	d := disjunction{e: e, p: emit.Sufficient, holdsBack: true}
	d.gather(c, wanted)
	e.stack = e.stack[:start+len(slices.DeleteFunc(e.stack[start:], func(lit cnf.Lit) bool { return lit == emit.False }))]
	switch others := e.stack[start:]; {
	case slices.Contains(others, emit.True):
	case d.held == nil:
		e.w.Clause(others...)
	case len(others) == 0 || len(e.w.Condition())+len(others) <= maxCondition:
		e.w.Unless(slices.Concat(e.w.Condition(), others), func() { e.require(d.held, d.heldWanted) })
	default:
		d.push(d.held, d.heldWanted)
		e.w.Clause(e.stack[start:]...)
	}
	e.stack = e.stack[:start]
}

// some returns the literal for a constraint that is a disjunction, as wanted.
func (e *Encoder) some(c model.Constraint, wanted bool, p emit.Polarity) cnf.Lit {
	start := len(e.stack)
	d := disjunction{e: e, p: p}
	d.gather(c, wanted)
	lit := e.w.Or(p, e.stack[start:]...)
	e.stack = e.stack[:start]
	return lit
}

// requireParity says that an odd number of the parts hold, or an even one.
func (e *Encoder) requireParity(parts []model.Constraint, odd bool) {
	if len(parts) == 0 {
		parts = []model.Constraint{model.Or{}}
	}
	others, last := e.parity(parts[:len(parts)-1]), parts[len(parts)-1]
	if !odd {
		others = -others
	}
	if others == emit.True || others == emit.False {
		e.require(last, others == emit.False)
	} else {
		e.w.Same(-others, e.literal(last, emit.Exact))
	}
}

func (e *Encoder) parity(parts []model.Constraint) cnf.Lit {
	odd := emit.False
	for _, part := range parts {
		odd = e.w.Xor(odd, e.literal(part, emit.Exact))
	}
	return odd
}

// literal returns the literal of a constraint. Equal constraints share one.
func (e *Encoder) literal(constraint model.Constraint, p emit.Polarity) cnf.Lit {
	switch c := constraint.(type) {
	case model.Var:
		return -e.views.Is(c, 0)
	case model.Not:
		return -e.literal(c.Of, p.Flipped())
	case model.In:
		return e.views.Of(c.Var).Among(c.Values, p)
	case model.Or, model.AnyOf, model.If:
		return e.some(c, true, p)
	case model.And:
		return -e.some(c, false, p.Flipped())
	case model.Iff:
		return -e.parity([]model.Constraint{c.A, c.B})
	case model.Xor:
		return e.parity(c)
	case model.Linear:
		return e.sums.Literal(e.ofLinear(c), c.Op, p)
	case model.Compare:
		return e.compareLiteral(c, p)
	}
	lit := e.w.NewLit(func() string { return e.views.Model.Describe(constraint) })
	e.w.Reify(lit, p, func(wanted bool) { e.require(constraint, wanted) })
	return lit
}
