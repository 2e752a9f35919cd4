package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/clausal-sat/clausal/internal/limit"
)

// keepHeapTight has the collector run more often as the heap nears a gigabyte, until stop is
// called. It would otherwise let the heap of a large formula grow to twice what is in use.
func keepHeapTight() (stop func()) {
	const plenty = 850 << 20
	var (
		mutex   sync.Mutex
		stopped bool
		usual   = min(debug.SetMemoryLimit(-1), limit.Heap()/8*9) // as tuneCollector has it
		adjust  func(struct{})
	)
	adjust = func(struct{}) {
		mutex.Lock()
		defer mutex.Unlock()
		if live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}; !stopped {
			metrics.Read(live)
			debug.SetMemoryLimit(min(usual, max(plenty, int64(live[0].Value.Uint64())/6*7)))
			runtime.AddCleanup(new([64]byte), adjust, struct{}{}) // runs after the next collection
		}
	}
	adjust(struct{}{})
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		stopped = true
		debug.SetMemoryLimit(usual)
	}
}
