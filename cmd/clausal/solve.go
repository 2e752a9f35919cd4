package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/format"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/queens"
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
	addEncodeFlags(cmd, &f.engine.encode)
	cmd.Flags().BoolVar(&f.all, "all", false, "print every solution")
	cmd.Flags().Var(&f.most, "limit", "print up to this many solutions of each puzzle")
	return cmd
}

func (a *app) solve(ctx context.Context, f *solveFlags, args []string) error {
	e, err := f.engine.engine()
	if err != nil {
		return err
	}
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	return a.withResults(ctx, f.output, func(out *output) error {
		f.solveInRuns(out)
		work := func(ctx context.Context, j *job) error { return a.solveOne(ctx, f, f.engine.engineFor(j, e), out, j) }
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, out.results.Write})
	})
}

func (a *app) solveOne(ctx context.Context, f *solveFlags, e engine.Engine, out *output, j *job) error {
	limit, solutions := f.wanted(), engine.Solutions
	if _, ok := j.Puzzle.(*cryptarithm.Puzzle); ok {
		limit, solutions = int(f.most), engine.Sorted // all of them, unless --limit
	}
	q, err := j.query(limit)
	if err != nil {
		return err
	}
	solved := false
	for values, err := range solutions(ctx, e, q) {
		if err != nil {
			return err
		}
		solution, err := j.Puzzle.Solution(values)
		if err != nil {
			return err
		}
		solved = true
		if !a.writeResult(out, j, format.Result{Status: format.Solved, Solution: solution}) {
			break
		}
	}
	if !solved {
		a.writeResult(out, j, format.Result{Status: format.Unsatisfiable})
		if _, ok := j.Puzzle.(*queens.Puzzle); ok { // there is no board to print
			j.InOrder(func() error { a.note("%v: no solution", j.At); return nil })
		}
	}
	return a.noteCryptarithm(ctx, j, solved)
}
