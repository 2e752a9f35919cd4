package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/setter/check"
)

// reasonFlags are those of check, explain and rate, which all ask an engine
// whether a puzzle is proper.
type reasonFlags struct {
	batchFlags
	engine engineFlags
	// asItStands is set by a command that never asks for the verdict on a changed puzzle.
	asItStands bool
}

func (f *reasonFlags) add(cmd *cobra.Command) {
	f.batchFlags.add(cmd)
	f.output.addForReport(cmd)
	f.engine.add(cmd)
}

// A reasoner works on one puzzle, and writes through job.InOrder.
type reasoner func(context.Context, *output, *job, check.Options) error

func (a *app) reason(ctx context.Context, f *reasonFlags, args []string, do reasoner) error {
	choice, err := f.engine.choice()
	if err != nil {
		return err
	}
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	return a.withOutput(ctx, f.output, func(out *output) error {
		work := func(ctx context.Context, j *job) error {
			if _, err := j.query(0); err != nil { // a malformed puzzle is bad input, with a position
				return err
			}
			o := check.Options{Engine: choice.Uncertified(), Solver: choice.SolverOn(j.Cores), Workers: j.Cores, Stats: j.stats}
			if f.asItStands {
				o.Decider = choice.For(j.Puzzle, j.number)
			}
			return do(ctx, out, j, o)
		}
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, f.output.reportPlaceholder(out)})
	})
}

// separate sets a puzzle's text apart from that of the one before.
func separate(out *output, j *job) {
	if j.number > 1 {
		fmt.Fprintf(out, "\n--- puzzle %d\n", j.number)
	}
}
