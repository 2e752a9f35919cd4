package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

// gradeTimeout is the default, so that one slow file cannot hold up a class.
const gradeTimeout = 10 * time.Second

type gradeFlags struct {
	batchFlags
	numbering string
}

func (a *app) gradeCommand() *cobra.Command {
	f := gradeFlags{batchFlags: batchFlags{workFlags: workFlags{timeout: duration(gradeTimeout)}}}
	cmd := &cobra.Command{
		Use:   "grade EXERCISE CNF...",
		Short: "Judge somebody's own encoding, and find a counterexample",
		Long: `Grade compares each CNF with the exercise. It is equivalent, too-weak (it allows
something that breaks a rule), too-strong (it forbids something valid), both, or
undecided. Extra variables are allowed, and the numbering is detected.

EXERCISE is sudoku-N, queens-N, a puzzle, or a reference file as sat reads them.`,
		Example: `  clausal grade sudoku-9 mine.cnf
  clausal grade queens-8 mine.cnf --numbering 8i+j+1
  clausal grade sudoku-9 class/*.cnf --format csv -o marks.csv`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.grade(cmd.Context(), &f, args[0], args[1:]) },
	}
	f.add(cmd)
	f.output.add(cmd, textFormat, jsonFormat, csvFormat)
	cmd.Flags().StringVar(&f.numbering, "numbering", "", "rcd, or a `formula` such as 81i+9j+n (i, j from 0) or 289r+17c+d (r, c from 1)")
	return cmd
}

func (a *app) grade(ctx context.Context, f *gradeFlags, exerciseArg string, files []string) (err error) {
	var options grade.Options
	if f.numbering != "" {
		if options.Numbering, err = grade.ParseNumbering(f.numbering); err != nil {
			return err
		}
	}
	total := newTotals()
	exercise, err := a.readExercise(ctx, f, exerciseArg)
	if err != nil {
		return err
	}
	err = a.withOutput(ctx, f.output, func(out *output) error {
		writeReport := f.reportWriter(out)
		out.keep = false
		return batch.Run(ctx, batch.Options{Workers: f.workers()}, slices.Values(files), func(ctx context.Context, task *batch.Task, file string) {
			report, err := readFile(a, file, func(name string, r io.Reader) (grade.Report, error) {
				t, err := read.Theory(name, r, read.Options{})
				if err != nil {
					return grade.Report{}, err
				}
				ctx, cancel := f.limit(ctx)
				defer cancel()
				return exercise.Grade(ctx, name, t, options)
			})
			task.InOrder(func() error {
				total.add(nil)
				if err != nil {
					a.fail(statusBadInput, err)
					report = grade.Report{File: file, Verdict: grade.Unreadable, Error: err.Error()}
				}
				out.keep = out.keep || err == nil
				a.raise(gradeStatus(report.Verdict))
				return writeReport(report)
			})
		})
	})
	if err == nil && f.stats {
		a.say(total.String())
	}
	return err
}

func (a *app) readExercise(ctx context.Context, f *gradeFlags, arg string) (*grade.Exercise, error) {
	s, err := a.readSubject([]string{arg}, f.input.options, "an exercise is one puzzle")
	if err != nil {
		return nil, err
	}
	if s.Theory != nil {
		return grade.OfTheory(s.Theory)
	}
	return grade.OfPuzzle(ctx, s.Puzzle)
}

func gradeStatus(verdict grade.Verdict) status {
	switch verdict {
	case grade.Equivalent:
		return statusYes
	case grade.Unreadable:
		return statusBadInput
	case grade.Undecided:
		return statusGaveUp
	default:
		return statusNo
	}
}

func (f *gradeFlags) reportWriter(out *output) func(grade.Report) error {
	switch f.output.format {
	case jsonFormat:
		return func(r grade.Report) error { return jsonl.Write(out, r) }
	case csvFormat:
		rows := [][]string{grade.Columns()}
		return func(r grade.Report) error {
			defer func() { rows = nil }()
			return csv.NewWriter(out).WriteAll(append(rows, r.Row()))
		}
	default:
		return func(r grade.Report) error {
			_, err := fmt.Fprintln(out, r)
			return err
		}
	}
}
