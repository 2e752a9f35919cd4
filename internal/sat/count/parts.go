package count

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/partition"
)

// A Part is a formula that shares no variable with the rest of a larger one.
type Part struct {
	Formula *cnf.Formula
	// Vars has the number in the larger formula of the part's variables 1, 2 and so on.
	Vars []cnf.Var
}

// Parts splits a formula as it stands, with nothing propagated. Every clause is in one
// part, and a variable that is in no clause is in none.
func Parts(f *cnf.Formula) (parts []*Part) {
	// Variables that share a clause get one leader. An empty clause goes with 0.
	sets := partition.New(f.NumVars() + 1)
	find := func(clause cnf.Clause) int {
		if len(clause) == 0 {
			return 0
		}
		return sets.Leader(int(clause[0].Var()))
	}
	for _, clause := range f.Clauses() {
		for _, lit := range clause {
			sets.Join(int(lit.Var()), find(clause))
		}
	}
	partOf, renamed := map[int]*Part{}, make([]cnf.Lit, len(sets))
	for _, clause := range f.Clauses() {
		part := partOf[find(clause)]
		if part == nil {
			part = &Part{Formula: new(cnf.Formula)}
			partOf[find(clause)], parts = part, append(parts, part)
		}
		own := make(cnf.Clause, len(clause))
		for i, lit := range clause {
			if renamed[lit.Var()] == 0 {
				part.Vars = append(part.Vars, lit.Var())
				renamed[lit.Var()] = cnf.Lit(len(part.Vars))
			}
			if own[i] = renamed[lit.Var()]; lit < 0 {
				own[i] = -own[i]
			}
		}
		part.Formula.Add(own...)
	}
	return parts
}
