package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"
)

// workFlags bound and measure the work of a command.
type workFlags struct {
	timeout duration
	jobs    positive
	stats   bool
}

func (f *workFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var(&f.timeout, "timeout", "give up on a puzzle after this long, such as 5s")
	cmd.Flags().VarP(&f.jobs, "jobs", "j", "cores to use (default all)")
	cmd.Flags().BoolVar(&f.stats, "stats", false, "print sizes and times on standard error")
}

// maxJobs is far above any machine, and keeps a slip from exhausting memory.
const maxJobs = 1024

func (f *workFlags) workers() int {
	if f.jobs == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(int(f.jobs), maxJobs)
}

// limit applies --timeout.
func (f *workFlags) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, time.Duration(f.timeout))
}

// explain turns the end of limit's context into an error that says so.
func (f *workFlags) explain(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return gaveUpError{fmt.Errorf("gave up after %v (--timeout)", &f.timeout)}
	}
	return err
}
