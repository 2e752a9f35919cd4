package main

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch/runs"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/write"
)

type solveFlags struct {
	batchFlags
	engine engineFlags
	listFlags
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve [INPUT...]",
		Short: "Solve puzzles",
		Long: `Solve prints one solution of each grid, and every solution of each cryptarithm.
A grid with no solution comes back all zeros, with exit status 1.`,
		Example: `  clausal solve puzzle.txt
  clausal solve 'SEND + MORE = MONEY'
  clausal solve puzzles.txt --format line --engine native -o solutions.txt
  clausal solve puzzle.txt --engine minisat --encoding extended --stats`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.solve(cmd.Context(), &f, args) },
	}
	f.add(cmd)
	f.output.addForPuzzles(cmd)
	f.engine.add(cmd)
	addEncodeFlags(cmd, &f.engine.Encode)
	cmd.Flags().BoolVar(&f.all, "all", false, "print every solution")
	cmd.Flags().Var(&f.most, "limit", "print up to this many solutions of each puzzle")
	return cmd
}

func (a *app) solve(ctx context.Context, f *solveFlags, args []string) error {
	choice, err := f.engine.choice()
	if err != nil {
		return err
	}
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	return a.withResults(ctx, f.output, func(out *output) error {
		if choice.TakesRuns(time.Duration(f.timeout)) && f.wanted() == 1 {
			if stencil, ok := write.NewStencil(out.results); ok {
				out.runs = runs.Solving(stencil)
			}
		}
		work := func(ctx context.Context, j *job) error { return a.solveOne(ctx, f, choice.For(j.Puzzle), out, j) }
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, out.results.Write})
	})
}

func (a *app) solveOne(ctx context.Context, f *solveFlags, e engine.Engine, out *output, j *job) error {
	q, err := j.query(0)
	if err != nil {
		return err
	}
	solved := false
	for solution, err := range answer.Solutions(ctx, e, j.Puzzle, q, answer.Wanted{All: f.all, Limit: int(f.most)}) {
		if err != nil {
			return err
		}
		solved = true
		if !a.writeResult(out, j, write.Result{Status: write.Solved, Solution: solution}) {
			break
		}
	}
	if solved {
		return a.remark(ctx, j, true, "")
	}
	a.writeResult(out, j, write.Result{Status: write.Unsatisfiable})
	return a.remark(ctx, j, false, write.FailureNote(j.Puzzle))
}

// remark notes what the puzzle's kind has to say of its answer, or else the usual note.
func (a *app) remark(ctx context.Context, j *job, solved bool, usual string) error {
	remark, err := answer.Remark(ctx, j.Puzzle, solved)
	if remark = cmp.Or(remark, usual); remark != "" && err == nil {
		j.InOrder(func() error {
			a.note("%v: %s", j.At, remark)
			return nil
		})
	}
	return err
}
