package ground

import (
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/model"
)

// connective works from left to right, and stops at a constant that settles the
// result. So "i < n -> q(i+1)" never asks for a q that is not there.
func (g *grounder) connective(n *node) value {
	switch n.Op {
	case language.OpNot:
		return g.negate(g.logical(n.args[0]))
	case language.OpImplies:
		premise := g.logical(n.args[0])
		if premise.kind == isTruth && premise.n == 0 {
			return truth(true)
		}
		return implies(premise, g.logical(n.args[1]))
	case language.OpIff:
		return iff(g.logical(n.args[0]), g.logical(n.args[1]))
	case language.OpXor:
		return not(iff(g.logical(n.args[0]), g.logical(n.args[1])))
	case language.OpForall, language.OpExists:
		j := junction{isOr: n.Op == language.OpExists}
		g.run(n.nest, func() { j.add(g.logical(n.args[0])) })
		return j.value()
	default:
		j := junction{isOr: n.Op == language.OpOr, room: len(n.args)}
		for i := 0; i < len(n.args) && !j.settled; i++ {
			j.add(g.logical(n.args[i]))
		}
		return j.value()
	}
}

// A junction gathers the parts of an "and" or an "or", without the constants.
type junction struct {
	isOr, settled bool
	room          int
	parts         []model.Constraint
}

func (j *junction) add(v value) {
	if v.kind == isTruth {
		j.settled = j.settled || (v.n == 1) == j.isOr
		return
	}
	if j.parts == nil {
		j.parts = make([]model.Constraint, 0, j.room)
	}
	j.parts = append(j.parts, v.constraint())
}

func (j *junction) value() value {
	switch {
	case j.settled || len(j.parts) == 0:
		return truth(j.settled == j.isOr)
	case len(j.parts) == 1:
		return formula(j.parts[0])
	case j.isOr:
		return formula(model.Or(j.parts))
	}
	return formula(model.And(j.parts))
}

func all(parts ...value) value {
	var j junction
	for _, part := range parts {
		j.add(part)
	}
	return j.value()
}

func not(v value) value {
	if v.kind == isTruth {
		return truth(v.n == 0)
	}
	if negation, ok := v.ref.(model.Not); ok {
		return formula(negation.Of)
	}
	return formula(model.Not{Of: v.constraint()})
}

func implies(premise, conclusion value) value {
	if premise.kind == isFormula && conclusion.kind == isFormula {
		return formula(model.If{When: premise.constraint(), Then: conclusion.constraint()})
	}
	return not(all(premise, not(conclusion)))
}

func iff(a, b value) value {
	switch {
	case a.kind == isFormula && b.kind == isFormula:
		return formula(model.Iff{A: a.constraint(), B: b.constraint()})
	case a.kind == isFormula:
		return iff(b, a)
	case a.n == 1:
		b.minus = 0 // it has been used as a formula
		return b
	}
	return not(b)
}
