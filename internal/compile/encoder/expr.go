package encoder

import (
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// This file multiplies an expression out into a weighted sum.

func (e *Encoder) ofVar(v model.Var) sum.Form { return sum.Of(e.views.Of(v)) }

// ofLinear returns the sum less its total.
func (e *Encoder) ofLinear(c model.Linear) sum.Form {
	f := sum.Form{Terms: make([]sum.Term, 0, len(c.Terms)), Constant: -c.Total}
	for _, t := range c.Terms {
		e.addVar(&f, t.Coefficient, t.Var)
	}
	return f.Normal()
}

// ofExpr returns a form that equals the expression wherever that has a value.
func (e *Encoder) ofExpr(expr model.Expr) (f sum.Form) {
	e.addExpr(&f, 1, expr, emit.Exact)
	return f.Normal()
}

func (e *Encoder) addVar(f *sum.Form, weight int, v model.Var) {
	if values := e.domain(v); values.Len() == 1 { // after propagation most are, and need no integer
		f.Constant += weight * values.Min()
	} else {
		f.Add(weight, e.views.Of(v))
	}
}

// addExpr adds a multiple of an expression. With the polarity Sufficient, the form may
// come out lower than it should, and with Necessary higher.
func (e *Encoder) addExpr(f *sum.Form, weight int, expr model.Expr, p emit.Polarity) {
	switch x := expr.(type) {
	case model.Const:
		f.Constant += weight * int(x)
	case model.Var:
		e.addVar(f, weight, x)
	case model.Term:
		e.addVar(f, weight*x.Coefficient, x.Var)
	case model.Sum:
		for _, part := range x {
			e.addExpr(f, weight, part, p)
		}
	case model.Truth:
		if weight < 0 {
			p = p.Flipped()
		}
		f.AddLit(weight, e.literal(x.Of, p))
	default:
		if factor, other, ok := e.asMultiple(expr); ok {
			e.addExpr(f, weight*factor, other, p)
		} else {
			e.addVar(f, weight, e.function(expr, noVar))
		}
	}
}

// asMultiple reports whether the expression is a product with a factor that is fixed.
func (e *Encoder) asMultiple(expr model.Expr) (factor int, other model.Expr, ok bool) {
	if product, isProduct := expr.(model.Product); isProduct {
		if a := bounds.Of(e.domains(), product.A); a.Low == a.High {
			return a.Low, product.B, true
		}
		if b := bounds.Of(e.domains(), product.B); b.Low == b.High {
			return b.Low, product.A, true
		}
	}
	return 0, nil, false
}

func (e *Encoder) domains() bounds.Domains { return e.views.Model.Domains() }
