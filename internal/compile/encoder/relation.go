package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// relation forbids pairs of values one by one where they are few. Otherwise it
// says, in both directions, that a value needs one of its partners, which also
// lets unit propagation remove a value that has none left (Gent, 2002).
func (e *Encoder) relation(c model.Relation) {
	var forbidden [][2]cnf.Lit
	for a := range e.domain(c.A).Values() {
		for b := range e.domain(c.B).Values() {
			if !c.Allows(a, b) {
				forbidden = append(forbidden, [2]cnf.Lit{e.views.Is(c.A, a), e.views.Is(c.B, b)})
			}
		}
	}
	const fewPerValue = 3
	if len(forbidden) <= fewPerValue*min(e.domain(c.A).Len(), e.domain(c.B).Len()) && 2*len(forbidden) <= e.domain(c.A).Len()*e.domain(c.B).Len() {
		for _, pair := range forbidden {
			e.w.Clause(-pair[0], -pair[1])
		}
		return
	}
	e.supports(c.A, c.B, c.Allows)
	e.supports(c.B, c.A, func(b, a int) bool { return c.Allows(a, b) })
}

func (e *Encoder) supports(v, partner model.Var, allows func(value, partnerValue int) bool) {
	for value := range e.domain(v).Values() {
		partners := e.domain(partner).Filter(func(other int) bool { return allows(value, other) })
		if partners != e.domain(partner) {
			e.w.Implies(e.views.Is(v, value), e.views.AppendIn(nil, partner, partners)...)
		}
	}
}
