package api

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// interimInterval is about as often as anybody can read a changing answer.
const interimInterval = 250 * time.Millisecond

type interimKey struct{}

// WithInterim returns a context under which a route that improves its answer hands the
// best so far to send, as {"interim": ANSWER}. The calls end before the route does.
func WithInterim(ctx context.Context, send func(Reply)) context.Context {
	return context.WithValue(ctx, interimKey{}, send)
}

// startInterim returns a function that takes each better answer, and one that ends the
// sending. Most answers are overtaken before they are due, so they are made only then.
func startInterim(ctx context.Context) (offer func(answer func() any), stop func()) {
	var latest atomic.Pointer[func() any]
	var sending sync.WaitGroup
	done := make(chan struct{})
	if send, ok := ctx.Value(interimKey{}).(func(Reply)); ok {
		sending.Go(func() {
			for {
				select {
				case <-done:
					return
				case <-time.After(interimInterval):
				}
				if answer := latest.Swap(nil); answer != nil {
					send(Reply{Status: statusOK, answer: map[string]any{"interim": (*answer)()}})
				}
			}
		})
	}
	return func(answer func() any) { latest.Store(&answer) }, func() { close(done); sending.Wait() }
}
