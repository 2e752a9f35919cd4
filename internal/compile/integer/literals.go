package integer

import (
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// A Literal compares an integer with a value.
type Literal struct {
	Lit   cnf.Lit
	Value int
}

// WithOwnLiterals yields the integers that have literals, and are no multiple of another.
func (vs *Views) WithOwnLiterals() iter.Seq[*Integer] {
	return func(yield func(*Integer) bool) {
		for v := range model.Var(vs.Model.NumVars()) {
			if vs.hasRun(v) || int(v) < len(vs.integers) && vs.integers[v] != nil {
				if x := vs.Of(v); x.HasView() && !x.isScaled() && !yield(x) {
					return
				}
			}
		}
	}
}

// Literals returns, by rising values, those that x has so far: for "at least", and for "equal".
func (x *Integer) Literals() (rungs, values []Literal) {
	reached, lits := x.views.Rungs(x.Var)
	for i, lit := range lits {
		rungs = append(rungs, Literal{lit, reached[i]})
	}
	for i, lit := range x.direct {
		values = append(values, Literal{lit, x.Values.Nth(i)})
	}
	return rungs, slices.DeleteFunc(values, func(l Literal) bool { return l.Lit == 0 })
}
