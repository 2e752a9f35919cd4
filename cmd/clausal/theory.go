package main

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/solver"
)

// theoryFlags are those of the commands that put one question about formulas to
// a SAT solver.
type theoryFlags struct {
	workFlags
	engine engineFlags
	strict bool
}

func (f *theoryFlags) add(cmd *cobra.Command) {
	f.workFlags.add(cmd)
	f.engine.add(cmd)
	cmd.Flags().BoolVar(&f.strict, "strict", false, "refuse a file that would get a warning, such as one with a wrong header")
}

// noteIfAtom points out an argument that may be a mistyped file name.
func (a *app) noteIfAtom(arg string) {
	if in, err := a.findInput(arg, read.Theories); err == nil && in.name == argumentName && !strings.ContainsAny(arg, " \n()&|>∧∨→↔¬~!\\") && !strings.HasPrefix(arg, "-") {
		a.note("clausal: there is no file %q, so it is read as an atom", arg)
	}
}

// readTheory reads a file, standard input, or the formula that the argument is.
func (a *app) readTheory(arg string, strict bool) (*theory.Theory, error) {
	in, err := a.findInput(arg, read.Theories)
	if err != nil {
		return nil, err
	}
	if a.typed(in) {
		a.say("Waiting for clauses or formulas, one a line. Ctrl-D ends.")
	}
	t, err := parse(in, func(name string, r io.Reader) (*theory.Theory, error) { return read.Theory(name, r, read.Options{}) })
	if err != nil {
		return nil, err
	}
	if strict && len(in.warningsOf(t)) > 0 {
		return nil, t.Warnings[0]
	}
	a.warnOf(in.warningsOf(t))
	return t, nil
}

// askSolver runs a question under the flags. Whatever goes wrong in it, but for
// writing, means that the solver gave up.
func (a *app) askSolver(ctx context.Context, f *theoryFlags, to outputFlags, total *totals, ask func(context.Context, solver.Solver, *output) error) error {
	s, err := f.engine.solver()
	if err != nil {
		return err
	}
	err = a.withOutput(ctx, to, func(out *output) error {
		defer total.Start(engine.Search).Stop()
		ctx, cancel := f.limit(ctx)
		defer cancel()
		err := ask(ctx, s, out)
		if err != nil && out.Flush() == nil {
			return gaveUpError{f.explain(err)}
		}
		return err
	})
	total.add(nil)
	if err == nil && f.stats {
		a.say(total.String())
	}
	return err
}
