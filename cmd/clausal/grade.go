package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

const (
	// gradeTimeout is the default, so that one slow file cannot hold up a class.
	gradeTimeout = 10 * time.Second
	// gradeGrace is how long a grading may take to notice that its time is up.
	gradeGrace = time.Second
	// gradeHeap is the memory that a file may take, beyond what the exercise accounts for.
	gradeHeap = 1 << 30
)

const gradescopeFormat = "gradescope"

type gradeFlags struct {
	batchFlags
	engine     engineFlags
	numbering  string
	maxClauses positive
	options    grade.Options
	points     map[string]float64
}

// A gradeSize is the exercise at one point of a sweep, or else as it stands.
type gradeSize struct {
	*grade.Exercise
	point string
	// model gives a submitted model the same params.
	model ground.Options
}

func (a *app) gradeCommand() *cobra.Command {
	f := gradeFlags{batchFlags: batchFlags{workFlags: workFlags{timeout: duration(gradeTimeout)}}, points: map[string]float64{}}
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
puzzle, the numbering is detected. With a sweep, a model gets its worst verdict.

A file earns a point for each rule that it implies, for "allows every solution",
and for each condition.`,
		Example: `  clausal grade sudoku-9 mine.cnf
  clausal grade queens-8 mine.cnf --numbering 8i+j+1
  clausal grade queens.clausal mine.clausal -D n=5 --max-clauses 200
  clausal grade sudoku-9 class/*.cnf --format csv -o marks.csv
  clausal grade queens.clausal mine.clausal -D n=3..6 --format gradescope`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.grade(cmd.Context(), &f, args[0], args[1:]) },
	}
	f.input.want = read.Either
	f.add(cmd)
	f.output.add(cmd, textFormat, jsonFormat, csvFormat, gradescopeFormat)
	cmd.Flags().StringVar(&f.numbering, "numbering", "", "rcd, or a `formula` such as 81i+9j+n (i, j from 0) or 289r+17c+d (r, c from 1)")
	f.engine.add(cmd)
	cmd.Flags().Var(&f.maxClauses, "max-clauses", "a condition: the file has at most this many clauses")
	cmd.Flags().BoolVar(&f.options.ClausesOnly, "clauses-only", false, "a condition: every line is written as a clause, and not as a formula")
	cmd.Flags().BoolVar(&f.options.IgnoreCase, "ignore-case", false, "take s(m) for the atom s(M)")
	cmd.Flags().Func("points", "what a test is worth, if not 1, as `RULE=N`", f.setPoints)
	return cmd
}

func (f *gradeFlags) setPoints(text string) error {
	const most = 1e6
	at := strings.LastIndex(text, "=") // a rule's name may have one too
	worth, err := strconv.ParseFloat(strings.TrimSpace(text[at+1:]), 64)
	if isInRange := worth >= 0 && worth <= most; at < 0 || err != nil || !isInRange {
		return errors.New("expected RULE=N, with N from 0 to a million, as in 'one queen a row=2.5'")
	}
	f.points[strings.TrimSpace(text[:at])] = math.Abs(worth)
	return nil
}

func (a *app) grade(ctx context.Context, f *gradeFlags, exerciseArg string, files []string) (err error) {
	if err := f.settleOptions(); err != nil {
		return err
	}
	forGradescope := f.output.format == gradescopeFormat
	if forGradescope && len(files) > 1 {
		return fmt.Errorf("--format gradescope is for one submission, and %d files are given", len(files))
	}
	total := newTotals()
	var tests []grade.Test
	sizes, err := a.readExercise(ctx, f, exerciseArg)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && !forGradescope: // each file is undecided
	case err != nil:
		return f.explain(err)
	default:
		if tests, err = sizes[0].Tests(f.options, f.points); err != nil {
			return fmt.Errorf("--points: %w", err)
		}
		if forGradescope { // what a student hands in must not keep the results from being written
			a.unused.meet(numberScope)
		}
		if err := a.refuseUnusedFlags(ctx, f, sizes[0], files); err != nil {
			return err
		}
	}
	err = a.withOutput(ctx, f.output, func(out *output) error {
		writeReport := f.reportWriter(out, len(sizes) > 0 && sizes[0].IsModel() || f.options.HasConditions())
		out.keep = forGradescope
		var memory sync.RWMutex
		return batch.Run(ctx, batch.Options{Workers: f.workers()}, slices.Values(files), func(ctx context.Context, task *batch.Task, file string) {
			reports, err := a.gradeInTime(ctx, f, sizes, file, memory.RLocker())
			// Memory is measured for the whole program, so another file may have taken it.
			if len(files) > 1 && file != stdinName && lackedMemory(reports, err) {
				reports, err = a.gradeInTime(ctx, f, sizes, file, &memory)
			}
			task.InOrder(func() error {
				total.add(nil)
				if err != nil {
					a.fail(statusBadInput, err)
					reports = []grade.Report{{File: file, Verdict: grade.Unreadable, Error: err.Error()}}
				}
				out.keep = out.keep || err == nil
				report := grade.Mark(tests, reports...)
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
func (a *app) readExercise(ctx context.Context, f *gradeFlags, arg string) (sizes []gradeSize, err error) {
	ctx, cancel := f.limit(ctx)
	defer cancel()
	references, err := a.readSubjects(ctx, []string{arg}, &f.input, "an exercise is one puzzle", true)
	if err != nil {
		return nil, err
	}
	for _, reference := range references {
		size := gradeSize{point: write.SweepOf(reference.Puzzle), model: f.input.options.Model}
		size.model.Lenient = true // a student's model need not have the reference's params
		if problem, ok := kind.Can[modelfile.Parametric](reference.Puzzle); ok {
			size.model.Defaults, size.model.Params = problem.Params(), maps.Clone(size.model.Params)
			for _, param := range size.model.Defaults {
				if strings.Contains(","+size.point, ","+param.Name+"=") {
					size.model.Params[param.Name] = param.Value
				}
			}
		}
		if size.Exercise, err = grade.Of(ctx, reference); err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	return sizes, nil
}

// refuseUnusedFlags refuses a flag that applies neither to the exercise nor to any file.
func (a *app) refuseUnusedFlags(ctx context.Context, f *gradeFlags, size gradeSize, files []string) error {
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
		return a.readSubmission(ctx, f, size, name, r)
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

// gradeInTime holds the lock while it grades. No file can keep it long past its time.
func (a *app) gradeInTime(ctx context.Context, f *gradeFlags, sizes []gradeSize, file string, lock sync.Locker) ([]grade.Report, error) {
	lock.Lock()
	defer lock.Unlock()
	ctx, cancel := f.limit(ctx)
	defer cancel()
	var reports []grade.Report
	done := make(chan error, 1)
	go func() {
		var err error
		reports, err = readFile(a, file, func(name string, r io.Reader) ([]grade.Report, error) { return a.gradeFile(ctx, f, sizes, name, r) })
		done <- err
	}()
	overdue := make(chan bool)
	context.AfterFunc(ctx, func() { time.AfterFunc(gradeGrace, func() { close(overdue) }) })
	select {
	case err := <-done:
		return reports, err
	case <-overdue:
		return []grade.Report{a.tooSlow(file, "the file was judged")}, nil
	}
}

func (a *app) tooSlow(file, before string) grade.Report {
	a.unused.excuse()
	return grade.Report{File: file, Verdict: grade.Undecided, Notes: []string{"the time ran out before " + before}}
}

// lackedMemory goes by the words, since a report holds the reasons for what is open as text.
func lackedMemory(reports []grade.Report, err error) bool {
	return strings.Contains(fmt.Sprint(reports, err), limit.ErrMemory.Error())
}

// gradeFile returns a report for each size. They share the file's time.
func (a *app) gradeFile(ctx context.Context, f *gradeFlags, sizes []gradeSize, name string, r io.Reader) (reports []grade.Report, err error) {
	if sizes == nil {
		return []grade.Report{a.tooSlow(name, "the exercise was read")}, nil
	}
	heap := int64(gradeHeap)
	for _, size := range sizes {
		heap += size.Bytes()
	}
	ctx = limit.WithHeap(ctx, heap)
	if len(sizes) > 1 { // only a model has sizes, and it is read for each
		text, err := language.ReadText(name, source.Until(ctx, r))
		if err != nil {
			return nil, err
		}
		r = strings.NewReader(text)
	}
	for _, size := range sizes {
		if again, ok := r.(*strings.Reader); ok {
			_, _ = again.Seek(0, io.SeekStart) // it cannot fail
		}
		var report grade.Report
		switch t, err := a.readSubmission(ctx, f, size, name, r); {
		case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
			report = a.tooSlow(name, "the file was read")
		case err != nil:
			return nil, err
		case len(sizes) > 1 && t.Problem == nil:
			return nil, source.Position{File: name}.Errorf("the exercise is set at several sizes, which only a model can meet")
		default:
			if report, err = size.Grade(ctx, name, t, f.options); err != nil {
				return nil, err
			}
		}
		report.Sweep = size.point
		reports = append(reports, report)
	}
	return reports, nil
}

// readSubmission lets a class hand in files of several sorts, so --from model applies
// only to those that are nothing else.
func (a *app) readSubmission(ctx context.Context, f *gradeFlags, size gradeSize, name string, r io.Reader) (t *theory.Theory, err error) {
	defer func() {
		if err == nil && t.Atoms == nil {
			a.unused.meet(numberScope)
		}
	}()
	options := read.Options{Context: ctx, Model: size.model}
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
	case gradescopeFormat:
		return func(r grade.Report) error { return json.NewEncoder(out).Encode(r.Gradescope()) }
	case csvFormat:
		header := sheet.AppendRow(nil, grade.Columns(marking))
		return func(r grade.Report) error {
			_, err := out.Write(sheet.AppendRow(header, r.Row(marking)))
			header = nil
			return err
		}
	default:
		return func(r grade.Report) error {
			if out.file == nil { // the error has just been printed beside this
				r.Error = ""
			}
			text := r.String()
			if len(f.points) > 0 {
				text += fmt.Sprintf("\n  score: %v of %v", r.Score, r.MaxScore)
			}
			_, err := fmt.Fprintln(out, text)
			return err
		}
	}
}
