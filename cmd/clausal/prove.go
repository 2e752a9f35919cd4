package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
	"github.com/clausal-sat/clausal/solver"
)

type proveFlags struct {
	theoryFlags
	output  outputFlags
	negated bool
}

func (a *app) proveCommand() *cobra.Command {
	var f proveFlags
	cmd := &cobra.Command{
		Use:   "prove THEORY GOAL",
		Short: "Decide whether a goal follows from a theory",
		Long: `Prove looks for a model of the theory in which the goal is false. If there is
none the goal follows, and it lists the premises that were needed. Otherwise it
prints that countermodel, and exits with 1.

THEORY and GOAL are files as sat reads them, or formulas. Put -- before a formula
that starts with a minus sign. A goal of several lines claims them all.`,
		Example: `  clausal prove docs/course/spy.txt 'spy(kay)'
  clausal prove theory.txt negated-goal.txt --negated
  clausal prove 'a -> b' -- '-b -> -a'`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.prove(cmd.Context(), &f, args[0], args[1]) },
	}
	f.add(cmd)
	f.output.addForReport(cmd)
	cmd.Flags().BoolVar(&f.negated, "negated", false, "GOAL is the negation of the goal already")
	return cmd
}

func (a *app) prove(ctx context.Context, f *proveFlags, theoryArg, goalArg string) error {
	total := newTotals()
	premises, err := a.readTheory(theoryArg, f.strict)
	if err != nil {
		return err
	}
	a.noteIfAtom(theoryArg)
	goal, err := a.readTheory(goalArg, f.strict)
	if err != nil {
		return err
	}
	total.Variables, total.Clauses = premises.Formula.NumVars(), premises.Formula.NumClauses()
	return a.askSolver(ctx, &f.theoryFlags, f.output, total, func(ctx context.Context, s solver.Solver, out *output) error {
		proof, err := logic.Prove(ctx, s, premises, goal, f.negated)
		if err != nil {
			return err
		}
		if proof.Inconsistent {
			a.note("clausal: warning: the theory contradicts itself, so anything follows from it; sat --core shows where")
		}
		if len(proof.Unknown) > 0 {
			a.noteIfAtom(goalArg)
			a.note("clausal: warning: the theory never mentions %s", strings.Join(proof.Unknown, ", "))
		}
		if !proof.Follows {
			a.raise(statusNo)
		}
		if f.output.format == jsonFormat {
			return jsonl.Write(out, proof)
		}
		_, err = fmt.Fprintln(out, proof)
		return err
	})
}
