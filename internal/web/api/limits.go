package api

import (
	"context"
	"errors"
	"time"

	"github.com/clausal-sat/clausal/internal/limit"
)

const (
	// DefaultTimeout is how long one request may work, unless its host says otherwise.
	DefaultTimeout = 20 * time.Second
	// MaxHeap is the most live data. Estimates keep the heap far below it, but they
	// cannot foresee all that a search learns. With the runtime, it fits 2 GB of addresses.
	MaxHeap = 640 * megabyte
)

// Within does the work of a request within limits of time and of the heap, and says so if it meets one.
func Within(ctx context.Context, timeout time.Duration, heap int64, work func(context.Context) Reply) Reply {
	ctx, cancel := context.WithTimeout(limit.WithHeap(ctx, heap), timeout)
	defer cancel()
	reply := work(ctx)
	switch {
	case errors.Is(reply.Err, limit.ErrMemory):
		return Failure(statusUnavailable, "the work ran short of memory; try again in a moment, or use the command line")
	case reply.Err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return Failure(statusTimeout, "gave up after %v; the command line has no such limit", timeout)
	}
	return reply
}
