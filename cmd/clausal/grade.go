package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

// gradeTimeout is the default, so that one slow file cannot hold up a class.
const gradeTimeout = 10 * time.Second

type gradeFlags struct {
	batchFlags
	engine     engineFlags
	numbering  string
	maxClauses positive
	options    grade.Options
}

func (a *app) gradeCommand() *cobra.Command {
	f := gradeFlags{batchFlags: batchFlags{workFlags: workFlags{timeout: duration(gradeTimeout)}}}
	cmd := &cobra.Command{
		Use:   "grade EXERCISE FILE...",
		Short: "Judge somebody's own encoding, and find a counterexample",
		Long: `Grade compares each file with the exercise. It is equivalent, too-weak (it allows
something that breaks a rule), too-strong (it forbids something valid), both, or
undecided; or vacuous, if neither has a solution; or wrong-objective, if only the
objective differs. Extra variables are allowed.

EXERCISE is a model, sudoku-N, queens-N, a puzzle, or a file as sat reads them.
A FILE is DIMACS, named atoms or a model. For a model, DIMACS is numbered as the
model declares its atoms, and each rule is reported as implied or not. For a
puzzle, the numbering is detected.`,
		Example: `  clausal grade sudoku-9 mine.cnf
  clausal grade queens-8 mine.cnf --numbering 8i+j+1
  clausal grade queens.clausal mine.clausal -D n=5 --max-clauses 200
  clausal grade sudoku-9 class/*.cnf --format csv -o marks.csv`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.grade(cmd.Context(), &f, args[0], args[1:]) },
	}
	f.input.want = read.Either
	f.add(cmd)
	f.output.add(cmd, textFormat, jsonFormat, csvFormat)
	cmd.Flags().StringVar(&f.numbering, "numbering", "", "rcd, or a `formula` such as 81i+9j+n (i, j from 0) or 289r+17c+d (r, c from 1)")
	f.engine.add(cmd)
	cmd.Flags().Var(&f.maxClauses, "max-clauses", "a condition: the file has at most this many clauses")
	cmd.Flags().BoolVar(&f.options.ClausesOnly, "clauses-only", false, "a condition: every line is written as a clause, and not as a formula")
	cmd.Flags().BoolVar(&f.options.IgnoreCase, "ignore-case", false, "take s(m) for the atom s(M)")
	return cmd
}

func (a *app) grade(ctx context.Context, f *gradeFlags, exerciseArg string, files []string) (err error) {
	if err := f.settleOptions(); err != nil {
		return err
	}
	total := newTotals()
	exercise, isModel, err := a.readExercise(ctx, f, exerciseArg)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if exercise != nil {
		if err := a.refuseUnusedFlags(ctx, f, files); err != nil {
			return err
		}
	}
	err = a.withOutput(ctx, f.output, func(out *output) error {
		writeReport := f.reportWriter(out, isModel || f.options.HasConditions())
		out.keep = false
		return batch.Run(ctx, batch.Options{Workers: f.workers()}, slices.Values(files), func(ctx context.Context, task *batch.Task, file string) {
			report, err := readFile(a, file, func(name string, r io.Reader) (grade.Report, error) { return a.gradeFile(ctx, f, exercise, name, r) })
			task.InOrder(func() error {
				total.add(nil)
				if err != nil {
					a.fail(statusBadInput, err)
					report = grade.Report{File: file, Verdict: grade.Unreadable, Error: err.Error()}
				}
				out.keep = out.keep || err == nil
				a.raise(gradeStatus(report))
				return writeReport(report)
			})
		})
	})
	if err == nil && f.stats {
		a.say(total.String())
	}
	return err
}

// readExercise has as much time as each file.
func (a *app) readExercise(ctx context.Context, f *gradeFlags, arg string) (_ *grade.Exercise, isModel bool, err error) {
	ctx, cancel := f.limit(ctx)
	defer cancel()
	reference, err := a.readSubject(ctx, []string{arg}, &f.input, "an exercise is one puzzle")
	if err != nil {
		return nil, false, err
	}
	problem, isModel := kind.Can[modelfile.Parametric](reference.Puzzle)
	if isModel {
		f.input.options.Model.Defaults = problem.Params()
	}
	exercise, err := grade.Of(ctx, reference)
	return exercise, isModel, err
}

