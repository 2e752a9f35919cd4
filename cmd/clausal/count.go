package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/format"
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
	addEncodeFlags(cmd, &f.engine.encode)
	cmd.Flags().Var(&f.most, "limit", "stop at this many solutions of each puzzle")
	return cmd
}

func (a *app) count(ctx context.Context, f *countFlags, args []string) error {
	e, err := f.engine.engine()
	if err != nil {
		return err
	}
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	return a.withOutput(ctx, f.output, func(out *output) error {
		f.countInRuns(out)
		work := func(ctx context.Context, j *job) error {
			q, err := j.query(int(f.most))
			if err != nil {
				return err
			}
			count, err := engine.Count(ctx, f.engine.engineFor(j, e), q)
			if err != nil {
				return err
			}
			j.InOrder(func() error { return f.write(out, j.number, count) })
			return a.noteCryptarithm(ctx, j, count > 0)
		}
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, f.output.reportPlaceholder(out)})
	})
}

func (f *countFlags) write(out *output, number, count int) error {
	_, err := out.Write(f.appendCount(nil, number, count))
	return err
}

// appendCount does without fmt, which takes longer than many a count.
func (f *countFlags) appendCount(line []byte, number, count int) []byte {
	atLimit := f.most > 0 && count >= int(f.most)
	if f.output.format != jsonFormat {
		line = strconv.AppendInt(line, int64(count), 10)
		if atLimit {
			line = append(line, '+')
		}
		return append(line, '\n')
	}
	status := format.Solved
	if count == 0 {
		status = format.Unsatisfiable
	}
	line = strconv.AppendInt(append(line, `{"puzzle":`...), int64(number), 10)
	line = append(append(line, `,"status":"`...), status...)
	line = strconv.AppendInt(append(line, `","count":`...), int64(count), 10)
	line = strconv.AppendBool(append(line, `,"at_limit":`...), atLimit)
	return append(line, "}\n"...)
}
