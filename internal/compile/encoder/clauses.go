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
