package implication

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A sum is an expression with its additions and constant factors multiplied out.
type sum struct {
	terms    []term
	constant int
}

type term struct {
	factor int
	of     model.Expr
}

func sumOf(factor int, e model.Expr) (s sum) {
	s.add(factor, e)
	return s
}

// add cannot overflow, since a model bounds every part of its expressions.
func (s *sum) add(factor int, expr model.Expr) {
	switch e := expr.(type) {
	case model.Const:
		s.constant += factor * int(e)
	case model.Term:
		s.add(factor*e.Coefficient, e.Var)
	case model.Sum:
		for _, part := range e {
			s.add(factor, part)
		}
	case model.Product:
		if constant, ok := e.A.(model.Const); ok {
			s.add(factor*int(constant), e.B)
		} else {
			s.terms = append(s.terms, term{factor, e})
		}
	default:
		s.terms = append(s.terms, term{factor, e})
	}
}

// times returns a multiple of the sum as an expression.
func (s sum) times(factor int) model.Expr {
	parts := model.Sum{model.Const(factor * s.constant)}
	for _, t := range s.terms {
		if v, ok := t.of.(model.Var); ok {
			parts = append(parts, v.Times(factor*t.factor))
		} else {
			parts = append(parts, model.Product{A: model.Const(factor * t.factor), B: t.of})
		}
	}
	return parts
}

// isLinear reports whether the terms are variables and truth values, which always have a value.
func (s sum) isLinear() bool {
	return !slices.ContainsFunc(s.terms, func(t term) bool {
		_, isVar := t.of.(model.Var)
		_, isTruth := t.of.(model.Truth)
		return !isVar && !isTruth
	})
}

// A comparison says that a sum is at least 0, at most 0, or both.
type comparison struct {
	sum
	atLeast, atMost bool
}

// comparisons returns those that together say what the constraint does, or nil if it is of another sort.
func comparisons(constraint model.Constraint) []comparison {
	switch c := constraint.(type) {
	case model.In:
		if c.Values.Len() == 1 {
			return comparisons(model.Eq(c.Var, model.Const(c.Values.Min())))
		} else if isRange(c.Values) {
			return append(comparisons(model.Ge(c.Var, model.Const(c.Values.Min()))), comparisons(model.Le(c.Var, model.Const(c.Values.Max())))...)
		}
	case model.Compare:
		difference := sumOf(1, c.A)
		difference.add(-1, c.B)
		switch c.Op {
		case model.NotEqual:
			return nil
		case model.Less:
			difference.constant++
		case model.Greater:
			difference.constant--
		default:
		}
		return []comparison{{difference, c.Op != model.AtMost && c.Op != model.Less, c.Op != model.AtLeast && c.Op != model.Greater}}
	}
	return nil
}

// bounds solves the comparison for v. Either bound is nil if it gives none. One that had
// to be rounded is a Quotient.
func (c comparison) bounds(v model.Var) (low, high model.Expr) {
	factor, rest := 0, sum{constant: c.constant}
	for _, t := range c.terms {
		if own, ok := t.of.(model.Var); ok && own == v {
			factor += t.factor
		} else if slices.Contains(t.of.Scope(), v) {
			return nil, nil
		} else {
			rest.terms = append(rest.terms, t)
		}
	}
	multiple := rest.times(-1)
	if factor < 0 {
		factor, multiple, c.atLeast, c.atMost = -factor, rest.times(1), c.atMost, c.atLeast
	}
	if low, high = multiple, multiple; factor > 1 {
		low = model.Quotient{A: model.Sum{multiple, model.Const(factor - 1)}, B: model.Const(factor)}
		high = model.Quotient{A: multiple, B: model.Const(factor)}
	}
	if factor == 0 || !c.atLeast {
		low = nil
	}
	if factor == 0 || !c.atMost {
		high = nil
	}
	return low, high
}

// isRange reports false for a domain that is empty or has gaps.
func isRange(d model.Domain) bool { return d.Len() > 0 && d.Max()-d.Min()+1 == d.Len() }
