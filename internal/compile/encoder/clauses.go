package encoder

import (
	"slices"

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

// hasManySums reports whether a rule has sums by the ten thousand, as that of a large OPB file
// does. The clauses of a small sum take some kilobytes, which is too much for so many.
func hasManySums(m *model.Model) bool {
	const many = 20_000
	return slices.ContainsFunc(m.Rules(), func(rule model.Rule) bool {
		parts, _ := rule.Constraint.(model.And)
		return len(parts) > many && all(parts, func(part model.Constraint) bool { _, is := part.(model.Linear); return is })
	})
}
