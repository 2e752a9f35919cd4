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
	stats     *Stats // nil unless the query asks for them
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
	enter := func(e Engine, workers int) finish {
		own := Query{Model: q.Model, Limit: q.Limit, Workers: workers}
		if q.Stats != nil {
			own.Stats = new(Stats)
		}
		f := ask(ctx, e, own)
		f.stats = own.Stats
		return f
	}
	rivalFinish := make(chan finish, 1)
	start := time.AfterFunc(r.HeadStart, func() {
		f := enter(r.Rival, max(1, q.Workers-1))
		if f.err == nil {
			cancel()
		}
		rivalFinish <- f
	})
	first := enter(r.First, 1)
	winner := first
	if cancel(); !start.Stop() {
		winner = better(first, <-rivalFinish)
	}
	if q.Stats != nil { // the first engine has run throughout, so its times are the race's
		first.stats.Engines = winner.stats.Engines
		q.Stats.Add(*first.stats)
	}
	return winner
}

func better(first, rival finish) finish {
	if first.err == nil || rival.err != nil && rival.count <= first.count {
		return first
	}
	if rival.err != nil {
		rival.err = first.err
	}
	return rival
}
