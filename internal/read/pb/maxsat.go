package pb

import (
	"context"
	"fmt"
	"io"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read/wcnf"
)

// ReadWCNF reads a MaxSAT problem. Its objective is the weight of the soft clauses that are false.
func ReadWCNF(ctx context.Context, name string, r io.Reader) (*Problem, error) {
	file, err := wcnf.Read(ctx, name, r)
	if err != nil {
		return nil, err
	}
	b := builder{numVars: file.Formula.NumVars(), hasObjective: true}
	for i, clause := range file.Formula.Clauses() {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		b.addClause(i+1, clause)
	}
	for i, clause := range file.Soft.Clauses() {
		switch weight, err := file.Weights[i], limit.Step(ctx, i); {
		case err != nil:
			return nil, err
		case len(clause) == 0:
			b.constant += weight
		case weight > 0:
			isFalse := b.noneOf(clause, func() string { return fmt.Sprintf("soft clause %d is false", i+1) })
			b.objective = append(b.objective, term{weight, isFalse})
		}
	}
	p, err := b.problem(ctx, WCNF)
	if err == nil {
		p.Warnings, p.text = file.Warnings, file
	}
	return p, err
}
