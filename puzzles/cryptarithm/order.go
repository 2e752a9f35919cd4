package cryptarithm

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// splitOrder returns the letters in the order in which to try their digits.
//
// In a sum, the heaviest letters come first, because bounds then leave few
// digits for the next. Bounds say little about a product until most of it is
// known, but each column that is complete from the right rules out all but one
// case in base. So there the rightmost letters come first.
func (c *compiler) splitOrder(letters []model.Var) []model.Var {
	rank := make([]float64, len(letters))
	if len(c.products) == 0 {
		for _, rule := range c.m.Rules() {
			linear, _ := rule.Constraint.(model.Linear)
			for _, t := range linear.Terms {
				if int(t.Var) < len(letters) {
					rank[t.Var] -= float64(abs(t.Coefficient))
				}
			}
		}
	} else {
		for v := range rank {
			rank[v] = maxWord
		}
		for _, s := range c.statements {
			eachWord(chain(s), func(w word) {
				for i, d := range w {
					if !d.fixed {
						rank[d.variable] = min(rank[d.variable], float64(len(w)-i))
					}
				}
			})
		}
	}
	return slices.SortedStableFunc(slices.Values(letters), func(a, b model.Var) int { return cmp.Compare(rank[a], rank[b]) })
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
