package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/teach/compare"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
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
	each     bool
}

func (a *app) compareCommand() *cobra.Command {
	f := compareFlags{timeout: duration(compareTimeout)}
	cmd := &cobra.Command{
		Use:   "compare [INPUT...]",
		Short: "Compare encodings and solvers: size and time",
		Long: `Compare runs each encoding, with each at-most-one method, through gini and every
installed solver. It reports variables, clauses, how much of the puzzle is solved
before the first guess, and time. Over several puzzles the figures are means.

Over a sweep of a model, or DIMACS files, it prints a row for each instance and
solver instead, and --format svg draws a cactus plot.`,
		Example: `  clausal compare puzzle.txt
  clausal compare puzzles.txt --encoding minimal,extended --amo pairwise --format csv
  clausal compare 'queens 12' --engine gini,minisat --format svg -o chart.svg
  clausal compare pigeonhole.clausal -D n=4..9 --amo pairwise,sequential -o cactus.svg
  clausal compare benchmarks/*.cnf --engine cdcl,minisat --format csv`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.compare(cmd.Context(), &f, args) },
	}
	f.input.add(cmd)
	f.output.add(cmd, compare.Formats()...)
	addChoices(cmd, &f.plan.Encodings, "encoding", encode.Encodings(), "the encodings, if not all")
	addChoices(cmd, &f.plan.AtMostOnes, "amo", encode.AtMostOnes(), "the at-most-one methods, if not all")
	addChoices(cmd, &f.plan.Cardinalities, "cardinality", encode.Cardinalities(), "the methods for \"at most k\"")
	addChoices(cmd, &f.plan.Arithmetics, "arithmetic", encode.Arithmetics(), "the methods for sums")
	cmd.Flags().BoolVar(&f.each, "each", false, "print a row for each puzzle, as for a sweep, and not the means")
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
	inputs, err := a.findInputsOf(args, read.Either)
	if err != nil {
		return err
	}
	for i := range inputs {
		inputs[i].patience = f.plan.Timeout
	}
	f.input.options.Want = read.Either
	return a.withOutput(ctx, f.output, func(out *output) error {
		waiting, trials, err := a.tryFamily(ctx, f, inputs)
		switch {
		case err != nil && len(trials) == 0:
			return err
		case !f.each:
			return f.writeMeans(ctx, out, waiting)
		case err != nil && ctx.Err() == nil: // the rows so far may have taken hours, so they are kept
			a.raise(a.conclude(ctx, err))
			err = nil
		}
		return errors.Join(err, compare.WriteTrials(out, f.output.format, trials))
	})
}

// tryFamily runs each instance as it is read, once it is clear that they are a family,
// and sets f.each. Otherwise it returns them all, still waiting.
func (a *app) tryFamily(ctx context.Context, f *compareFlags, inputs []input) (waiting []compare.Instance, trials []compare.Trial, err error) {
	for item := range a.items(inputs, f.input.options) {
		in, err := a.instanceOf(ctx, f, item)
		if err != nil {
			return nil, trials, (&workFlags{timeout: f.timeout}).explain(err)
		}
		waiting, f.each = append(waiting, in), f.each || item.Theory != nil || write.SweepOf(item.Puzzle) != ""
		for ; f.each && len(waiting) > 0; waiting = waiting[1:] {
			more, err := f.plan.Try(ctx, waiting[0])
			if err != nil {
				return nil, trials, gaveUpError{fmt.Errorf("%s: %w", waiting[0].Name, err)}
			}
			trials = append(trials, more...)
		}
	}
	return waiting, trials, nil
}

func (f *compareFlags) writeMeans(ctx context.Context, out *output, instances []compare.Instance) error {
	rows, err := compare.Run(ctx, lists.Map(instances, func(in compare.Instance) *model.Model { return in.Model }), f.plan)
	if err != nil {
		return gaveUpError{err}
	}
	return compare.Write(out, f.output.format, rows)
}

func (a *app) instanceOf(ctx context.Context, f *compareFlags, item read.Item) (in compare.Instance, err error) {
	if item.Err != nil {
		return in, item.Err
	}
	a.warn(item)
	ctx, cancel := (&workFlags{timeout: f.timeout}).limit(ctx)
	defer cancel()
	if err := a.admitAndNote(ctx, &f.input, item); err != nil {
		return in, err
	}
	in = compare.Instance{Name: source.Position{File: item.At.File, Line: item.At.Line}.String()}
	if item.Theory != nil {
		in.Formula = item.Theory.Formula
		return in, nil
	}
	in.Usual = sat.ExportEncoding(item.Puzzle)
	if in.Model, err = item.Puzzle.Model(); err != nil {
		return in, item.At.Errorf("%v", err)
	}
	return in, nil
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
