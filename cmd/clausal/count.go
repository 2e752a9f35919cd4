package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch/runs"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/write"
)

type countFlags struct {
	batchFlags
	engine engineFlags
	most   positive
}

func (a *app) countCommand() *cobra.Command {
	var f countFlags
	cmd := &cobra.Command{
		Use:   "count [INPUT...]",
		Short: "Count solutions",
		Long: `Count prints a line for each puzzle: its number of solutions, or 1000+ if it
stopped at --limit 1000. A count of 0 is an answer, and exits with 0.`,
		Example: `  clausal count puzzle.txt
  clausal count puzzles.txt --limit 2 --engine native
  clausal count 'SEND + MORE = MONEY' --leading-zeros`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.count(cmd.Context(), &f, args) },
	}
	f.add(cmd)
	f.output.addForReport(cmd)
	f.engine.add(cmd)
	f.engine.addCertify(cmd)
	addEncodeFlags(cmd, &f.engine.Encode)
	cmd.Flags().Var(&f.most, "limit", "stop at this many solutions of each puzzle")
	return cmd
}

func (a *app) count(ctx context.Context, f *countFlags, args []string) error {
	choice, err := f.engine.choice()
	if err != nil {
		return err
	}
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	return a.withOutput(ctx, f.output, func(out *output) error {
		counts := write.Counts{JSON: f.output.format == jsonFormat, Limit: int(f.most), Certified: f.engine.Certify}
		if from, ok := choice.KernelFrom(time.Duration(f.timeout)); ok {
			out.runs = runs.Counting(counts.Limit, counts.Append, out).From(from)
		}
		work := func(ctx context.Context, j *job) error {
			q, err := j.query(int(f.most))
			if err != nil {
				return err
			}
			count, err := engine.Count(ctx, choice.For(j.Puzzle, j.number), q)
			if err != nil {
				return err
			}
			counts := counts
			counts.Certified = counts.Certified && j.whole
			counts.Sweep, counts.Unapplied = write.SweepOf(j.Puzzle), unappliedOf(j.Item)
			j.InOrder(func() error {
				_, err := out.Write(counts.Append(nil, j.number, count))
				return err
			})
			if count > 0 && q.Model.Objective().Expr != nil {
				return a.remark(ctx, j, true, objectiveIgnored)
			}
			return a.remark(ctx, j, count > 0, "")
		}
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, f.output.reportPlaceholder(out)})
	})
}
