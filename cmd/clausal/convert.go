package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func (a *app) convertCommand() *cobra.Command {
	var f batchFlags
	cmd := &cobra.Command{
		Use:   "convert [INPUT...]",
		Short: "Write puzzles, unsolved, in another format",
		Long: `Convert reads puzzles in any format and writes them, unsolved, in --format.
It refuses a format that would lose one of a puzzle's rules, even one that is
not applied. --ignore-unapplied drops those.`,
		Example: `  clausal convert collection.opensudoku --format line
  clausal convert puzzle.csv --rules diagonal --format puzzle -o x.puzzle
  clausal convert killer.puzzle --format sudokupad
  clausal convert puzzles.txt -o puzzles.pdf`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.convert(cmd.Context(), &f, args) },
	}
	f.input.onlyCopies = true
	f.input.add(cmd)
	f.output.addForPuzzles(cmd)
	return cmd
}

func (a *app) convert(ctx context.Context, f *batchFlags, args []string) error {
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	return a.withResults(ctx, f.output, func(out *output) error {
		work := func(_ context.Context, j *job) error {
			if grid, ok := j.Puzzle.(*sudoku.Puzzle); ok && f.input.ignoreUnapplied {
				without := *grid
				without.Unapplied, j.Puzzle = nil, &without
			}
			a.writeResult(out, j, write.Result{Status: write.Unsolved})
			return nil
		}
		return a.runBatch(ctx, inputs, puzzleBatch{f, out, work, out.results.Write})
	})
}
