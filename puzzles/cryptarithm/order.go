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
		// Propagation cannot divide, so a quotient is tried like one more word.
		for _, quotient := range c.quotients {
			for i, col := range quotient.columns {
				for _, t := range col.terms {
					vars, rank[t.Var] = append(vars, t.Var), float64(i+1)
				}
			}
		}
	}
	slices.SortStableFunc(vars, func(a, b model.Var) int { return cmp.Compare(rank[a], rank[b]) })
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
