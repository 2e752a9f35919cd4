package ground

import (
	"math"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/model"
)

// Constants are worked out here, and refused if they leave 64 bits. The least such
// number is refused too, so that every constant can be negated.

func (g *grounder) exact(n *node, result int, fits bool) int {
	if !fits || result == math.MinInt {
		g.fail(n, "the result is too large to be exact")
	}
	return result
}

func (g *grounder) plus(n *node, a, b int) int { return g.exact(n, a+b, (a+b > a) == (b > 0)) }

func (g *grounder) product(n *node, a, b int) int { return g.exact(n, a*b, b == 0 || a*b/b == a) }

// A total gathers a sum, with its constants added up.
type total struct {
	constant int
	terms    model.Sum
}

func (g *grounder) addTo(t *total, n *node, v value) {
	if v.isConstant() {
		t.constant = g.plus(n, t.constant, v.n)
	} else {
		t.terms = append(t.terms, v.expr())
	}
}

func (t *total) value() value {
	switch {
	case len(t.terms) == 0:
		return number(t.constant)
	case t.constant != 0:
		return integer(append(t.terms, model.Const(t.constant)))
	case len(t.terms) == 1:
		return integer(t.terms[0])
	}
	return integer(t.terms)
}

func (g *grounder) add(n *node) value {
	var t total
	hasCell, hasMember := false, false
	for _, arg := range n.args {
		v := g.operand(arg)
		hasCell, hasMember = hasCell || v.origin == fromCell, hasMember || v.enum != 0
		g.addTo(&t, n, v)
	}
	sum := t.value()
	if hasCell && !hasMember && sum.kind == isNumber {
		sum.origin = fromCell
	}
	return sum
}

// operand evaluates a node that arithmetic is done on.
func (g *grounder) operand(n *node) value { return g.asNumber(g.scalar(n)) }

// asNumber is called on whatever counts as a number. It refuses a formula that a minus sign
// has negated, since -a + b could be (not a) + b as well as b - a.
func (g *grounder) asNumber(v value) value {
	if v.minus != 0 {
		g.refuseMinus(v)
	}
	return v
}

func (g *grounder) refuseMinus(v value) {
	if !g.stored {
		g.fail(g.minuses[v.minus], `this minus is ambiguous, as the formula after it counts as a number; write (not F) for 1 where F is false, or -1 * F for -1 where F is true`)
	}
}

func (g *grounder) minus(n *node) value {
	v := g.scalar(n.args[0])
	if n.Op == language.OpMinus && v.isLogical() {
		v = g.negate(v)
		v.minus = n.minus
		return v
	}
	if g.asNumber(v).isConstant() {
		return number(-v.n)
	}
	return g.times(n, number(-1), v)
}

func (g *grounder) times(n *node, a, b value) value {
	if b.isConstant() {
		a, b = b, a
	}
	if b.isConstant() {
		return number(g.product(n, a.n, b.n))
	}
	if variable, ok := b.ref.(model.Var); ok && a.isConstant() {
		return integer(variable.Times(a.n))
	}
	return integer(model.Product{A: a.expr(), B: b.expr()})
}

func (g *grounder) divide(n *node) value {
	a, b := g.operand(n.args[0]), g.operand(n.args[1])
	if b.isConstant() && b.n == 0 && !n.args[1].varies {
		g.fail(n, "this divides by zero")
	}
	if !a.isConstant() || !b.isConstant() || b.n == 0 {
		if n.Op == language.OpModulo {
			return integer(model.Remainder{A: a.expr(), B: b.expr()})
		}
		return integer(model.Quotient{A: a.expr(), B: b.expr()})
	}
	quotient, remainder := a.n/b.n, a.n%b.n
	if remainder != 0 && (remainder < 0) != (b.n < 0) { // Go rounds towards zero
		quotient, remainder = quotient-1, remainder+b.n
	}
	if n.Op == language.OpModulo {
		return number(remainder)
	}
	return number(quotient)
}
