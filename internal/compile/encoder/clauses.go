package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// copyClauses writes a list of clauses with nothing changed but the numbers of its variables.
func (e *Encoder) copyClauses(c model.Clauses) {
	var lits []cnf.Lit
	for clause := range c.All() {
		lits = lits[:0]
		for _, lit := range clause {
			if lit > 0 {
				lits = append(lits, -e.views.Is(model.Var(lit-1), 0))
			} else {
				lits = append(lits, e.views.Is(model.Var(-lit-1), 0))
			}
		}
		e.w.Clause(lits...)
	}
}

func byClauses(c model.Clauses) (all model.And) {
	for clause := range c.All() {
		some := make(model.Or, len(clause))
		for i, lit := range clause {
			if some[i] = model.Var(lit - 1); lit < 0 {
				some[i] = model.Not{Of: model.Var(-lit - 1)}
			}
		}
		all = append(all, some)
	}
	return all
}
