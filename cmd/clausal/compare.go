package main

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/teach/compare"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

const compareTimeout = 10 * time.Second

type compareFlags struct {
	input    inputFlags
	output   outputFlags
	plan     compare.Plan
	solvers  []string
	commands []string
	timeout  duration
}

func (a *app) compareCommand() *cobra.Command {
	f := compareFlags{timeout: duration(compareTimeout)}
	cmd := &cobra.Command{
		Use:   "compare [INPUT...]",
		Short: "Compare encodings and solvers: size and time",
		Long: `Compare runs each encoding, with each at-most-one method, through gini and every
installed solver. It reports variables, clauses, how much of the puzzle is solved
before the first guess, and time. Over several puzzles the figures are means.`,
		Example: `  clausal compare puzzle.txt
  clausal compare puzzles.txt --encoding minimal,extended --amo pairwise --format csv
  clausal compare 'queens 12' --engine gini,minisat --format svg -o chart.svg`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.compare(cmd.Context(), &f, args) },
	}
	f.input.add(cmd)
	f.output.add(cmd, compare.Formats()...)
	addChoices(cmd, &f.plan.Encodings, "encoding", encode.Encodings(), "the encodings, if not all")
	addChoices(cmd, &f.plan.AtMostOnes, "amo", encode.AtMostOnes(), "the at-most-one methods, if not all")
	addChoices(cmd, &f.solvers, "engine", append([]string{choose.Gini}, solver.Names()...), "the solvers, if not all that are installed")
	cmd.Flags().StringArrayVar(&f.commands, "solver-cmd", nil, "another DIMACS solver, as '`PROGRAM ARGS`'; may be repeated")
	cmd.Flags().Var(&f.timeout, "timeout", "give up on a solver after this long on a puzzle")
	return cmd
}

func (a *app) compare(ctx context.Context, f *compareFlags, args []string) (err error) {
	if f.plan.Solvers, err = f.chosenSolvers(); err != nil {
		return err
	}
	f.plan.Timeout = time.Duration(f.timeout)
	models, err := a.readModels(f, args)
	if err != nil {
		return err
	}
	return a.withOutput(ctx, f.output, func(out *output) error {
		rows, err := compare.Run(ctx, models, f.plan)
		if err != nil {
			return gaveUpError{err}
		}
		return compare.Write(out, f.output.format, rows)
	})
}

func (a *app) readModels(f *compareFlags, args []string) (models []*model.Model, err error) {
	inputs, err := a.findInputs(args)
	if err != nil {
		return nil, err
	}
	for item := range a.items(inputs, f.input.options) {
		if item.Err != nil {
			return nil, item.Err
		}
		a.warn(item)
		m, err := item.Puzzle.Model()
		if err != nil {
			return nil, item.At.Errorf("%v", err)
		}
		models = append(models, m)
	}
	return models, nil
}

func (f *compareFlags) chosenSolvers() (solvers []compare.Solver, err error) {
	var choices []engineFlags
	names := f.solvers
	if names == nil {
		names = append([]string{choose.Gini}, solver.Names()...)
	}
	for _, name := range names {
		choices = append(choices, engineFlags{choose.Request{Name: name}})
	}
	for _, command := range f.commands {
		choices = append(choices, engineFlags{choose.Request{Command: command}})
	}
	for _, choice := range choices {
		s, err := choice.solver()
		if errors.Is(err, exec.ErrNotFound) && f.solvers == nil && choice.Command == "" {
			continue
		}
		if err != nil {
			return nil, err
		}
		solvers = append(solvers, compare.Solver{Name: choice.Name + choice.Command, Solver: s})
	}
	return solvers, nil
}
