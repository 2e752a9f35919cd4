package lower

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// Linear restates a comparison of plain sums, unless it says that they differ. A variable
// has a term for each time that it is mentioned.
func Linear(c model.Compare) (sum model.Linear, ok bool) {
	var add func(e model.Expr, sign int) bool
	add = func(e model.Expr, sign int) bool {
		switch e := e.(type) {
		case model.Const:
			sum.Total -= sign * int(e)
		case model.Var:
			sum.Terms = append(sum.Terms, e.Times(sign))
		case model.Term:
			sum.Terms = append(sum.Terms, e.Var.Times(sign*e.Coefficient))
		case model.Sum:
			return !slices.ContainsFunc(e, func(part model.Expr) bool { return !add(part, sign) })
		default:
			return false
		}
		return true
	}
	sum.Op = c.Op
	ok = c.Op != model.NotEqual && add(c.A, 1) && add(c.B, -1)
	return sum, ok
}
