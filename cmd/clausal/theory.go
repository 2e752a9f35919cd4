package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/solver"
)

// theoryInputFlags say how formulas are read.
type theoryInputFlags struct {
	options read.Options
	strict  bool
	// whole refuses a file that may be cut short. A proof must be about all of its input.
	whole bool
	// certify does that too, and gives up on a model that leaves some of its data unused.
	certify bool
}

func (f *theoryInputFlags) add(cmd *cobra.Command) {
	addChoice(cmd, &f.options.From, "from", read.NamesFor(read.Theories), "the input's format, where its content cannot tell")
	addModelFlags(cmd, &f.options.Model)
	cmd.Flags().BoolVar(&f.strict, "strict", false, "refuse a file that would get a warning, such as one with a wrong header")
}

// theoryFlags are those of the commands that put questions about formulas to a SAT solver.
type theoryFlags struct {
	workFlags
	input  theoryInputFlags
	output outputFlags
	engine engineFlags
}

func (f *theoryFlags) add(cmd *cobra.Command) {
	f.workFlags.add(cmd)
	f.engine.add(cmd)
	f.engine.addCertify(cmd)
	f.input.add(cmd)
	f.output.addForReport(cmd)
}

// solver returns the chosen one, with its work added to the totals.
func (f *theoryFlags) solver(choice choose.Choice, total *totals) solver.Solver {
	s := total.Meter(choice.SolverOn(f.workers()))
	if choice.Certifies() {
		return certify.Solver{Finder: s, Prover: choice.Certifier(), Stats: &total.Stats}
	}
	return s
}

// refuseMistypedName refuses an argument that names no file and is one bare word, unless
// it is an atom of the other theory. A single letter is taken for an atom.
func refuseMistypedName(arg string, other *theory.Theory) error {
	if !bareWord().MatchString(arg) || exists(arg) || language.IsNumber(arg) || !language.IsAtom(arg) || other != nil && slices.Contains(other.Atoms, arg) {
		return nil
	}
	return fmt.Errorf(`there is no file %q; for an atom of that name, write "(%s)"`, arg, arg)
}

var bareWord = source.Pattern(`^[\pL\pM\d_']{2,}$`)

// A deadline is --timeout for reading some inputs and working on them.
type deadline struct {
	context.Context
	restart func()
	stop    context.CancelFunc
}

func (f *workFlags) newDeadline(ctx context.Context) *deadline {
	d := &deadline{stop: func() {}}
	d.restart = func() {
		d.stop()
		d.Context, d.stop = f.limit(ctx)
	}
	d.restart()
	return d
}

func (a *app) readTheory(d *deadline, in input, f theoryInputFlags) (*theory.Theory, error) {
	item, err := a.readFormula(d, in, f)
	return item.Theory, err
}

// readFormula reads a file, standard input, or the formula that an argument is. The time
// that a person takes to type does not count.
func (a *app) readFormula(d *deadline, in input, f theoryInputFlags) (read.Item, error) {
	if a.typed(in) {
		a.say("Waiting for clauses or formulas, one a line. " + endOfInput + " ends.")
		defer d.restart()
	} else {
		f.options.Context = d.Context
	}
	item, err := parse(in, func(name string, r io.Reader) (read.Item, error) { return read.Formula(name, r, f.options) })
	if err != nil {
		return read.Item{}, err
	}
	warnings := item.Doubts
	if t := item.Theory; t != nil {
		if warnings = in.warningsOf(t); (f.whole || f.certify) && t.Incomplete != nil {
			return read.Item{}, t.Incomplete
		}
	}
	if f.strict && len(warnings) > 0 {
		return read.Item{}, warnings[0]
	}
	if a.warnOf(warnings); f.certify && a.aboutData(warnings) {
		return read.Item{}, gaveUpError{errPassedOver}
	}
	return item, nil
}

// gaveUp marks what went wrong in a question to a solver. Unless the output or the
// memory is at fault, it means that the solver gave up.
func (f *theoryFlags) gaveUp(out *output, err error) error {
	if err == nil || errors.Is(err, limit.ErrMemory) {
		return err
	}
	return cmp.Or[error](out.Flush(), gaveUpError{f.explain(err)})
}

// printStats prints the totals if they were asked for, after a timeout too.
func (a *app) printStats(f *theoryFlags, total *totals) {
	if f.stats && total.puzzles > 0 {
		a.say(total.String())
	}
}
