package encoder

import (
	"fmt"
	"math/bits"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// maxTabulated is the most values for which a function of one variable is a table.
const maxTabulated = 256

// times says that z is a times b.
func (e *Encoder) times(a, b, z model.Var) {
	if e.domain(a).Len() > e.domain(b).Len() {
		a, b = b, a
	}
	x, y := e.views.Of(a), e.views.Of(b)
	pairs := float64(x.Values.Len()) * float64(y.Values.Len())
	binary := float64(sum.ClausesPerAdder * integer.Width(x.Values) * integer.Width(y.Values))
	// Where it can, z spares the cases a Boolean for each of its values.
	byCases := e.options.Arithmetic != sum.Binary && e.allFitOrder([]model.Var{a, b, z})
	switch {
	case a == b && x.Values.Len() <= maxTabulated:
		e.tabulate(a, z, func(value int) int { return value * value })
	case byCases && multipliesSafely(x, y) && x.Values.Min() >= 0 && y.Values.Min() >= 0 && e.views.Budget.AffordsOrder(4*pairs, binary):
		e.w.Quietly(func() { e.risingProduct(x.Order(), y.Order(), e.views.Of(z)) })
	case multipliesSafely(x, y) && (x.Values.Len() <= 2 || byCases && e.views.Budget.AffordsOrder(8*pairs, binary)):
		for value := range x.Values.Values() {
			e.w.When(x.Equals(value), func() { e.sums.Require(e.ofVar(b).Times(value, 0).Minus(e.ofVar(z)), model.Equal) })
		}
	case !e.deferProduct(x, y, z):
		e.w.Quietly(func() { e.sums.Multiply(x, y, e.views.Of(z)) })
	}
	if e.rows != nil && multipliesSafely(x, y) {
		e.rows.Product(x, y, e.views.Of(z))
	}
}

// multipliesSafely is false only for a quotient and its divisor, whose bounds are those
// of different cases.
func multipliesSafely(x, y *integer.Integer) bool {
	return integer.Width(x.Values)+integer.Width(y.Values) < bits.Len(model.MaxValue)
}

// risingProduct multiplies numbers that are not negative, so bounds on both bound z.
func (e *Encoder) risingProduct(a, b integer.Ladder, z *integer.Integer) {
	for i, x := range a.Values {
		for j, y := range b.Values {
			e.w.Clause(-a.Rungs[i], -b.Rungs[j], z.AtLeast(x*y))
			e.w.Clause(a.Rungs[i+1], b.Rungs[j+1], -z.AtLeast(x*y+1))
		}
	}
}

// quotient says that q is a divided by b, unless b is 0. It does so by what q leaves of a.
func (e *Encoder) quotient(a, b model.Var, truncate bool, q model.Var) {
	left := model.Sum{a, model.Product{A: model.Const(-1), B: e.multiple(a, b, q)}}
	e.require(isRemainder(left, a, b, truncate), true)
}

// remainder says that r is what is left of a after dividing by b, unless b is 0.
func (e *Encoder) remainder(a, b model.Var, truncate bool, r model.Var) {
	if divisor := e.domain(b); divisor.Len() == 1 && divisor.Min() != 0 &&
		(e.domain(a).Len() <= maxTabulated || e.domain(r).Len() == 1 && e.domain(a).Len() <= maxListed) {
		e.tabulate(a, r, func(value int) int {
			left, _ := model.Remainder{A: model.Const(value), B: model.Const(divisor.Min()), Truncate: truncate}.Value(nil)
			return left
		})
		return
	}
	// The quotient has all the clauses on the size of the remainder.
	q := e.function(model.Quotient{A: a, B: b, Truncate: truncate}, noVar)
	e.require(model.If{When: b, Then: model.And{model.Eq(a, model.Sum{e.multiple(a, b, q), r})}}, true)
	e.require(isRemainder(r, a, b, truncate), true)
}

// multiple returns q times b, where q is the quotient of a and b. It is close to a,
// however large the two factors can be.
func (e *Encoder) multiple(a, b, q model.Var) model.Expr {
	dividend, divisor := e.domain(a), e.domain(b)
	if divisor.Len() == 1 {
		return q.Times(divisor.Min())
	}
	slack := max(divisor.Max(), -divisor.Min())
	if dividend.Min() >= 0 && divisor.Min() >= 0 {
		slack = 0
	}
	return e.result(fmt.Append(nil, "multiple ", a, b, q), func() model.Var {
		z := e.newResult(model.Product{A: q, B: b}, bounds.Between(min(0, dividend.Min()-slack), max(0, dividend.Max()+slack))).Var
		e.times(q, b, z)
		return z
	})
}

// isRemainder says that r is smaller than b, and has the right sign.
func isRemainder(r model.Expr, a, b model.Var, truncate bool) model.Constraint {
	zero, minusB := model.Const(0), b.Times(-1)
	if !truncate {
		return model.And{
			model.If{When: b.AtLeast(1), Then: model.And{model.Ge(r, zero), model.Lt(r, b)}},
			model.If{When: b.AtMost(-1), Then: model.And{model.Le(r, zero), model.Gt(r, b)}},
		}
	}
	return model.If{When: b, Then: model.And{
		model.If{When: b.AtLeast(1), Then: model.And{model.Gt(r, minusB), model.Lt(r, b)}},
		model.If{When: b.AtMost(-1), Then: model.And{model.Lt(r, minusB), model.Gt(r, b)}},
		model.If{When: a.AtLeast(0), Then: model.And{model.Ge(r, zero)}},
		model.If{When: a.AtMost(0), Then: model.And{model.Le(r, zero)}},
	}}
}
