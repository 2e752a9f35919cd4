// Command clausal compiles puzzles to CNF, solves them, and decodes the answer.
// It also generates, explains and serves them. Each command has a file; the
// other files hold the flags, inputs, outputs and exit statuses that they share.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/clausal-sat/clausal/internal/limit"
)

// gracePeriod is how long a command has to clean up after Ctrl-C. One that is
// stuck on a pipe or a terminal has nothing to clean up. One that has a best
// solution so far gets longer, since a large plan takes a while to write.
const gracePeriod, graceForBest = 700 * time.Millisecond, 10 * time.Second

func main() { os.Exit(int(run(expandWildcards(runtime.GOOS, os.Args[1:])))) }

func run(args []string) status {
	tuneCollector(len(args) > 0 && args[0] == "flatzinc")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A closed pipe must be an error that we see, or solvers would outlive us.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	context.AfterFunc(ctx, func() {
		if time.Sleep(gracePeriod); a.hasBest.Load() {
			time.Sleep(graceForBest)
		}
		os.Exit(int(statusInterrupted))
	})
	return a.execute(ctx, args)
}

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
		debug.SetGCPercent(percent)
		if debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), limit.Heap()/8*9)); limit.Heap() > 1<<30 {
			ballast = make([]byte, 8<<20)
		}
	}
	if frugal {
		settle(later)
	} else {
		runtime.AddCleanup(new([64]byte), settle, later)
	}
}
