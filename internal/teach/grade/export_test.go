package grade

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read/theory"
)

// Project returns two tests of whether the clauses permit values of their first variables.
// The second is nil if resolution gave up.
func Project(ctx context.Context, clauses []cnf.Clause, atoms cnf.Var) (byDiagram, byResolution func(cnf.Assignment) bool) {
	d := draw(ctx, clauses, atomsOf(clauses, atoms), new(diagramWork))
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

// ByDenial compares two models by denying their rules, which Grade does only for large ones.
func (e *Exercise) ByDenial(ctx context.Context, t *theory.Theory) (tooWeak, tooStrong bool) {
	g := &grading{Exercise: e, solver: choose.Embedded(), file: e.newSubmission(t, e.exactReading(t.Atoms, false))}
	reference, file := g.projections(ctx)
	allowed, _, _ := g.newSearch(ctx, file).breakOne(ctx, reference.stated)
	forbidden, _, _ := g.newSearch(ctx, reference).breakOne(ctx, file.stated)
	return allowed != nil, forbidden != nil
}
