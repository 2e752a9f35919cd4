package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

// detailPatience bounds the details of a model with several solutions, unless --timeout is given.
// In a draft of a loop puzzle they can take a hundred times as long as the verdict.
const detailPatience = 5 * time.Second

type checkFlags struct {
	reasonFlags
	redundant bool
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	f.asItStands = true
	cmd := &cobra.Command{
		Use:   "check [INPUT...]",
		Short: "Say whether a puzzle is proper, and if not, why",
		Long: `Check says whether a puzzle has one solution (unique), none or several.

With none, it marks a minimal set of clues that clash, and names the likely typos.
With several, it shows two, the cells that are the same in all, and a few givens
that would make the puzzle unique. --format line prints the verdict alone.

It exits with 0 if every puzzle is unique, and otherwise with 1.`,
		Example: `  clausal check puzzle.txt
  clausal check killer.puzzle --redundant
  clausal check 'AA + BB = AA'
  clausal check puzzles.txt --format line --engine native`,
		RunE: func(cmd *cobra.Command, args []string) error {
			choice, err := f.engine.choice()
			if err != nil {
				return err
			}
			return a.reason(cmd.Context(), &f.reasonFlags, args, func(ctx context.Context, out *output, j *job, o check.Options) error {
				o.Diagnoser = choice.Quickest()
				return a.check(ctx, &f, out, j, o)
			})
		},
	}
	f.add(cmd)
	f.engine.addCertify(cmd)
	cmd.Flags().BoolVar(&f.redundant, "redundant", false, "list the clues that a unique puzzle could do without")
	return cmd
}

func (a *app) check(ctx context.Context, f *checkFlags, out *output, j *job, o check.Options) error {
	o.Redundant, o.VerdictOnly = f.redundant, f.output.format == "line"
	if _, isModel := kind.Can[check.Grouped](j.Puzzle); isModel && f.timeout == 0 {
		o.Patience = detailPatience
	}
	report, err := check.Run(ctx, j.Puzzle, o)
	if report == nil {
		return err
	}
	j.InOrder(func() error {
		if report.Verdict != check.Unique {
			a.raise(statusNo)
		}
		if report.Verdict == check.Several && report.Model.Objective().Expr != nil {
			a.note("%v: %s", j.At, objectiveIgnored)
		}
		if err != nil {
			a.fail(statusGaveUp, j.At.Errorf("the verdict stands, but not the details: %v", f.explain(err)))
		}
		return f.write(out, j, report)
	})
	return nil
}

func (f *checkFlags) write(out *output, j *job, report *check.Report) error {
	switch f.output.format {
	case "line":
		_, err := fmt.Fprintln(out, report.Verdict)
		return err
	case jsonFormat:
		summary, err := report.Summary()
		if err != nil {
			return err
		}
		return jsonl.Write(out, struct {
			Puzzle int    `json:"puzzle"`
			Sweep  string `json:"sweep,omitzero"`
			check.Summary
			Certified bool `json:"certified,omitzero"`
		}{j.number, write.SweepOf(j.Puzzle), summary, f.engine.Certify && j.whole})
	}
	text, err := report.Text(out.colour())
	if err == nil {
		separate(out, j)
		_, err = fmt.Fprint(out, text)
	}
	return err
}
