package ground

import (
	"cmp"
	"math/big"
	"reflect"
	"strconv"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/model"
)

// A preference is one instance of a rule that may be broken, at a cost.
type preference struct {
	rule, instance string
	formula        model.Constraint
	cost           model.Expr
}

// preferences grounds a rule that ends in prefer. It adds nothing to the model but definitions of helpers.
func (l *loader) preferences(s language.Statement, rule *node) {
	g, name := l.grounder, ruleName(s)
	var visit func(n *node)
	visit = func(n *node) {
		if n.Op == language.OpForall {
			g.run(n.nest, func() { visit(n.args[0]) })
			return
		}
		g.spend(n, budget{instances: 1})
		g.definitions = g.definitions[:0]
		if wish, cost := g.logical(n.args[0]), number(1); wish.kind != isTruth || wish.n == 0 {
			if len(n.args) > 1 {
				cost = g.operand(n.args[1])
			}
			p := preference{name, string(g.appendBound(nil)), wish.constraint(), cost.expr()}
			l.wishes, l.costs = append(l.wishes, p), append(l.costs, penalty(wish, cost))
		}
		for _, definition := range g.definitions {
			l.model.Require(name, definition)
		}
		g.earlierTerms = g.used.terms
	}
	g.catchOverflow(rule, func() { visit(rule) })
	g.refuseCountingDown(rule)
	l.lastPreference = rule
}

func ruleName(s language.Statement) string { return cmp.Or(s.Name.Text, "line "+strconv.Itoa(s.Line)) }

// addCosts makes the costs of the preferences a part of the objective.
func (l *loader) addCosts() {
	if l.lastPreference == nil {
		return
	}
	l.hasPreferences = true
	l.grounder.catchOverflow(l.lastPreference, func() {
		switch own := l.model.Objective(); {
		case own.Maximize:
			l.model.Maximize(model.Sum{own.Expr, scaled(-1, l.costs)})
		case own.Expr != nil:
			l.model.Minimize(append(l.costs, own.Expr))
		default:
			l.model.Minimize(append(l.costs, model.Const(0)))
		}
	})
}

func scaled(factor int, e model.Expr) model.Expr {
	return model.Product{A: model.Const(factor), B: e}
}

// penalty is the cost where the wish is false, and otherwise 0. It is linear where it can be,
// since an optimiser gets its bounds from that.
func penalty(wish, cost value) model.Expr {
	if wish.kind == isTruth {
		return cost.expr()
	}
	isBroken := not(wish).expr()
	if cost.isConstant() {
		return scaled(cost.n, isBroken)
	}
	// With an excess that is positive just where the wish is false, a cost of
	// rate * excess + fee is rate * max(0, excess) + fee * [the wish is false].
	if excess, ok := excessOf(wish.constraint()); ok {
		if rate, fee, ok := proportion(linearOf(cost.expr()), linearOf(excess)); ok {
			sum := model.Sum{scaled(rate, model.Max{model.Const(0), excess})}
			if fee != 0 {
				sum = append(sum, scaled(fee, isBroken))
			}
			return sum
		}
	}
	if vanishes(cost.expr(), wish.constraint()) {
		return cost.expr()
	}
	return model.Element{Of: []model.Expr{model.Const(0), cost.expr()}, Index: isBroken}
}

// excessOf returns an integer that is positive just where an inequality is false.
func excessOf(c model.Constraint) (model.Expr, bool) {
	compare, _ := c.(model.Compare)
	switch a, b := compare.A, compare.B; {
	case a == nil:
	case compare.Op == model.AtMost:
		return model.Sum{a, scaled(-1, b)}, true
	case compare.Op == model.AtLeast:
		return model.Sum{b, scaled(-1, a)}, true
	case compare.Op == model.Less:
		return model.Sum{a, scaled(-1, b), model.Const(1)}, true
	case compare.Op == model.Greater:
		return model.Sum{b, scaled(-1, a), model.Const(1)}, true
	}
	return nil, false
}

