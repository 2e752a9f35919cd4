package encode

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// This file turns comparisons into three kinds: a form is at most 0, is 0, or is not.

func opFor(op model.Op, wanted bool) model.Op {
	if wanted {
		return op
	}
	return bounds.Opposite(op)
}

// hasValue returns the constraint that an expression has a value.
func hasValue(exprs ...model.Expr) (conditions model.And) {
	for _, expr := range exprs {
		switch x := expr.(type) {
		case model.Sum:
			conditions = append(conditions, hasValue(x...)...)
		case model.Min:
			conditions = append(conditions, extremeHasValue(x)...)
		case model.Max:
			conditions = append(conditions, extremeHasValue(x)...)
		case model.Abs:
			conditions = append(conditions, hasValue(x.Of)...)
		case model.Product:
			conditions = append(conditions, hasValue(x.A, x.B)...)
		case model.Quotient:
			conditions = append(append(conditions, hasValue(x.A)...), model.Ne(x.B, model.Const(0)))
		case model.Remainder:
			conditions = append(conditions, hasValue(model.Quotient(x))...)
		case model.Element:
			conditions = append(conditions, model.Ge(x.Index, model.Const(x.First)), model.Lt(x.Index, model.Const(x.First+len(x.Of))))
			for i, entry := range x.Of {
				if own := hasValue(entry); own != nil {
					conditions = append(conditions, model.If{When: model.Eq(x.Index, model.Const(x.First+i)), Then: own})
				}
			}
		}
	}
	return conditions
}

func extremeHasValue(parts []model.Expr) model.And {
	if len(parts) == 0 {
		return model.And{model.Or{}}
	}
	return hasValue(parts...)
}

// difference returns the form A - B, exact enough for the polarity of the comparison.
func (e *encoder) difference(c model.Compare, p polarity) (f form) {
	switch c.Op {
	case model.Equal, model.NotEqual:
		p = exact
	case model.AtMost, model.Less:
		p = p.flipped()
	case model.AtLeast, model.Greater:
	}
	e.addExpr(&f, 1, c.A, p)
	e.addExpr(&f, -1, c.B, p)
	return f.tidied()
}

func (e *encoder) requireCompare(c model.Compare, wanted bool) {
	conditions := hasValue(c.A, c.B)
	if !wanted && conditions != nil {
		e.clause(-e.compareLiteral(c, necessary))
		return
	}
	e.require(conditions, true)
	if c.Op = opFor(c.Op, wanted); c.Op == model.Equal && len(e.unless) == 0 {
		e.offerResult(c.A, c.B)
		e.offerResult(c.B, c.A)
	}
	e.requireComparison(e.difference(c, sufficient), c.Op)
}

// offerResult lets a variable that always equals a function serve as its result.
func (e *encoder) offerResult(function, result model.Expr) {
	switch function.(type) {
	case model.Var, model.Const, model.Term, model.Sum, model.Truth:
		return
	}
	if _, _, ok := e.asMultiple(function); ok {
		return
	}
	switch r := result.(type) {
	case model.Var:
		e.function(function, r)
	case model.Const:
		e.function(function, e.variableOf(r))
	}
}

func (e *encoder) compareLiteral(c model.Compare, p polarity) cnf.Lit {
	holds := e.comparison(e.difference(c, p), c.Op, p)
	if conditions := hasValue(c.A, c.B); conditions != nil {
		return -e.or(p.flipped(), -holds, -e.literal(conditions, p))
	}
	return holds
}

// atMostZero returns a form that is at most 0 exactly when f stands in an inequality to 0.
func atMostZero(f form, op model.Op) form {
	switch op {
	case model.Less:
		f.constant++
	case model.AtLeast:
		f = f.times(-1, 0)
	case model.Greater:
		f = f.times(-1, 1)
	default:
	}
	f, _ = f.reduced()
	return f
}

// requireComparison says that the form stands in the relation op to 0.
func (e *encoder) requireComparison(f form, op model.Op) {
	switch {
	case len(f.terms) <= 1:
		e.clause(e.comparison(f, op, sufficient))
	case op != model.Equal && op != model.NotEqual:
		e.weighted(atMostZero(f, op), false)
	default:
		switch f, evenly := f.reduced(); {
		case evenly && op == model.Equal:
			e.requireZero(f)
		case evenly:
			e.requireNonZero(f)
		case op == model.Equal:
			e.clause()
		}
	}
}

