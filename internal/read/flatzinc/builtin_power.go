package flatzinc

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// mostPowers is the most pairs of a base and an exponent that a table is made for.
const mostPowers = 1 << 20

// power states a square or a cube as a product, and any other power as a table.
func power(t *translator, args []value) model.Constraint {
	vars := []model.Var{t.variable(args[0].term), t.variable(args[1].term), t.variable(args[2].term)}
	if exponents := t.drafts[vars[1]].domain; exponents.Len() == 1 && model.Range(0, 3).Has(exponents.Min()) {
		x := vars[0]
		square := model.Product{A: x, B: x}
		return model.Eq([]model.Expr{model.Const(1), x, square, model.Product{A: square, B: x}}[exponents.Min()], vars[2])
	}
	for _, v := range vars {
		if t.Range != 0 && !bounds.Finite(t.drafts[v].domain) {
			t.assumeRanges(v) // the table is made before any bounds are inferred
		}
	}
	bases, exponents, results := t.drafts[vars[0]].domain, t.drafts[vars[1]].domain, t.drafts[vars[2]].domain
	if bases.Len() > mostPowers/max(exponents.Len(), 1) {
		cause := fmt.Sprintf("the base and the exponent of %s need domains with at most %d pairs of values", t.current.name, mostPowers)
		panic(fault{t.current.at, cause, !bounds.Finite(bases) || !bounds.Finite(exponents)})
	}
	t.reserve(bases.Len()*exponents.Len(), bytesPerPart)
	table := model.Table{Vars: vars}
	for base := range bases.Values() {
		for exponent := range exponents.Values() {
			result, fits := raise(base, exponent)
			if !fits && !bounds.Finite(results) {
				panic(fault{t.current.at, fmt.Sprintf("the result of %s could pass the limit of ±%d; give it bounds", t.current.name, model.MaxValue), true})
			}
			if fits && results.Has(result) && (base != 0 || exponent >= 0) {
				table.Rows = append(table.Rows, []int{base, exponent, result})
			}
		}
	}
	return table
}

// raise returns a power, which for a negative exponent is 1 div base^-exponent.
func raise(base, exponent int) (result int, fits bool) {
	size := max(base, -base)
	switch {
	case exponent == 0 || size == 1 && exponent%2 == 0:
		return 1, true
	case size <= 1:
		return base, true
	case exponent < 0:
		return 0, true
	}
	for result = 1; exponent > 0; exponent-- {
		if max(result, -result) > model.MaxValue/size {
			return 0, false
		}
		result *= base
	}
	return result, true
}
