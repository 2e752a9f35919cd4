package solver

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A renumbering closes the gaps between a formula's variables, because gini spends
// hundreds of bytes on each number up to the highest. The nil one changes nothing.
type renumbering struct {
	inner map[cnf.Var]cnf.Lit
	outer []cnf.Lit // by inner variable
}

// renumberIfSparse returns nil unless the formula has many variables, and uses few.
func renumberIfSparse(f *cnf.Formula) *renumbering {
	const manyVariables = 1 << 16
	if f.NumVars() < manyVariables {
		return nil
	}
	used, count := make([]bool, f.NumVars()+1), 0
	for _, clause := range f.Clauses() {
		for _, lit := range clause {
			if !used[lit.Var()] {
				used[lit.Var()] = true
				count++
			}
		}
	}
	if count > f.NumVars()/4 {
		return nil
	}
	r := &renumbering{make(map[cnf.Var]cnf.Lit, count), []cnf.Lit{0}}
	for v, isUsed := range used {
		if isUsed {
			r.in(cnf.Lit(v))
		}
	}
	return r
}

// in returns the literal's new number, which it makes if there is none. Zero stays zero.
func (r *renumbering) in(lit cnf.Lit) cnf.Lit {
	switch {
	case r == nil || lit == 0:
		return lit
	case lit < 0:
		return -r.in(-lit)
	case r.inner[lit.Var()] == 0:
		r.inner[lit.Var()] = cnf.Lit(len(r.outer))
		r.outer = append(r.outer, lit)
	}
	return r.inner[lit.Var()]
}

// out undoes in.
func (r *renumbering) out(lit cnf.Lit) cnf.Lit {
	switch {
	case r == nil:
		return lit
	case lit < 0:
		return -r.outer[-lit]
	default:
		return r.outer[lit]
	}
}

// highest returns the highest old number among the first n new ones.
func (r *renumbering) highest(n int) int {
	if r == nil {
		return n
	}
	return int(slices.Max(r.outer[:n+1]))
}
