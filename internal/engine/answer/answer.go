// Package answer says what it is to solve a puzzle: which of its solutions are
// listed, and what is remarked beside them.
package answer

import (
	"context"
	"iter"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// ListsAll is the ability of a kind of puzzle whose answer is all of its solutions,
// in an order that no engine changes.
type ListsAll interface{ ListsAll() }

// A Remarker is the ability of a kind of puzzle to say, in one line, what a list of
// solutions does not show. It may ask whether other models have a solution.
type Remarker interface {
	Remark(solved bool, solvable func(*model.Model) (bool, error)) (string, error)
}

// Wanted says how many solutions the user asked for. With neither field set, the
// kind of puzzle decides.
type Wanted struct {
	All bool
	// Limit, if positive, is the most.
	Limit int
}

// Solutions yields the wanted solutions of a puzzle. The query holds its model.
func Solutions(ctx context.Context, e engine.Engine, p puzzles.Puzzle, q engine.Query, wanted Wanted) iter.Seq2[puzzles.Solution, error] {
	list := engine.Solutions
	q.Limit = wanted.Limit
	if _, all := kind.Can[ListsAll](p); all {
		list = engine.Sorted
	} else if wanted == (Wanted{}) {
		q.Limit = 1
	}
	return func(yield func(puzzles.Solution, error) bool) {
		for values, err := range list(ctx, e, q) {
			var solution puzzles.Solution
			if err == nil {
				solution, err = p.Solution(values)
			}
			if !yield(solution, err) || err != nil {
				return
			}
		}
	}
}

// Remark returns what the puzzle's kind has to say beside its answer, or "".
func Remark(ctx context.Context, p puzzles.Puzzle, solved bool) (string, error) {
	remarker, ok := kind.Can[Remarker](p)
	if !ok {
		return "", nil
	}
	return remarker.Remark(solved, func(m *model.Model) (bool, error) { return Solvable(ctx, m) })
}

// Solvable reports whether a model has a solution. It is for the product's own small questions.
func Solvable(ctx context.Context, m *model.Model) (bool, error) {
	values, err := engine.Solve(ctx, choose.InProcess(choose.Effort{}), engine.Query{Model: m})
	return values != nil, err
}