// vanishes reports whether a cost is seen to be 0 wherever the wish holds, as
// 3 * abs(a - b) is for a = b, and max(0, a - b) for a <= b.
func vanishes(cost model.Expr, wish model.Constraint) bool {
	gap, isInequality := excessOf(wish)
	if c, ok := wish.(model.Compare); ok && c.Op == model.Equal {
		gap = model.Sum{c.A, scaled(-1, c.B)}
	} else if in, ok := wish.(model.In); ok && in.Values.Len() == 1 {
		gap = model.Sum{in.Var, model.Const(-in.Values.Min())}
	} else if !isInequality {
		return false
	}
	// An inner expression is 0, or with an inequality at most 0, if it is a multiple of the gap.
	followsGap := func(inner model.Expr) bool {
		rate, rest, ok := proportion(linearOf(inner), linearOf(gap))
		return ok && rest == 0 && (rate > 0 || !isInequality)
	}
	parts := linearOf(cost)
	for _, part := range parts.terms {
		switch e := part.of.(type) {
		case model.Abs:
			if isInequality || !followsGap(e.Of) {
				return false
			}
		case model.Max:
			isPositivePart := len(e) == 2 && (isZero(e[0]) && followsGap(e[1]) || isZero(e[1]) && followsGap(e[0]))
			if !isPositivePart {
				return false
			}
		default:
			return false
		}
	}
	return parts.constant.Sign() == 0
}

func isZero(e model.Expr) bool { c, ok := e.(model.Const); return ok && c == 0 }

// A linear form is a constant, and multiples of expressions that are no sums. Its numbers cannot overflow.
type linear struct {
	constant *big.Int
	terms    []multiple
}

type multiple struct {
	factor *big.Int
	of     model.Expr
}

func linearOf(e model.Expr) linear {
	form := linear{constant: new(big.Int)}
	times := func(a *big.Int, b int) *big.Int { return new(big.Int).Mul(a, big.NewInt(int64(b))) }
	var add func(factor *big.Int, e model.Expr)
	add = func(factor *big.Int, e model.Expr) {
		switch e := e.(type) {
		case model.Const:
			form.constant.Add(form.constant, times(factor, int(e)))
			return
		case model.Term:
			add(times(factor, e.Coefficient), e.Var)
			return
		case model.Sum:
			for _, term := range e {
				add(factor, term)
			}
			return
		case model.Product:
			if c, ok := e.A.(model.Const); ok {
				add(times(factor, int(c)), e.B)
				return
			}
		}
		form.terms = append(form.terms, multiple{factor, e})
	}
	add(big.NewInt(1), e)
	return form
}

// proportion reports whether a = rate * b + rest. It looks for each term first where the last
// one was found, since the two are mostly written alike.
func proportion(a, b linear) (rate, rest int, ok bool) {
	count := len(b.terms)
	if count == 0 || len(a.terms) != count {
		return 0, 0, false
	}
	var ratio *big.Int
	isMatched, at, tries := make([]bool, count), 0, 4*count+100
	for _, term := range a.terms {
		for ; isMatched[at] || !reflect.DeepEqual(term.of, b.terms[at].of); at = (at + 1) % count {
			if tries--; tries == 0 {
				return 0, 0, false
			}
		}
		match := b.terms[at]
		if ratio == nil && match.factor.Sign() != 0 {
			ratio = new(big.Int).Quo(term.factor, match.factor)
		}
		if ratio == nil || new(big.Int).Mul(ratio, match.factor).Cmp(term.factor) != 0 {
			return 0, 0, false
		}
		isMatched[at], at = true, (at+1)%count
	}
	left := new(big.Int).Sub(a.constant, new(big.Int).Mul(ratio, b.constant))
	const safeBits = 60
	return int(ratio.Int64()), int(left.Int64()), ratio.BitLen() < safeBits && left.BitLen() < safeBits
}
