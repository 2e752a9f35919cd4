package encode

import "github.com/clausal-sat/clausal/model"

func (e *encoder) distinctSum(c model.DistinctSum) error {
	e.allDifferent(c.Vars)
	sum := model.Linear{Total: c.Total}
	for _, v := range c.Vars {
		sum.Terms = append(sum.Terms, model.Term{Coefficient: 1, Var: v})
	}
	return e.linear(sum, false)
}
