package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/logic"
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

// isFormula tells a formula given as an argument from a mistyped file name.
func isFormula(arg string) bool {
	_, err := os.Stat(arg)
	pathLike := strings.ContainsAny(strings.NewReplacer(`/\`, "", `\/`, "").Replace(arg), `./\`) && !strings.Contains(arg, "\n")
	return err != nil && !errors.Is(err, fs.ErrPermission) && arg != "-" && !pathLike
}

// noteIfAtom points out an argument that may be a mistyped file name.
func (a *app) noteIfAtom(arg string) {
	if isFormula(arg) && !strings.ContainsAny(arg, " \n()&|>∧∨→↔¬~!\\") && !strings.HasPrefix(arg, "-") {
		a.note("clausal: there is no file %q, so it is read as an atom", arg)
	}
}

// readTheory reads a file, standard input, or the formula that the argument is.
func (a *app) readTheory(arg string, strict bool, method logic.Method) (t *logic.Theory, err error) {
	read := func(name string, r io.Reader) (*logic.Theory, error) { return logic.Read(name, r, method) }
	if isFormula(arg) {
		t, err = read(argumentName, strings.NewReader(arg))
		if err == nil && t.File != nil {
			t.Warnings = nil // nobody types a header for one clause
		}
	} else {
		if arg == "-" && isTerminal(a.stdin) {
			a.say("Waiting for clauses or formulas, one a line. Ctrl-D ends.")
		}
		t, err = readFile(a, arg, read)
	}
	if err != nil {
		return nil, err
	}
	if strict && len(t.Warnings) > 0 {
		return nil, t.Warnings[0]
	}
	a.warnOf(t.Warnings)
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
