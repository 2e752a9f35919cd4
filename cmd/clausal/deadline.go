package main

import (
	"context"
	"io"
	"time"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// This file makes --timeout reach the work that comes before an engine starts.

// modelWithin builds a puzzle's model, or returns when the context ends. A puzzle
// has no way to be told so, and its work is left to run out.
func modelWithin(ctx context.Context, p puzzles.Puzzle) (*model.Model, error) {
	var m *model.Model
	built := make(chan error, 1)
	go func() {
		var err error
		m, err = p.Model()
		built <- err
	}()
	select {
	case err := <-built:
		return m, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// leastReadingTime keeps a very short --timeout, which is meant for hard puzzles,
// from ending a batch because the machine was busy for a moment.
const leastReadingTime = 500 * time.Millisecond

// A readingClock ends the reading of a batch when one problem takes too long to
// read. It stands still while a pipe or a person keeps us waiting.
type readingClock struct {
	limit, left time.Duration
	started     time.Time
	alarm       *time.Timer
}

// newReadingClock returns a clock that runs, and the context that it ends.
func newReadingClock(limit time.Duration) (*readingClock, context.Context) {
	limit = max(limit, leastReadingTime)
	ctx, cancel := context.WithCancelCause(context.Background())
	return &readingClock{limit, limit, time.Now(), time.AfterFunc(limit, func() { cancel(context.DeadlineExceeded) })}, ctx
}

func (c *readingClock) pause() {
	c.alarm.Stop()
	c.left -= time.Since(c.started)
}

func (c *readingClock) resume() {
	c.started = time.Now()
	c.alarm.Reset(c.left)
}

// between wraps the consumer of the problems, so that each has the whole limit.
func (c *readingClock) between(yield func(read.Item) bool) func(read.Item) bool {
	return func(problem read.Item) bool {
		c.pause()
		defer c.resume()
		c.left = c.limit
		return yield(problem)
	}
}

// untimed is a stream that is read with the clock paused.
type untimed struct {
	io.Reader
	clock *readingClock
}

func (u untimed) Read(buffer []byte) (int, error) {
	u.clock.pause()
	defer u.clock.resume()
	return u.Reader.Read(buffer)
}
