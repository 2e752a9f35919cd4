package main

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch/runs"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/write"
)

type solveFlags struct {
	batchFlags
	engine engineFlags
	listFlags
	relax bool
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve [INPUT...]",
		Short: "Solve puzzles",
		Long: `Solve prints one solution of each grid, and every solution of each cryptarithm.
A grid with no solution comes back all zeros, with exit status 1.

Of a model with an objective it prints the best solution. At --timeout or Ctrl-C
that is the best so far, and the exit status is 3 or 130. --limit N lists the
best N, and --all lists all, the better ones first.`,
		Example: `  clausal solve puzzle.txt
  clausal solve 'SEND + MORE = MONEY'
  clausal solve roster.clausal --data ward/ -o plan.xlsx
  clausal solve puzzles.txt --format line --engine native -o solutions.txt
  clausal solve puzzle.txt --engine minisat --encoding extended --stats`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.solve(cmd.Context(), &f, args) },
	}
	f.add(cmd)
	f.output.addForPuzzles(cmd)
	f.engine.add(cmd)
	f.engine.addCertify(cmd)
	addEncodeFlags(cmd, &f.engine.Encode)
	cmd.Flags().BoolVar(&f.all, "all", false, "print every solution")
	cmd.Flags().BoolVar(&f.relax, "relax", false, "if a model has no solution, break as few instances of its rules as possible")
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
	s := &solving{flags: f, choice: choice}
	err = a.withResults(ctx, f.output, func(out *output) error {
		s.out = out
		if from, ok := choice.KernelFrom(time.Duration(f.timeout)); ok && f.wanted() == 1 {
			if stencil, ok := write.NewStencil(out.results); ok {
				out.runs = runs.Solving(stencil).From(from)
			}
		}
		solveOne := a.solveAsStated
		if f.relax {
			solveOne = a.relax
		}
		work := func(ctx context.Context, j *job) error { return solveOne(ctx, s, j) }
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, s.bests.unlessWritten(out.results.Write)})
	})
	return cmp.Or(err, a.writeHeld(ctx, f.output, &s.bests))
}

// solving is what the jobs of one solve command share.
type solving struct {
	flags  *solveFlags
	choice choose.Choice
	out    *output
	bests  bests
}

func (a *app) solveAsStated(ctx context.Context, s *solving, j *job) error {
	q, err := j.query(0)
	if err != nil {
		return err
	}
	if q.Model.Objective().Expr != nil {
		return a.optimise(ctx, s, j, q)
	}
	wanted, solved := answer.Wanted{All: s.flags.all, Limit: int(s.flags.most)}, false
	for solution, err := range answer.Solutions(ctx, s.choice.For(j.Puzzle, j.number), j.Puzzle, q, wanted) {
		if err != nil {
			return err
		}
		solved = true
		if !a.writeResult(s.out, j, write.Result{Status: write.Solved, Solution: solution, Certified: s.choice.Certifies()}) {
			break
		}
	}
	if solved {
		return a.remark(ctx, j, true, "")
	}
	a.writeResult(s.out, j, write.Result{Status: write.Unsatisfiable, Certified: s.choice.Certifies()})
	return a.remark(ctx, j, false, failureNote(j))
}

const objectiveIgnored = "the objective is ignored; solve finds the best solution"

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
