package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/solver"
)

// The exit statuses of sat are those of SAT solvers.
const (
	statusSatisfiable   status = 10
	statusUnsatisfiable status = 20
)

type satFlags struct {
	theoryFlags
	listFlags
	output      outputFlags
	count, core bool
}

func (a *app) satCommand() *cobra.Command {
	var f satFlags
	cmd := &cobra.Command{
		Use:   "sat [INPUT]",
		Short: "Solve DIMACS, or clauses and formulas over named atoms",
		Long: `Sat reads DIMACS (gzipped or not), or a file with a clause or formula on each line:

  kim -jim                 a clause: literals apart by spaces, v or |
  (kim & jim) -> -sarah    a formula: - & | -> <->, or ¬ ∧ ∨ → ↔

It prints an s line, and a v line for each model, in your own names. The exit
status is 10 for satisfiable and 20 for unsatisfiable.`,
		Example: `  clausal sat formula.cnf
  clausal sat docs/course/party.txt --all
  clausal sat '(a -> b) & a & -b' --core`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.sat(cmd.Context(), &f, append(args, "-")[0]) },
	}
	f.add(cmd)
	f.output.addForReport(cmd)
	cmd.Flags().BoolVar(&f.all, "all", false, "print every model")
	cmd.Flags().BoolVar(&f.count, "count", false, "print the number of models")
	cmd.Flags().Var(&f.most, "limit", "stop at this many models")
	cmd.Flags().BoolVar(&f.core, "core", false, "if there is no model, print a minimal set of lines that clash")
	refuseTogether(cmd, "all", "count")
	refuseTogether(cmd, "core", "count")
	return cmd
}

func (a *app) sat(ctx context.Context, f *satFlags, arg string) error {
	total := newTotals()
	parsing := total.Start(engine.Parse)
	t, err := a.readTheory(arg, f.strict)
	parsing.Stop()
	if err != nil {
		return err
	}
	a.noteIfAtom(arg)
	total.Variables, total.Clauses = t.Formula.NumVars(), t.Formula.NumClauses()
	return a.askSolver(ctx, &f.theoryFlags, f.output, total, func(ctx context.Context, s solver.Solver, out *output) error {
		report := logic.NewReport(out, t, f.output.format == jsonFormat)
		var satisfiable bool
		if f.count {
			satisfiable, err = report.Count(ctx, s, int(f.most))
		} else {
			satisfiable, err = report.Models(ctx, s, f.wanted(), f.core)
		}
		if satisfiable {
			a.raise(statusSatisfiable)
		} else {
			a.raise(statusUnsatisfiable)
		}
		return err
	})
}
