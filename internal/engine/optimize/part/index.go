// Package part cuts small models out of a large one. Such a part has some variables free,
// and the values of a solution in place of the others. It has only the rules that read a
// free variable, so it takes time by its own size.
package part

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/model"
)

// An Index says which rules read each variable. It is safe for concurrent use.
type Index struct {
	*shape.Shape
	// Size is how often variables are read in all.
	Size int64

	uses  [][]use // by variable
	rules []rule
	// costs are the terms of the objective.
	costs []model.Expr
}

// A use is a rule that reads a variable. In a long equation it is also the term that does,
// and otherwise that is whole.
type use struct{ rule, term int32 }

const whole = -1

type rule struct {
	scope []model.Var
	// defines is a variable, or none.
	defines model.Var
	// isTotal is set if it only adds up the objective.
	isTotal bool
	// long is set for an equation of many terms, of which a part has only a few.
	long *equation
}

const none model.Var = -1

// An equation says that terms add up to a total.
type equation struct {
	terms    []model.Expr
	total    model.Expr
	isLinear bool
}

// NewIndex reads a model. The totals are the rules that only add up its objective.
func NewIndex(s *shape.Shape, totals []int) *Index {
	x := &Index{Shape: s, uses: make([][]use, len(s.Domains)), rules: make([]rule, len(s.Model.Rules())), costs: termsOf(nil, s.Model.Objective().Expr)}
	for i, stated := range s.Model.Rules() {
		r := &x.rules[i]
		if r.defines, r.long = none, longEquation(stated.Constraint); r.long == nil {
			x.note(use{int32(i), whole}, stated.Constraint.Scope())
			continue
		}
		x.note(use{int32(i), whole}, r.long.total.Scope())
		for k, term := range r.long.terms {
			x.note(use{int32(i), int32(k)}, term.Scope())
		}
	}
	for _, v := range s.Order {
		x.rules[s.Definitions[v].Rule].defines = v
	}
	for _, i := range totals {
		x.rules[i].isTotal = true
	}
	return x
}

func (x *Index) note(u use, scope []model.Var) {
	x.Size += int64(len(scope))
	for _, v := range scope {
		if uses := x.uses[v]; x.Domains[v].Len() > 1 && (len(uses) == 0 || uses[len(uses)-1] != u) {
			x.uses[v], x.rules[u.rule].scope = append(uses, u), append(x.rules[u.rule].scope, v)
		}
	}
}

// minLong is the fewest terms of a long equation.
const minLong = 32

func longEquation(constraint model.Constraint) *equation {
	switch c := constraint.(type) {
	case model.Linear:
		if c.Op == model.Equal && len(c.Terms) >= minLong {
			return &equation{model.Exprs(c.Terms), model.Const(c.Total), true}
		}
	case model.Compare:
		for _, sides := range [][2]model.Expr{{c.A, c.B}, {c.B, c.A}} {
			if _, isSum := sides[0].(model.Sum); isSum && c.Op == model.Equal {
				if terms := termsOf(nil, sides[0]); len(terms) >= minLong {
					return &equation{slices.Clip(terms), sides[1], false}
				}
			}
		}
	}
	return nil
}

// termsOf appends the terms of an expression, through any depth of sums.
func termsOf(terms []model.Expr, e model.Expr) []model.Expr {
	sum, ok := e.(model.Sum)
	if !ok {
		return append(terms, e)
	}
	for _, part := range sum {
		terms = termsOf(terms, part)
	}
	return terms
}
