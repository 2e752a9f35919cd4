package encode

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// anyOf is one clause. For a given, it is a unit clause.
func (e *encoder) anyOf(options ...model.In) {
	var lits []cnf.Lit
	for _, option := range options {
		if e.options.Encoding == Compact && e.domains[option.Var].Minus(option.Values).Len() == 0 {
			return
		}
		lits = e.appendIn(lits, option.Var, option.Values)
	}
	e.clause(lits...)
}

// relation forbids pairs of values one by one where they are few. Otherwise it
// says, in both directions, that a value needs one of its partners, which also
// lets unit propagation remove a value that has none left (Gent, 2002).
func (e *encoder) relation(c model.Relation) {
	var forbidden [][2]cnf.Lit
	for a := range e.domains[c.A].Values() {
		for b := range e.domains[c.B].Values() {
			if !c.Allows(a, b) {
				forbidden = append(forbidden, [2]cnf.Lit{e.is(c.A, a), e.is(c.B, b)})
			}
		}
	}
	const fewPerValue = 3
	if len(forbidden) <= fewPerValue*min(e.domains[c.A].Len(), e.domains[c.B].Len()) && 2*len(forbidden) <= e.domains[c.A].Len()*e.domains[c.B].Len() {
		for _, pair := range forbidden {
			e.clause(-pair[0], -pair[1])
		}
		return
	}
	e.supports(c.A, c.B, c.Allows)
	e.supports(c.B, c.A, func(b, a int) bool { return c.Allows(a, b) })
}

func (e *encoder) supports(v, partner model.Var, allows func(value, partnerValue int) bool) {
	for value := range e.domains[v].Values() {
		partners := e.domains[partner].Filter(func(other int) bool { return allows(value, other) })
		if partners != e.domains[partner] {
			e.implies(e.is(v, value), e.appendIn(nil, partner, partners)...)
		}
	}
}
