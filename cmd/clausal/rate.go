package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

func (a *app) rateCommand() *cobra.Command {
	var f reasonFlags
	cmd := &cobra.Command{
		Use:   "rate [INPUT...]",
		Short: "Say how hard a puzzle is",
		Long: `Rate prints a line for each puzzle: a number on a scale like Sukaku Explainer's,
a level (easy, medium, hard, expert, extreme) and the hardest technique needed.

A puzzle with no solution or several gets the reason instead, and exits with 1.`,
		Example: `  clausal rate puzzle.txt
  clausal rate puzzles.txt --format json
  clausal rate 'SEND + MORE = MONEY'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.reason(cmd.Context(), &f, args, func(ctx context.Context, out *output, j *job, o check.Options) error {
				return a.rate(ctx, &f, out, j, o)
			})
		},
	}
	f.add(cmd)
	return cmd
}

func isImproper(err error) bool {
	return errors.Is(err, explain.ErrNoSolution) || errors.Is(err, explain.ErrSeveral)
}

// A rateLine has a Rating or else a Reason.
type rateLine struct {
	Puzzle int `json:"puzzle"`
	*explain.Rating
	Reason    string   `json:"reason,omitempty"`
	Unapplied []string `json:"unapplied,omitempty"`
}

func (a *app) rate(ctx context.Context, f *reasonFlags, out *output, j *job, o check.Options) error {
	line := rateLine{Puzzle: j.number, Unapplied: unappliedOf(j.Item)}
	switch rating, err := explain.RateProper(ctx, j.Puzzle, o); {
	case isImproper(err):
		line.Reason = err.Error()
	case err != nil:
		return err
	default:
		line.Rating = &rating
	}
	j.InOrder(func() (err error) {
		if line.Rating == nil {
			a.raise(statusNo)
		}
		switch {
		case f.output.format == jsonFormat:
			err = jsonl.Write(out, line)
		case line.Rating == nil:
			_, err = fmt.Fprintln(out, "unrated:", line.Reason)
		default:
			_, err = fmt.Fprintf(out, "%.1f %s %s\n", line.Value, line.Level, line.Hardest)
		}
		return err
	})
	return nil
}
