package encode

import (
	"math/bits"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// maxTabulated is the most values for which a function of one variable is a table.
const maxTabulated = 256

// times says that z is a times b.
func (e *encoder) times(a, b, z model.Var) {
	if e.domains[a].Len() > e.domains[b].Len() {
		a, b = b, a
	}
	x, y := e.integer(a), e.integer(b)
	pairs := float64(x.values.Len()) * float64(y.values.Len())
	binary := float64(clausesPerAdder * width(x.values) * width(y.values))
	// Where it can, z spares the cases a Boolean for each of its values.
	byCases := e.options.Arithmetic != BinarySums && e.allFitOrder([]model.Var{a, b, z})
	switch {
	case a == b && x.values.Len() <= maxTabulated:
		e.tabulate(a, z, func(value int) int { return value * value })
	case byCases && x.values.Min() >= 0 && y.values.Min() >= 0 && e.affords(4*pairs, binary):
		e.risingProduct(e.orderOf(x), e.orderOf(y), e.integer(z))
	case e.multipliesSafely(x, y) && (x.values.Len() <= 2 || byCases && e.affords(8*pairs, binary)):
		for value := range x.values.Values() {
			e.when(e.equals(x, value), func() { e.requireComparison(e.ofVar(b).times(value, 0).minus(e.ofVar(z)), model.Equal) })
		}
	default:
		e.multiply(x, y, z)
	}
}

// multipliesSafely is false only for a quotient and its divisor, whose bounds are those
// of different cases.
func (e *encoder) multipliesSafely(x, y *integer) bool {
	return width(x.values)+width(y.values) < bits.Len(model.MaxValue)
}

// risingProduct multiplies numbers that are not negative, so bounds on both bound z.
func (e *encoder) risingProduct(a, b ladder, z *integer) {
	for i, x := range a.values {
		for j, y := range b.values {
			e.clause(-a.rungs[i], -b.rungs[j], e.atLeast(z, x*y))
			e.clause(a.rungs[i+1], b.rungs[j+1], -e.atLeast(z, x*y+1))
		}
	}
}

// multiply is long multiplication in binary.
func (e *encoder) multiply(x, y *integer, z model.Var) {
	b := e.balanceOf(e.ofVar(z).times(-1, 0))
	for i, p := range e.bitsOf(x) {
		for j, q := range e.bitsOf(y) {
			b.add(e.and(p, q), signOf(x, i)*signOf(y, j), i+j)
		}
	}
	e.level(b, e.addColumns)
}

// quotient says that q is a divided by b, unless b is 0. It does so by what q leaves of a.
func (e *encoder) quotient(a, b model.Var, truncate bool, q model.Var) {
	left := model.Sum{a, model.Product{A: model.Const(-1), B: e.multiple(a, b, q)}}
	e.require(isRemainder(left, a, b, truncate), true)
}

// remainder says that r is what is left of a after dividing by b, unless b is 0.
func (e *encoder) remainder(a, b model.Var, truncate bool, r model.Var) {
	if divisor := e.domains[b]; divisor.Len() == 1 && divisor.Min() != 0 &&
		(e.domains[a].Len() <= maxTabulated || e.domains[r].Len() == 1 && e.domains[a].Len() <= maxListed) {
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
func (e *encoder) multiple(a, b, q model.Var) model.Expr {
	dividend, divisor := e.domains[a], e.domains[b]
	if divisor.Len() == 1 {
		return q.Times(divisor.Min())
	}
	slack := max(divisor.Max(), -divisor.Min())
	if dividend.Min() >= 0 && divisor.Min() >= 0 {
		slack = 0
	}
	e.keyOf('m', cnf.Lit(a), cnf.Lit(b), cnf.Lit(q))
	return e.result(func() model.Var {
		z := e.newResult(model.Product{A: q, B: b}, bounds.Between(min(0, dividend.Min()-slack), max(0, dividend.Max()+slack)))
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
