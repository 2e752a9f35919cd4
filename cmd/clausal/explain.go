package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
	"github.com/clausal-sat/clausal/model"
)

type explainFlags struct {
	reasonFlags
	hint     bool
	position string
	// grid is the position, if it is spelled as a grid rather than as entries.
	grid read.Item
}

func (a *app) explainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:   "explain [INPUT...]",
		Short: "Solve a puzzle step by step, or give a hint",
		Long: `Explain solves a puzzle as a person would, easiest step first, and says why each
step holds. --hint gives only the next step.

--position starts from where you have got to: your grid (a file, or the grid
itself), or your entries, such as 'r1c2=9 r4c4=1' or 'S=9 M=1'. A wrong entry is
pointed out before anything else. With --hint, a grid that has no solution gets
its likely mistake, so your grid alone will do as the INPUT.

It exits with 1 if the puzzle has no solution or several.`,
		Example: `  clausal explain puzzle.txt
  clausal explain puzzle.txt --hint --position so-far.txt
  clausal explain killer.puzzle --hint --position 'r1c1=4 r1c2=7'
  clausal explain 'SEND + MORE = MONEY' --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.readPosition(&f); err != nil {
				return err
			}
			return a.reason(cmd.Context(), &f.reasonFlags, args, func(ctx context.Context, out *output, j *job, o check.Options) error {
				return a.explain(ctx, &f, out, j, o)
			})
		},
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&f.hint, "hint", false, "give only the next step")
	cmd.Flags().StringVar(&f.position, "position", "", "start from this `GRID` in progress, or from entries such as 'r1c2=9 r4c4=1'")
	return cmd
}

func (a *app) readPosition(f *explainFlags) error {
	if _, err := os.Stat(f.position); f.position == "" || err != nil && strings.Contains(f.position, "=") && !strings.Contains(f.position, "://") {
		return nil
	}
	inputs, err := a.findInputs([]string{f.position})
	if err == nil {
		f.grid, err = a.onlyItem(inputs, f.input.options, "--position takes one grid")
	}
	return err
}

func (f *explainFlags) entries(j *job) (position []model.In, err error) {
	if f.grid.Puzzle != nil {
		position, err = explain.GridEntries(j.Puzzle, f.grid.Puzzle)
	} else {
		position, err = explain.ParseEntries(j.Puzzle, f.position)
	}
	if err != nil {
		return nil, j.At.Errorf("--position: %v", err)
	}
	return position, nil
}

func (a *app) explain(ctx context.Context, f *explainFlags, out *output, j *job, o check.Options) error {
	position, err := f.entries(j)
	if err != nil {
		return err
	}
	o.VerdictOnly = !f.hint
	number := 0
	for step, err := range explain.Guide(ctx, j.Puzzle, position, o) {
		if isImproper(err) {
			refusal := j.At.Errorf("%v (clausal check says more)", err)
			j.InOrder(func() error { a.fail(statusNo, refusal); return nil })
			return nil
		} else if err != nil {
			return err
		}
		number++
		line := stepLine{j.number, number, step}
		written := j.InOrder(func() error {
			if step.Technique == explain.Clash {
				a.raise(statusNo)
			}
			return f.write(out, j, line)
		})
		if !written || f.hint {
			break
		}
	}
	if number == 0 {
		j.InOrder(func() error { a.note("%v: %v", j.At, explain.ErrSolved); return nil })
	}
	return nil
}

type stepLine struct {
	Puzzle int `json:"puzzle"`
	Number int `json:"step"`
	explain.Step
}

func (f *explainFlags) write(out *output, j *job, line stepLine) error {
	if f.output.format == jsonFormat {
		return jsonl.Write(out, line)
	}
	if line.Number == 1 {
		separate(out, j)
	}
	if !f.hint {
		fmt.Fprintf(out, "%d. ", line.Number)
	}
	_, err := fmt.Fprintln(out, line.Step)
	return err
}
