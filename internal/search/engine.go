// Package search is the native engine: a backtracking search over the model
// itself, with no CNF. It propagates with package presolve, branches where the
// fewest candidates are left and conflicts have been most frequent, and
// restarts without losing what it has refuted.
package search

import (
	"context"
	"iter"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// Engine solves, counts and enumerates any model. The zero value works.
type Engine struct {
	// Seed picks among equally good guesses, and so among several solutions.
	Seed uint64
}

// Enumerate implements engine.Engine.
func (e Engine) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		watch := q.Stats.Start(engine.Search)
		s, err := newSearcher(q.Model, e.Seed)
		if err != nil {
			yield(nil, err)
			return
		}
		defer s.release()
		for {
			found, err := s.next(ctx)
			watch.Stop()
			if err != nil {
				yield(nil, err)
			}
			if !found || !yield(s.solution(), nil) {
				return
			}
			watch = q.Stats.Start(engine.Search)
		}
	}
}

// Count implements engine.Counter.
func (e Engine) Count(ctx context.Context, q engine.Query) (int, error) {
	defer q.Stats.Start(engine.Search).Stop()
	s, err := newSearcher(q.Model, e.Seed)
	if err != nil {
		return 0, err
	}
	defer s.release()
	count := 0
	for q.Limit == 0 || count < q.Limit {
		if found, err := s.next(ctx); !found {
			return count, err
		}
		count++
	}
	return count, nil
}
