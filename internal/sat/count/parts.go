package count

import "github.com/clausal-sat/clausal/cnf"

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
	leader := make([]cnf.Var, f.NumVars()+1)
	for v := range leader {
		leader[v] = cnf.Var(v)
	}
	find := func(clause cnf.Clause) (v cnf.Var) {
		if len(clause) > 0 {
			v = clause[0].Var()
		}
		for ; leader[v] != v; v = leader[v] {
			leader[v] = leader[leader[v]]
		}
		return v
	}
	for _, clause := range f.Clauses() {
		for i := range clause {
			leader[find(clause[i:])] = find(clause)
		}
	}
	partOf, renamed := map[cnf.Var]*Part{}, make([]cnf.Lit, len(leader))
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