// refuseUnusedFlags refuses a flag that applies neither to the exercise nor to any file.
func (a *app) refuseUnusedFlags(ctx context.Context, f *gradeFlags, files []string) error {
	if err := a.unused.refusalOutside(modelScope, numberScope); err != nil {
		return err
	}
	inputs := make([]input, len(files))
	for i, file := range files {
		inputs[i], _ = a.findFile(file) // a missing file is reported in its turn
	}
	return a.unused.lookAhead(inputs, func(name string, r io.Reader) (any, error) {
		ctx, cancel := f.limit(ctx)
		defer cancel()
		return a.readSubmission(ctx, f, name, r)
	})
}

func (f *gradeFlags) settleOptions() (err error) {
	if f.numbering != "" {
		if f.options.Numbering, err = grade.ParseNumbering(f.numbering); err != nil {
			return err
		}
	}
	f.options.MaxClauses = int(f.maxClauses)
	f.options.Solver, err = f.engine.solver()
	return err
}

func (a *app) gradeFile(ctx context.Context, f *gradeFlags, exercise *grade.Exercise, name string, r io.Reader) (grade.Report, error) {
	if exercise == nil {
		a.unused.excuse()
		return grade.Report{File: name, Verdict: grade.Undecided, Notes: []string{"the time ran out before the exercise was read"}}, nil
	}
	ctx, cancel := f.limit(ctx)
	defer cancel()
	t, err := a.readSubmission(ctx, f, name, r)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		a.unused.excuse()
		return grade.Report{File: name, Verdict: grade.Undecided, Notes: []string{"the time ran out before the file was read"}}, nil
	} else if err != nil {
		return grade.Report{}, err
	}
	return exercise.Grade(ctx, name, t, f.options)
}

// readSubmission lets a class hand in files of several sorts, so --from model applies
// only to those that are nothing else.
func (a *app) readSubmission(ctx context.Context, f *gradeFlags, name string, r io.Reader) (t *theory.Theory, err error) {
	defer func() {
		if err == nil && t.Atoms == nil {
			a.unused.meet(numberScope)
		}
	}()
	options := read.Options{Context: ctx, Model: f.input.options.Model}
	options.Model.Lenient = true // a student's model need not have the reference's params
	if f.input.options.From != ground.Kind {
		return read.Theory(name, r, options)
	}
	var seen bytes.Buffer
	if t, err := read.Theory(name, io.TeeReader(r, &seen), options); err == nil {
		return t, nil
	}
	options.From = ground.Kind
	return read.Theory(name, io.MultiReader(&seen, r), options)
}

func gradeStatus(r grade.Report) status {
	switch {
	case r.ConditionsMet != nil && !*r.ConditionsMet:
		return statusNo
	case r.Verdict == grade.Equivalent:
		return statusYes
	case r.Verdict == grade.Unreadable:
		return statusBadInput
	case r.Verdict == grade.Undecided || r.Verdict == grade.Vacuous: // nothing was shown
		return statusGaveUp
	}
	return statusNo
}

func (f *gradeFlags) reportWriter(out *output, marking bool) func(grade.Report) error {
	switch f.output.format {
	case jsonFormat:
		return func(r grade.Report) error { return jsonl.Write(out, r) }
	case csvFormat:
		rows := [][]string{grade.Columns(marking)}
		return func(r grade.Report) error {
			defer func() { rows = nil }()
			return csv.NewWriter(out).WriteAll(append(rows, r.Row(marking)))
		}
	default:
		return func(r grade.Report) error {
			if out.file == nil { // the error has just been printed beside this
				r.Error = ""
			}
			_, err := fmt.Fprintln(out, r)
			return err
		}
	}
}
