package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// This file encodes a comparison of two expressions, either of which may have no value.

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
func (e *Encoder) difference(c model.Compare, p emit.Polarity) (f sum.Form) {
	switch c.Op {
	case model.Equal, model.NotEqual:
		p = emit.Exact
	case model.AtMost, model.Less:
		p = p.Flipped()
	case model.AtLeast, model.Greater:
	}
	e.addExpr(&f, 1, c.A, p)
	e.addExpr(&f, -1, c.B, p)
	return f.Normal()
}

func (e *Encoder) requireCompare(c model.Compare, wanted bool) {
	conditions := hasValue(c.A, c.B)
	if !wanted && conditions != nil {
		e.w.Clause(-e.compareLiteral(c, emit.Necessary))
		return
	}
	e.require(conditions, true)
	if c.Op = opFor(c.Op, wanted); c.Op == model.Equal && len(e.w.Condition()) == 0 {
		e.offerResult(c.A, c.B)
		e.offerResult(c.B, c.A)
	}
	e.sums.Require(e.difference(c, emit.Sufficient), c.Op)
}

// offerResult lets a variable that always equals a function serve as its result.
func (e *Encoder) offerResult(function, result model.Expr) {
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

func (e *Encoder) compareLiteral(c model.Compare, p emit.Polarity) cnf.Lit {
	holds := e.sums.Literal(e.difference(c, p), c.Op, p)
	if conditions := hasValue(c.A, c.B); conditions != nil {
		return -e.w.Or(p.Flipped(), -holds, -e.literal(conditions, p))
	}
	return holds
}
