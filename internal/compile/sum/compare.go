package sum

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// This file turns comparisons into three kinds: a form is at most 0, is 0, or is not.
// Each takes a form that is Normal.

// Require says that the form stands in the relation op to 0.
func (e *Encoder) Require(f Form, op model.Op) {
	switch {
	case len(f.Terms) <= 1:
		e.w.Clause(e.Literal(f, op, emit.Sufficient))
	case op != model.Equal && op != model.NotEqual:
		e.bound(atMostZero(f, op), false)
	default:
		switch f, evenly := f.reduced(); {
		case evenly && op == model.Equal:
			e.requireZero(f)
		case evenly:
			e.requireNonZero(f)
		case op == model.Equal:
			e.w.Clause()
		}
	}
}

// Literal returns the literal that says the form stands in the relation op to 0.
func (e *Encoder) Literal(f Form, op model.Op, p emit.Polarity) cnf.Lit {
	switch op {
	case model.Equal:
		return e.isZero(f, p)
	case model.NotEqual:
		return -e.isZero(f, p.Flipped())
	default:
		return e.isAtMostZero(atMostZero(f, op), p)
	}
}

// atMostZero returns a form that is at most 0 exactly when f stands in an inequality to 0.
func atMostZero(f Form, op model.Op) Form {
	switch op {
	case model.Less:
		f.Constant++
	case model.AtLeast:
		f = f.Times(-1, 0)
	case model.Greater:
		f = f.Times(-1, 1)
	default:
	}
	f, _ = f.reduced()
	return f
}

func (e *Encoder) isAtMostZero(f Form, p emit.Polarity) cnf.Lit {
	switch low, high := f.Span(); {
	case high <= 0:
		return emit.True
	case low > 0:
		return emit.False
	case f.Terms[0].Weight < 0: // a comparison and its negation share a literal
		return -e.isAtMostZero(f.Times(-1, 1), p.Flipped())
	case len(f.Terms) == 1:
		return -e.IntegerOf(f.Terms[0]).AtLeast(1 - f.Constant)
	}
	return e.reify(f, "<=", model.AtMost, model.Greater, p)
}

func (e *Encoder) isZero(f Form, p emit.Polarity) cnf.Lit {
	f, evenly := f.reduced()
	switch low, high := f.Span(); {
	case !evenly || low > 0 || high < 0:
		return emit.False
	case low == high:
		return emit.True
	case f.Terms[0].Weight < 0:
		return e.isZero(f.Times(-1, 0), p)
	case len(f.Terms) == 1:
		return e.IntegerOf(f.Terms[0]).Equals(-f.Constant)
	}
	return e.reify(f, "=", model.Equal, model.NotEqual, p)
}

// reify returns the one literal of a comparison, which is spelled as relation.
func (e *Encoder) reify(f Form, relation string, op, opposite model.Op, p emit.Polarity) cnf.Lit {
	e.key = f.AppendKey(append(e.key[:0], relation[0]))
	lit, missing := e.w.Shared(e.key, p, func() string { return e.says(f.Terms, relation, -f.Constant) })
	e.w.Reify(lit, missing, func(wanted bool) {
		if wanted {
			e.Require(f, op)
		} else {
			e.Require(f, opposite)
		}
	})
	return lit
}

func (e *Encoder) requireZero(f Form) {
	if len(f.Terms) == 2 && prefersValues(f.Terms[0]) && prefersValues(f.Terms[1]) {
		if e.OnSum != nil {
			e.OnSum(f, true)
		}
		for side := range f.Terms {
			e.eachMatch(f, side, func(own, other cnf.Lit) { e.w.Clause(-own, other) })
		}
		return
	}
	e.bound(f, true)
}

func prefersValues(t Term) bool { return t.X == nil || t.X.PrefersValues() }

func (e *Encoder) requireNonZero(f Form) {
	// The order view says little about "not equal", so two integers go value by value for longer.
	const maxValues = 256
	if len(f.Terms) == 2 {
		for side, t := range f.Terms {
			if size := t.values().Len(); size <= maxValues && size <= f.Terms[1-side].values().Len() {
				e.eachMatch(f, side, func(own, other cnf.Lit) { e.w.Clause(-own, -other) })
				return
			}
		}
	}
	e.w.Clause(e.Literal(f, model.Less, emit.Sufficient), e.Literal(f, model.Greater, emit.Sufficient))
}

// eachMatch takes a form of two terms. For each value of one it visits its literal, and
// that of the value of the other with which the form is 0.
func (e *Encoder) eachMatch(f Form, side int, visit func(own, other cnf.Lit)) {
	a, b := f.Terms[side], f.Terms[1-side]
	x, y := e.IntegerOf(a), e.IntegerOf(b)
	for value := range x.Values.Values() {
		other := emit.False
		if rest := -f.Constant - a.Weight*value; rest%b.Weight == 0 {
			other = y.Equals(rest / b.Weight)
		}
		visit(x.Equals(value), other)
	}
}
