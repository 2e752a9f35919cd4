package web

import (
	"context"
	"errors"
	"runtime/metrics"
	"time"
)

const (
	// heapCeiling leaves room, within 2 GB of address space, for the runtime and
	// for what a request allocates before it next looks at its context.
	heapCeiling = 700 * megabyte
	// heapTarget is where the collector starts to work harder, so that garbage
	// does not double the heap as it usually may.
	heapTarget = 640 * megabyte
	heapPoll   = 10 * time.Millisecond
)

var errOutOfMemory = errors.New("the server ran short of memory; try again in a moment, or use the command line")

// underCeiling returns a context that ends if the live heap passes the ceiling.
// Estimates keep it far below, but they cannot foresee all that a search learns.
func underCeiling(ctx context.Context, ceiling uint64) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for ticks := time.Tick(heapPoll); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				if metrics.Read(live); live[0].Value.Uint64() > ceiling {
					cancel(errOutOfMemory)
				}
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
