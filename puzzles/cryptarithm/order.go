package cryptarithm

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// splitOrder returns the order in which to try the values of variables.
func (c *compiler) splitOrder(letters []model.Var) []model.Var {
	vars, rank := slices.Clone(letters), c.byWeight()
	if len(c.products) > 0 {
		rank = c.byPlace()
	}
	slices.SortStableFunc(vars, func(a, b model.Var) int { return cmp.Compare(rank[a], rank[b]) })
	if len(c.products) == 0 {
		return vars
	}
	var order []model.Var
	for _, v := range slices.Concat(c.longDivision(), vars) {
		if !slices.Contains(order, v) {
			order = append(order, v)
		}
	}
	return order
}

// A division is what stands behind a %.
type division struct {
	divisor  expr
	quotient sum
}

// longDivision returns the letters of each divisor, and then the digits of its quotient
// from the left. Propagation cannot divide, but given those it knows the dividend to within
// the divisor, and so has its first letters.
func (c *compiler) longDivision() (vars []model.Var) {
	for _, d := range c.divisions {
		eachWord(d.divisor, func(w word) {
			for _, digit := range w {
				if !digit.fixed {
					vars = append(vars, digit.variable)
				}
			}
		})
		for _, col := range slices.Backward(d.quotient.columns) {
			for _, t := range col.terms {
				vars = append(vars, t.Var)
			}
		}
	}
	return vars
}

// byWeight suits a sum. The heaviest letters come first, because bounds then
// leave few digits for the next.
func (c *compiler) byWeight() []float64 {
	rank := make([]float64, c.m.NumVars())
	for _, rule := range c.m.Rules() {
		linear, _ := rule.Constraint.(model.Linear)
		for _, t := range linear.Terms {
			rank[t.Var] -= float64(abs(t.Coefficient))
		}
	}
	return rank
}

// byPlace suits a product, of which bounds say little until most is known. The
// rightmost letters come first, because each column that is complete from the
// right leaves about one case in ten.
func (c *compiler) byPlace() []float64 {
	rank := slices.Repeat([]float64{maxWord}, c.m.NumVars())
	for _, s := range c.statements {
		eachWord(chain(s), func(w word) {
			for i, d := range w {
				if !d.fixed {
					rank[d.variable] = min(rank[d.variable], float64(len(w)-i))
				}
			}
		})
	}
	return rank
}

func eachWord(e expr, visit func(word)) {
	switch e := e.(type) {
	case word:
		visit(e)
	case group:
		eachWord(e.inner, visit)
	case negation:
		eachWord(e.operand, visit)
	case power:
		eachWord(e.operand, visit)
	case chain:
		eachWord(e.first, visit)
		for _, l := range e.rest {
			eachWord(l.operand, visit)
		}
	}
}
