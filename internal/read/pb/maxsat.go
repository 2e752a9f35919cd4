package pb

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read/wcnf"
	"github.com/clausal-sat/clausal/model"
)

// A file with more soft clauses than this is Huge.
const manySoft = 100_000

// ReadWCNF reads a MaxSAT problem. Its objective is the weight of the soft clauses that are false.
func ReadWCNF(ctx context.Context, name string, r io.Reader) (*Problem, error) {
	file, err := wcnf.Read(ctx, name, r)
	if err != nil {
		return nil, err
	}
	p := &Problem{Warnings: file.Warnings, kind: WCNF, text: file, numVars: file.Formula.NumVars()}
	if len(file.Weights) > manySoft {
		p.Huge = file
		p.model = sync.OnceValues(func() (*model.Model, error) { return modelOf(context.WithoutCancel(ctx), file) })
		return p, nil
	}
	return p.with(modelOf(ctx, file))
}

func modelOf(ctx context.Context, file *wcnf.File) (*model.Model, error) {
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
	return b.model(ctx)
}
