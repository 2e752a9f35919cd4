package encode

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// This file walks a nested constraint. What a rule demands outright becomes clauses,
// and only a part that is one option among several gets a literal of its own.

// require says that c comes out as wanted, under the condition at hand.
func (e *encoder) require(constraint model.Constraint, wanted bool) {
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
		e.requireComparison(e.ofLinear(c), opFor(c.Op, wanted))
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
	e *encoder
	p polarity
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
	if x := e.integer(c.Var); wanted && d.holdsBack && x.isOneHot && !x.hasOrder() && x.values.Minus(c.Values).Len() > 0 {
		e.stack = e.appendIn(e.stack, c.Var, c.Values)
		return
	}
	d.push(c, wanted)
}

func (d *disjunction) push(c model.Constraint, wanted bool) {
	var lit cnf.Lit
	if wanted {
		lit = d.e.literal(c, d.p)
	} else {
		lit = -d.e.literal(c, d.p.flipped())
	}
	d.e.stack = append(d.e.stack, lit)
}

// maxCondition is the most literals that are repeated in each clause of a part, to
// spare that part a literal of its own.
const maxCondition = 2

// requireSome requires a constraint that is a disjunction, as wanted.
func (e *encoder) requireSome(c model.Constraint, wanted bool) {
	start := len(e.stack)
	d := disjunction{e: e, p: sufficient, holdsBack: true}
	d.gather(c, wanted)
	e.stack = e.stack[:start+len(slices.DeleteFunc(e.stack[start:], func(lit cnf.Lit) bool { return lit == never }))]
	switch others := e.stack[start:]; {
	case slices.Contains(others, always):
	case d.held == nil:
		e.clause(others...)
	case len(others) == 0 || len(e.unless)+len(others) <= maxCondition:
		e.under(slices.Concat(e.unless, others), func() { e.require(d.held, d.heldWanted) })
	default:
		d.push(d.held, d.heldWanted)
		e.clause(e.stack[start:]...)
	}
	e.stack = e.stack[:start]
}

// some returns the literal for a constraint that is a disjunction, as wanted.
func (e *encoder) some(c model.Constraint, wanted bool, p polarity) cnf.Lit {
	start := len(e.stack)
	d := disjunction{e: e, p: p}
	d.gather(c, wanted)
	lit := e.or(p, e.stack[start:]...)
	e.stack = e.stack[:start]
	return lit
}

// requireParity says that an odd number of the parts hold, or an even one.
func (e *encoder) requireParity(parts []model.Constraint, odd bool) {
	if len(parts) == 0 {
		parts = []model.Constraint{model.Or{}}
	}
	others, last := e.parity(parts[:len(parts)-1]), parts[len(parts)-1]
	if !odd {
		others = -others
	}
	if others == always || others == never {
		e.require(last, others == never)
	} else {
		e.same(-others, e.literal(last, exact))
	}
}

func (e *encoder) parity(parts []model.Constraint) cnf.Lit {
	odd := never
	for _, part := range parts {
		odd = e.xor(odd, e.literal(part, exact))
	}
	return odd
}

// literal returns the literal of a constraint. Equal constraints share one.
func (e *encoder) literal(constraint model.Constraint, p polarity) (lit cnf.Lit) {
	known := e.Formula.NumVars()
	switch c := constraint.(type) {
	case model.Var:
		if int(c) < len(e.Map) && e.Map[c].First != 0 && e.Map[c].Code != nil {
			return e.Map[c].First.Lit()
		}
		return -e.is(c, 0)
	case model.Not:
		return -e.literal(c.Of, p.flipped())
	case model.In:
		lit = e.among(e.integer(c.Var), c.Values, p)
	case model.Or, model.AnyOf, model.If:
		lit = e.some(c, true, p)
	case model.And:
		lit = -e.some(c, false, p.flipped())
	case model.Iff:
		lit = -e.parity([]model.Constraint{c.A, c.B})
	case model.Xor:
		lit = e.parity(c)
	case model.Linear:
		lit = e.comparison(e.ofLinear(c), c.Op, p)
	case model.Compare:
		lit = e.compareLiteral(c, p)
	default:
		lit = e.fresh(nil)
		e.reify(lit, p, func(wanted bool) { e.require(c, wanted) })
	}
	if e.options.Describe && int(lit.Var()) > known {
		e.describe(lit, func() string { return shortened(e.model.Describe(constraint)) })
	}
	return lit
}

// reify ties a literal to the formula that require states or denies.
func (e *encoder) reify(lit cnf.Lit, p polarity, require func(wanted bool)) {
	if p&sufficient != 0 {
		e.under([]cnf.Lit{-lit}, func() { require(true) })
	}
	if p&necessary != 0 {
		e.under([]cnf.Lit{lit}, func() { require(false) })
	}
}

// shortened keeps the meaning of a variable to about a line.
func shortened(text string) string {
	const most = 200
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}
