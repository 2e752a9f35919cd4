// Package engine asks questions of a model: a solution, all of them, or how
// many. It holds the interface that every engine meets; the engines are below it.
// Ask through the functions of this file, which trust no engine.
package engine

import (
	"context"
	"fmt"
	"iter"

	"github.com/clausal-sat/clausal/model"
)

// A Query is a question for an engine. To ask under assumptions, or with clues
// removed, derive the model with Assuming or Without.
type Query struct {
	Model *model.Model
	// Limit is the most solutions that will be read, or 0 for all.
	Limit int
	// Workers is how many cores the engine may use. With 0 or 1, the native
	// engine always gives the same solutions in the same order.
	Workers int
	// Stats, if not nil, is added to.
	Stats *Stats
}

// An Engine finds solutions. It is safe for concurrent use.
type Engine interface {
	// Enumerate yields each solution once, telling solutions apart by puzzle
	// variables alone. The caller may keep them. An error, such as that of the
	// context, ends the sequence.
	Enumerate(context.Context, Query) iter.Seq2[model.Assignment, error]
}

// A Counter is an Engine that can count faster than it enumerates.
type Counter interface {
	Count(context.Context, Query) (int, error)
}

// Solutions yields up to q.Limit solutions, each checked against the rules.
func Solutions(ctx context.Context, e Engine, q Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		found := 0
		for values, err := range e.Enumerate(ctx, q) {
			if err == nil {
				err = q.Check(values)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if found++; !yield(values, nil) || found == q.Limit {
				return
			}
		}
	}
}

// Check returns an error unless the values keep every rule of the model.
func (q Query) Check(values model.Assignment) error {
	defer q.Stats.Start(Check).Stop()
	if err := q.Model.Check(values); err != nil {
		return fmt.Errorf("the solver's answer is wrong: %w", err)
	}
	return nil
}

// Collect returns what Solutions yields, as a list. With an error, it returns
// those that were found before it.
func Collect(ctx context.Context, e Engine, q Query) (found []model.Assignment, err error) {
	for values, err := range Solutions(ctx, e, q) {
		if err != nil {
			return found, err
		}
		found = append(found, values)
	}
	return found, nil
}

// Solve returns one solution, or nil if there is none.
func Solve(ctx context.Context, e Engine, q Query) (model.Assignment, error) {
	q.Limit = 1
	for values, err := range Solutions(ctx, e, q) {
		return values, err
	}
	return nil, nil
}

// Count returns the number of solutions, up to q.Limit. With an error, it
// returns how many were found before it.
func Count(ctx context.Context, e Engine, q Query) (int, error) {
	if counter, ok := e.(Counter); ok {
		return counter.Count(ctx, q)
	}
	count := 0
	for _, err := range Solutions(ctx, e, q) {
		if err != nil {
			return count, err
		}
		count++
	}
	return count, nil
}
