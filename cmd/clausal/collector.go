package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/clausal-sat/clausal/internal/limit"
)

// ballast is never touched, so it costs no memory, but the collector counts it.
var ballast []byte //nolint:unused // being reachable is its whole job

// tuneCollector keeps the collector from running every few puzzles, as it would on so
// small a heap. Raising GOGC for good would also multiply large heaps, so the ballast takes
// over after the first collection. Allocating it at once would start one, which is a fifth
// of a short run.
//
// From then on the collector also knows how large the heap may be. Otherwise it lets the
// heap grow to twice what is in use, and the program dies with half of its memory free.
//
// A frugal command has the ballast from the start, and collects more often. That costs a long
// search little, since it makes little garbage.
func tuneCollector(frugal bool) {
	first, later := 400, 100
	if frugal {
		first, later = 25, 25
	}
	if asked := debug.SetGCPercent(first); os.Getenv("GOGC") != "" {
		later = asked
		debug.SetGCPercent(asked)
	}
	settle := func(percent int) {
		if debug.SetGCPercent(percent); limit.Heap() > 1<<30 {
			ballast = make([]byte, 8<<20)
		}
		capHeap(min(debug.SetMemoryLimit(-1), limit.Heap()/8*9))
	}
	if frugal {
		settle(later)
	} else {
		runtime.AddCleanup(new([64]byte), settle, later)
	}
}

// capHeap tells the collector how large the heap may be, now and after each collection. Work
// that fits a gigabyte is also kept within one, since that is what many machines allow a job.
// Beyond that, the room for garbage grows back to the usual.
func capHeap(allowed int64) {
	const roomy, largestTight = 850 << 20, 800 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	debug.SetMemoryLimit(min(allowed, max(roomy, live/6*7, live+3*(live-largestTight))))
	runtime.AddCleanup(new([64]byte), capHeap, allowed)
}
