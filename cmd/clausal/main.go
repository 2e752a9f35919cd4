// Command clausal compiles puzzles to CNF, solves them, and decodes the answer.
// It also generates, explains and serves them. Each command has a file; the
// other files hold the flags, inputs, outputs and exit statuses that they share.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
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
