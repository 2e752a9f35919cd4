package engine

import (
	"context"
	"encoding/binary"
	"iter"
	"time"

	"github.com/clausal-sat/clausal/model"
)

// A Takeover gives a question to one engine, and to another if the first has not finished
// within its head start.
type Takeover struct {
	First     Engine
	HeadStart time.Duration
	Then      Engine
}

// Enumerate implements Engine.
func (t Takeover) Enumerate(ctx context.Context, q Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		seen, failure := map[string]bool{}, error(nil)
		late := t.timeFirst(ctx, q, func(ctx context.Context) error {
			for values, err := range t.First.Enumerate(ctx, q) {
				if failure = err; err != nil {
					break
				}
				if q.Limit != 1 {
					seen[Key(q.Model, values)] = true
				}
				if !yield(values, nil) {
					break
				}
			}
			return failure
		})
		if late {
			t.Then.Enumerate(ctx, q)(func(values model.Assignment, err error) bool {
				return err == nil && len(seen) > 0 && seen[Key(q.Model, values)] || yield(values, err)
			})
		} else if failure != nil {
			yield(nil, failure)
		}
	}
}

// Count implements Counter.
func (t Takeover) Count(ctx context.Context, q Query) (count int, err error) {
	late := t.timeFirst(ctx, q, func(ctx context.Context) error {
		count, err = Count(ctx, t.First, q)
		return err
	})
	if !late {
		return count, err
	}
	again, err := Count(ctx, t.Then, q)
	return max(count, again), err
}

// timeFirst runs the first engine's turn, and reports whether the head start has cut it short.
// The statistics then keep only the time that it took.
func (t Takeover) timeFirst(ctx context.Context, q Query, turn func(context.Context) error) (late bool) {
	var before Stats
	if q.Stats != nil {
		before = *q.Stats
	}
	limited, cancel := context.WithTimeout(ctx, t.HeadStart)
	defer cancel()
	if late = turn(limited) != nil && limited.Err() != nil && ctx.Err() == nil; late && q.Stats != nil {
		before.Times = q.Stats.Times
		*q.Stats = before
	}
	return late
}

// Key returns a text that is the same for two assignments exactly if they are one solution,
// which is when they differ in helpers alone.
func Key(m *model.Model, values model.Assignment) string {
	var key []byte
	for v, value := range values {
		if !m.IsHelper(model.Var(v)) {
			key = binary.AppendVarint(key, int64(value))
		}
	}
	return string(key)
}
