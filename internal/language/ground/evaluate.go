package ground

import (
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/model"
)

func (g *grounder) evaluate(n *node) value {
	switch n.Op {
	case language.OpNumber:
		return value{tag: tag{kind: isNumber, origin: written}, n: n.Number}
	case language.OpTruth:
		return truth(n.Number == 1)
	case language.OpText:
		return value{tag: tag{kind: isText}, ref: n.Name}
	case language.OpName:
		return g.named(n)
	case language.OpApply:
		return g.apply(n)
	case language.OpField:
		if n.args[0].field != nil {
			return g.index(n.args[0])
		}
		return g.field(n, g.evaluate(n.args[0]))
	case language.OpTable:
		return g.writtenTable(n)
	case language.OpList, language.OpFor:
		return listOf(g.items(n))
	case language.OpRange:
		return g.span(n, new(list))
	case language.OpMinus, language.OpSubtract:
		return g.minus(n)
	case language.OpAdd:
		return g.add(n)
	case language.OpTimes:
		return g.times(n, g.operand(n.args[0]), g.operand(n.args[1]))
	case language.OpDivide, language.OpModulo:
		return g.divide(n)
	case language.OpCompare:
		return g.compare(n, n.Name, g.evaluate(n.args[0]), g.evaluate(n.args[1]))
	case language.OpIn:
		return g.isIn(n, g.evaluate(n.args[0]), g.sequence(n.args[1]))
	case language.OpIf:
		return g.choice(n)
	default:
		return g.connective(n)
	}
}

// expect fails unless the value is what the test asks for.
func (g *grounder) expect(n *node, v value, ok bool, what string) value {
	if !ok {
		g.mismatch(n, v, what)
	}
	return v
}

func (g *grounder) mismatch(n *node, v value, what string) {
	hint := ""
	if what == "an integer" && v.kind == isList && v.row() == nil && v.length() > 0 {
		hint = "; take an item, as in p[0], or join lists with [x for part in [A, B], x in part]"
	}
	g.fail(n, "expected %s, found %s%s", what, g.describe(v), hint)
}

// scalar has a short cut for a loop variable, the commonest operand of all.
func (g *grounder) scalar(n *node) value {
	if s := n.symbol; s != nil && s.kind == isNumber && s.body == nil {
		return s.value
	}
	v := g.evaluate(n)
	if !v.isScalar() {
		v = g.asScalar(n, v)
		g.expect(n, v, v.isScalar(), "an integer")
	}
	return v
}

func (g *grounder) constant(n *node) value {
	v := g.operand(n)
	if !v.isConstant() {
		g.mismatch(n, v, "a constant number")
	}
	return v
}

func (g *grounder) logical(n *node) value {
	v := g.evaluate(n)
	if !v.isLogical() {
		v = g.asLogical(n, v)
		g.expect(n, v, v.isLogical(), "a formula, such as an atom or a comparison")
	}
	if g.solution != nil {
		return g.workedOut(v)
	}
	return v
}

func (g *grounder) sequence(n *node) value {
	v := g.evaluate(n)
	if !v.isSequence() {
		g.mismatch(n, v, "a list, or a range such as 1..9")
	}
	return v
}

func (g *grounder) named(n *node) value {
	switch s := n.symbol; {
	case s.body != nil:
		return g.call(n, g.evaluate)
	case s.family != nil:
		return g.member(s.family, 0)
	case s.size > 0:
		g.spend(n, budget{terms: s.size})
	}
	return n.symbol.value
}

func (g *grounder) apply(n *node) value {
	switch {
	case n.function != nil && g.solution != nil:
		return g.workedOut(n.function.apply(g, n))
	case n.function != nil:
		return n.function.apply(g, n)
	case n.symbol != nil:
		return g.call(n, g.evaluate)
	}
	return g.index(n)
}

// call gives a def's parameters their values while visit works on its body.
func (g *grounder) call(n *node, visit func(body *node) value) value {
	g.spend(n, budget{steps: 1})
	// An argument may call the same def, so no parameter is set until all are known.
	type argument struct {
		value
		size int
	}
	arguments := make([]argument, 0, 4)
	for _, arg := range n.args {
		terms := g.used.terms
		v := g.evaluate(arg)
		arguments = append(arguments, argument{v, g.used.terms - terms})
	}
	outer := len(g.bound)
	for i, s := range n.symbol.parameters {
		if s.value, s.size = arguments[i].value, arguments[i].size; s.isConstant() {
			s.size = 0
		}
		g.bound = append(g.bound, s)
	}
	v := visit(n.symbol.body)
	g.bound = g.bound[:outer]
	return v
}

// each visits the value of an argument, or each value of "EXPR for LOOPS".
func (g *grounder) each(arg *node, visit func(*node, value)) {
	if arg.Op != language.OpFor {
		visit(arg, g.evaluate(arg))
		return
	}
	g.run(arg.nest, func() { visit(arg.args[0], g.evaluate(arg.args[0])) })
}

// items returns those of a list, or of a "for" that stands where a list is wanted.
func (g *grounder) items(n *node) []value {
	args := n.args
	if n.Op == language.OpFor {
		args = []*node{n}
	}
	items := make([]value, 0, len(args))
	for _, arg := range args {
		g.each(arg, func(_ *node, v value) {
			if items = append(items, v); arg.Op == language.OpFor && (v.isConstant() || v.isSequence()) {
				g.spend(n, budget{terms: 1})
			}
		})
	}
	return items
}

// span evaluates a range into r.
func (g *grounder) span(n *node, r *list) value {
	low, high := g.settlePair(n)
	for i, end := range [...]value{low, high} {
		g.expect(n.args[i], g.asNumber(end), end.isConstant(), "a constant number")
	}
	if min(low.n, high.n) < -model.MaxValue || max(low.n, high.n) > model.MaxValue {
		g.fail(n, "the ends of a range must lie within %d of zero", model.MaxValue)
	}
	*r = list{first: number(low.n), length: max(high.n-low.n+1, 0)}
	if low.enum == high.enum {
		r.first.enum = low.enum
	}
	if low.origin == high.origin || max(low.origin, high.origin) == fromCell {
		r.first.origin = max(low.origin, high.origin)
	}
	return r.value()
}

// choice evaluates only the branch that a constant condition picks, so the other may
// hold an index that is out of range.
func (g *grounder) choice(n *node) value {
	condition := g.logical(n.args[0])
	if condition.kind == isTruth {
		return g.evaluate(n.args[2-condition.n])
	}
	a, b := g.settlePair(n)
	if a.isLogical() && b.isLogical() {
		either := all(implies(condition, a), implies(not(condition), b))
		either.minus = max(a.minus, b.minus)
		return either
	}
	return value{tag: tag{kind: isInteger, enum: g.commonEnum(n, g.asNumber(a), g.asNumber(b))}, ref: model.Element{Of: []model.Expr{b.expr(), a.expr()}, Index: condition.expr()}}
}

// commonEnum refuses to mix two enums, which is a slip wherever it happens.
func (g *grounder) commonEnum(n *node, a, b value) enumID {
	if a.enum != b.enum && a.enum != 0 && b.enum != 0 {
		g.fail(n, "this mixes a value of %s with one of %s", g.enums[a.enum].name, g.enums[b.enum].name)
	}
	return min(a.enum, b.enum)
}
