package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// An integer has no value where it divides by zero or indexes out of range, and neither has
// any function of it. Package model sees to that for the operands that reach it. This file
// is for those that the result does not need, such as the base of pow(1/x, 0).

// hasValues is the condition that an integer has a value, or that all those of a list have.
func (g *grounder) hasValues(n *node, v value) value {
	if l, ok := v.ref.(*list); ok {
		g.spend(n, budget{steps: len(l.items)})
		var each junction
		for _, item := range l.items {
			each.add(g.hasValues(n, item))
		}
		return each.value()
	}
	if g.mustKeep(v) {
		return formula(model.Eq(model.Product{A: model.Const(0), B: v.expr()}, model.Const(0)))
	}
	return truth(true)
}

// mustKeep reports whether an operand that plays no other part must stay, as it may have no value.
func (g *grounder) mustKeep(v value) bool {
	keep := v.kind == isInteger && !g.dropsOperands && mayLackValue(v.expr())
	g.keptOperand = g.keptOperand || keep
	return keep
}

// keptOperandsMark ends the text in a DIMACS header if mustKeep made a difference. The
// first release of the language dropped such operands, and its files have no mark.
const keptOperandsMark = "\n# clausal: an operand with no value is never dropped"

func mayLackValue(e model.Expr) bool {
	switch e := e.(type) {
	case model.Quotient, model.Remainder, model.Element:
		return true
	case model.Sum:
		return slices.ContainsFunc(e, mayLackValue)
	case model.Min:
		return slices.ContainsFunc(e, mayLackValue)
	case model.Max:
		return slices.ContainsFunc(e, mayLackValue)
	case model.Product:
		return mayLackValue(e.A) || mayLackValue(e.B)
	case model.Abs:
		return mayLackValue(e.Of)
	}
	return false
}