// comparison returns the literal that says the form stands in the relation op to 0.
func (e *encoder) comparison(f form, op model.Op, p polarity) cnf.Lit {
	switch op {
	case model.Equal:
		return e.isZero(f, p)
	case model.NotEqual:
		return -e.isZero(f, p.flipped())
	default:
		return e.isAtMostZero(atMostZero(f, op), p)
	}
}

func (e *encoder) isAtMostZero(f form, p polarity) cnf.Lit {
	switch low, high := f.span(); {
	case high <= 0:
		return always
	case low > 0:
		return never
	case f.terms[0].weight < 0: // a comparison and its negation share a literal
		return -e.isAtMostZero(f.times(-1, 1), p.flipped())
	case len(f.terms) == 1:
		return -e.atLeast(e.integerOf(f.terms[0]), 1-f.constant)
	}
	e.key = f.appendKey(append(e.key[:0], '<'))
	lit, missing := e.shared(p)
	e.reify(lit, missing, func(wanted bool) { e.requireComparison(f, opFor(model.AtMost, wanted)) })
	return lit
}

func (e *encoder) isZero(f form, p polarity) cnf.Lit {
	f, evenly := f.reduced()
	switch low, high := f.span(); {
	case !evenly || low > 0 || high < 0:
		return never
	case low == high:
		return always
	case f.terms[0].weight < 0:
		return e.isZero(f.times(-1, 0), p)
	case len(f.terms) == 1:
		return e.equals(e.integerOf(f.terms[0]), -f.constant)
	}
	e.key = f.appendKey(append(e.key[:0], '='))
	lit, missing := e.shared(p)
	e.reify(lit, missing, func(wanted bool) { e.requireComparison(f, opFor(model.Equal, wanted)) })
	return lit
}

// integerOf returns the integer of a term, without its weight.
func (e *encoder) integerOf(t term) *integer {
	if t.x != nil {
		return t.x
	}
	return &integer{v: noVar, values: t.values(), order: ladder{[]int{0, 1}, []cnf.Lit{always, t.lit, never}}, bits: []cnf.Lit{t.lit}}
}

// An equation of two integers goes value by value if one has at most this many values.
// A disequation does so for more, because the order view says little about it.
const (
	maxMatched   = 12
	maxUnmatched = 256
)

func (e *encoder) requireZero(f form) {
	if len(f.terms) == 2 && e.matches(f.terms[0]) && e.matches(f.terms[1]) {
		for side := range f.terms {
			e.eachMatch(f, side, func(own, other cnf.Lit) { e.clause(-own, other) })
		}
		return
	}
	e.weighted(f, true)
}

// matches reports whether a term is better handled by its values than by its bounds.
func (e *encoder) matches(t term) bool {
	return t.x == nil || t.x.isOneHot || t.x.isMostlyDirect() || !t.x.hasView() && t.x.values.Len() <= maxMatched
}

func (e *encoder) requireNonZero(f form) {
	if len(f.terms) == 2 {
		for side, t := range f.terms {
			if size := t.values().Len(); size <= maxUnmatched && size <= f.terms[1-side].values().Len() {
				e.eachMatch(f, side, func(own, other cnf.Lit) { e.clause(-own, -other) })
				return
			}
		}
	}
	e.clause(e.comparison(f, model.Less, sufficient), e.comparison(f, model.Greater, sufficient))
}

// eachMatch takes a form of two terms. For each value of one it visits its literal, and
// that of the value of the other with which the form is 0.
func (e *encoder) eachMatch(f form, side int, visit func(own, other cnf.Lit)) {
	a, b := f.terms[side], f.terms[1-side]
	x, y := e.integerOf(a), e.integerOf(b)
	for value := range x.values.Values() {
		other := never
		if rest := -f.constant - a.weight*value; rest%b.weight == 0 {
			other = e.equals(y, rest/b.weight)
		}
		visit(e.equals(x, value), other)
	}
}
