package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/read/wcnf"
	"github.com/clausal-sat/clausal/internal/roundtrip"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
)

func (a *app) decodeCommand() *cobra.Command {
	var f outputFlags
	cmd := &cobra.Command{
		Use:   "decode CNF [ANSWER]",
		Short: "Turn a SAT solver's answer into the puzzle's solution",
		Long: `Decode reads a file that encode wrote and a solver's answer to it: minisat's
result file, s and v lines, or a bare list of literals. With no ANSWER, or -, it
reads standard input. It checks the answer against the clauses and against the
puzzle's rules, and refuses one that is cut short or wrong.

It also reads the iCNF of split, and WCNF with a MaxSAT solver's answer.`,
		Example: `  minisat puzzle.cnf answer.txt; clausal decode puzzle.cnf answer.txt
  cadical puzzle.cnf | clausal decode puzzle.cnf --format line`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.decode(cmd.Context(), f, args[0], append(args, "-")[1])
		},
	}
	f.addForPuzzles(cmd)
	return cmd
}

func (a *app) decode(ctx context.Context, f outputFlags, formulaPath, answerPath string) error {
	file, err := readFile(a, formulaPath, func(name string, r io.Reader) (*wcnf.File, error) { return read.Encoded(ctx, name, r) })
	if err != nil {
		return err
	}
	a.warnOf(file.Warnings)
	if answerPath == "-" && isTerminal(a.stdin) {
		a.say("Waiting for the solver's answer: paste it, and end with " + endOfInput + ".")
	}
	var answerAt source.Position
	answer, err := readFile(a, answerPath, func(name string, r io.Reader) (wcnf.Answer, error) {
		answerAt.File = name
		r, err := source.Decompress(r)
		if err != nil {
			return wcnf.Answer{}, source.CannotRead(name, err)
		}
		return file.ReadAnswer(name, r)
	})
	if err != nil {
		return err
	}
	if header.HasAtoms(&file.File) {
		return a.decodeTheory(ctx, f, &file.File, answer.Answer, answerAt)
	}
	result, err := resultOf(ctx, file, answer)
	switch {
	case err == nil && answer.Verdict == cnf.Unsatisfiable:
		result.Status = write.Unsatisfiable
		a.raise(statusNo)
		if note := write.FailureNote(result.Puzzle); note != "" {
			a.note("%v: %s", answerAt, note)
		}
	case errors.Is(err, clausal.ErrUndecided):
		result.Status, result.Err = write.Unknown, err
		a.fail(statusGaveUp, answerAt.Errorf("%v", err))
	case errors.Is(err, clausal.ErrWrongAnswer):
		return answerAt.Errorf("%v", err)
	case err != nil:
		return err
	}
	a.noteUnapplied(new(inputFlags), read.Item{Puzzle: result.Puzzle, At: source.Position{File: formulaPath}})
	return a.withResults(ctx, f, func(out *output) error {
		out.keep = result.Status != write.Unknown
		return out.results.Write(result)
	})
}

// resultOf returns what the answer means for the file's puzzle. A MaxSAT solver's has an objective.
func resultOf(ctx context.Context, file *wcnf.File, answer wcnf.Answer) (write.Result, error) {
	p, values, err := roundtrip.Values(ctx, &file.File, answer.Answer)
	result := write.Result{Number: 1, Status: write.Solved, Puzzle: p}
	if err != nil || answer.Verdict != cnf.Satisfiable {
		return result, err
	}
	m, _ := p.Model() // the values are of it
	if o := m.Objective(); o.Expr != nil && file.Soft != nil {
		if objective, ok := o.Expr.Value(values); ok {
			result.Objective, result.Optimal, result.Bound = &objective, answer.Optimal, objective
		}
		if span := bounds.Of(bounds.Domains(m.Domains()), o.Expr); !answer.Optimal && o.Maximize {
			result.Bound = span.High
		} else if !answer.Optimal {
			result.Bound = span.Low
		}
	}
	result.Solution, err = p.Solution(values)
	return result, err
}

func (a *app) decodeTheory(ctx context.Context, f outputFlags, file *cnf.File, answer cnf.Answer, answerAt source.Position) error {
	if !slices.Contains([]string{"", "grid", lineFormat, jsonFormat}, f.format) {
		return fmt.Errorf("a formula's model cannot be written as %s; use --format json, or none", f.format)
	}
	t, err := theory.FromDIMACS(file)
	if err != nil {
		return err
	}
	switch answer.Verdict {
	case cnf.Unknown:
		return gaveUpError{answerAt.Errorf("%v", clausal.ErrUndecided)}
	case cnf.Unsatisfiable:
		a.raise(statusNo)
	case cnf.Satisfiable:
		if i := file.Formula.Falsified(answer.Assignment); i >= 0 {
			return answerAt.Errorf("%v: it makes the clause at %v false", clausal.ErrWrongAnswer, t.Statement(i).At)
		}
	}
	return a.withOutput(ctx, f, func(out *output) error {
		return logic.NewReport(out, t, f.format == jsonFormat).Answer(answer)
	})
}
