// Package search is the native engine: a backtracking search over the model
// itself, with no CNF. It propagates with package propagate, guesses where few
// candidates are left and conflicts have been frequent, and restarts without
// losing what it has refuted. On large grids, annealing suggests the values.
package search

import (
	"context"
	"errors"
	"iter"
	"sync/atomic"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// Name is what users and statistics call this engine.
const Name = "native"

// ErrGaveUp ends a search that has used up its MaxConflicts.
var ErrGaveUp = errors.New("the search gave up")

// Engine solves, counts and enumerates any model that has no wide variable. The zero value works.
type Engine struct {
	// Seed picks among equally good guesses, and so among several solutions.
	Seed uint64
	// MaxConflicts, if not 0, is how many dead ends a query may meet. Unlike a
	// timeout it ends a search at the same point on every machine, so such a
	// search keeps to one core.
	MaxConflicts int
}

// Suits reports whether the search can take the model, and is worth starting on it.
func Suits(m *model.Model) bool { return propagate.Suits(m) }

// Enumerate implements engine.Engine.
func (e Engine) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		q.Stats.Credit(Name)
		watch, wanted := q.Stats.Start(engine.Search), true
		err := e.solutions(ctx, q, func(values model.Assignment) bool {
			watch.Stop()
			wanted = yield(values, nil)
			watch = q.Stats.Start(engine.Search)
			return wanted
		})
		watch.Stop()
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Count implements engine.Counter.
func (e Engine) Count(ctx context.Context, q engine.Query) (int, error) {
	q.Stats.Credit(Name)
	defer q.Stats.Start(engine.Search).Stop()
	var count atomic.Int64
	limit := int64(q.Limit)
	err := e.explore(ctx, q, func(*searcher) bool { return count.Add(1) < limit || limit == 0 })
	if limit != 0 && count.Load() >= limit {
		return q.Limit, nil
	}
	return int(count.Load()), err
}

func (e Engine) parallel(q engine.Query) bool { return q.Workers > 1 && e.MaxConflicts == 0 }

// solutions calls yield with each solution, always on the caller's goroutine.
func (e Engine) solutions(ctx context.Context, q engine.Query, yield func(model.Assignment) bool) error {
	if !e.parallel(q) {
		return e.explore(ctx, q, func(s *searcher) bool { return yield(s.solution()) })
	}
	ctx, cancel := context.WithCancel(ctx)
	found := make(chan model.Assignment, solutionsAhead)
	defer func() {
		cancel()
		for range found { //nolint:revive // lets the workers finish
		}
	}()
	var ended error
	go func() {
		defer close(found)
		var count atomic.Int64
		ended = e.explore(ctx, q, func(s *searcher) bool {
			found <- s.solution()
			return count.Add(1) != int64(q.Limit)
		})
	}()
	for values := range found {
		if !yield(values) {
			return nil
		}
	}
	return ended
}

// solutionsAhead is how far the workers may run ahead of a slow reader.
const solutionsAhead = 64

// explore calls found at each solution, until it returns false. In a parallel
// search the calls are concurrent, and a few may follow that one.
func (e Engine) explore(ctx context.Context, q engine.Query, found func(*searcher) bool) error {
	s, err := newSearcher(ctx, q.Model, e)
	if err != nil {
		return err
	}
	if e.parallel(q) {
		return runTeam(ctx, s, q.Workers, found)
	}
	defer s.release()
	if err := s.run(ctx, found); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}
