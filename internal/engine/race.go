package engine

import (
	"context"
	"iter"
	"time"

	"github.com/clausal-sat/clausal/model"
)

// A Race asks a second engine when the first is slow, and takes the answer of
// whichever finishes. Engines differ by orders of magnitude on large grids and hard
// variants, and nothing cheap predicts which is ahead. The rival gets the spare
// cores. If there are none it runs all the same, which at worst doubles the time.
type Race struct {
	First, Rival Engine
	// HeadStart is how long First works alone.
	HeadStart time.Duration
}

// maxRaced is the most solutions that are held back until a race is decided.
// Longer lists stream from the first engine.
const maxRaced = 100

// A finish is how far one engine of a race came.
type finish struct {
	solutions []model.Assignment
	count     int
	err       error
}

// Enumerate implements Engine.
func (r Race) Enumerate(ctx context.Context, q Query) iter.Seq2[model.Assignment, error] {
	if q.Limit == 0 || q.Limit > maxRaced {
		return r.First.Enumerate(ctx, q)
	}
	return func(yield func(model.Assignment, error) bool) {
		winner := r.run(ctx, q, collect)
		for _, values := range winner.solutions {
			if !yield(values, nil) {
				return
			}
		}
		if winner.err != nil {
			yield(nil, winner.err)
		}
	}
}

// Count implements Counter.
func (r Race) Count(ctx context.Context, q Query) (int, error) {
	winner := r.run(ctx, q, func(ctx context.Context, e Engine, q Query) (f finish) {
		f.count, f.err = Count(ctx, e, q)
		return f
	})
	return winner.count, winner.err
}

func collect(ctx context.Context, e Engine, q Query) (f finish) {
	for values, err := range e.Enumerate(ctx, q) {
		if f.err = err; err != nil {
			break
		}
		f.solutions = append(f.solutions, values)
		if f.count++; f.count == q.Limit {
			break
		}
	}
	return f
}

// run returns when both engines have stopped. A rival that fails just drops out,
// but a failure of the first engine is never hidden, unless the rival has won.
func (r Race) run(ctx context.Context, q Query, ask func(context.Context, Engine, Query) finish) finish {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	rivalQuery := Query{Model: q.Model, Limit: q.Limit, Workers: max(1, q.Workers-1)}
	rivalFinish := make(chan finish, 1)
	start := time.AfterFunc(r.HeadStart, func() {
		f := ask(ctx, r.Rival, rivalQuery)
		if f.err == nil {
			cancel()
		}
		rivalFinish <- f
	})
	q.Workers = 1
	first := ask(ctx, r.First, q)
	if cancel(); start.Stop() {
		return first
	}
	rival := <-rivalFinish
	if first.err == nil || rival.err != nil && rival.count <= first.count {
		return first
	}
	if rival.err != nil {
		rival.err = first.err
	}
	return rival
}
