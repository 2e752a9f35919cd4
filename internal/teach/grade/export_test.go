package grade

import (
	"context"
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read/theory"
)

// Project returns two tests of whether the clauses permit values of their first variables.
// The second is nil if resolution gave up.
func Project(ctx context.Context, clauses []cnf.Clause, atoms cnf.Var) (byDiagram, byResolution func(cnf.Assignment) bool) {
	d := buildDiagram(ctx, clauses, atomsOf(clauses, atoms), new(diagramWork))
	resolvents, complete := eliminate(ctx, clauses, atoms, new(100_000))
	byDiagram = func(values cnf.Assignment) bool {
		n := len(d) - 1
		for n > trueNode {
			if node := d[n]; values[node.atom] {
				n = node.ifTrue
			} else {
				n = node.ifFalse
			}
		}
		return n == trueNode
	}
	if !complete {
		return byDiagram, nil
	}
	return byDiagram, func(values cnf.Assignment) bool {
		return !slices.ContainsFunc(resolvents, func(c cnf.Clause) bool { return !slices.ContainsFunc(c, values.Holds) })
	}
}

// ByNegation compares two models by breakRule, which Grade comes to only for large ones.
func (e *Exercise) ByNegation(ctx context.Context, t *theory.Theory) (tooWeak, tooStrong bool, err error) {
	g, err := e.newGrading(ctx, t, Options{Solver: choose.Embedded()})
	if err != nil {
		return false, false, err
	}
	reference, file := g.projections(ctx, false)
	allowed, _, weakErr := g.newSearch(ctx, file).breakRule(ctx, reference.original)
	forbidden, _, strongErr := g.newSearch(ctx, reference).breakRule(ctx, file.original)
	return allowed != nil, forbidden != nil, errors.Join(weakErr, strongErr)
}
