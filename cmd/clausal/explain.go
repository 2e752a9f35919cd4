package main

import (
	"context"
	"errors"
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
step holds. --hint gives only the next value, with the few steps that it rests on.

--position starts from where you have got to: your grid (a file, or the grid
itself), or your entries, such as 'r1c2=9 r4c4=1' or 'S=9 M=1'. An entry such as
'r1c3!=5' crosses out a candidate, so that no hint removes it again. A wrong entry
is pointed out before anything else. With --hint, a grid that has no solution gets
its likely mistake, so your grid alone will do as the INPUT.

It exits with 1 if the puzzle has no solution or several. One with several still
gets the steps that are forced.`,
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
	cmd.Flags().BoolVar(&f.hint, "hint", false, "give only the next value, and the steps that it rests on")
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
		a.noteUnapplied(&f.input, f.grid)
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
	if o.VerdictOnly = !f.hint; f.hint {
		return a.endExplanation(f, out, j, a.hint(ctx, f, out, j, position, o))
	}
	number := 0
	for step, err := range explain.Guide(ctx, j.Puzzle, position, o) {
		if err != nil {
			return a.endExplanation(f, out, j, err)
		}
		number++
		line := stepLine{Puzzle: j.number, Number: number, Step: step}
		if !j.InOrder(func() error { return f.write(out, j, line) }) {
			break
		}
	}
	if number == 0 {
		return a.endExplanation(f, out, j, explain.ErrSolved)
	}
	return nil
}

// endExplanation reports why the steps end, if that is the puzzle's doing.
func (a *app) endExplanation(f *explainFlags, out *output, j *job, err error) error {
	if !isImproper(err) && !errors.Is(err, explain.ErrSolved) {
		return err
	}
	j.InOrder(func() error {
		if isImproper(err) {
			a.fail(statusNo, j.At.Errorf("%v (clausal check says more)", err))
		} else {
			a.note("%v: %v", j.At, err)
		}
		return f.writeReason(out, j, err.Error())
	})
	return nil
}

// writeReason tells a reader of JSON why no step follows, in the line that rate has for that.
func (f *explainFlags) writeReason(out *output, j *job, reason string) error {
	if f.output.format != jsonFormat {
		return nil
	}
	return jsonl.Write(out, rateLine{Puzzle: j.number, Reason: reason, Unapplied: unappliedOf(j.Item)})
}

func (a *app) hint(ctx context.Context, f *explainFlags, out *output, j *job, position []model.In, o check.Options) error {
	advice, err := explain.Hint(ctx, j.Puzzle, position, o)
	if err != nil {
		return err
	}
	if advice.Offer != nil && advice.Offer.Technique == explain.Forced {
		advice.Steps, advice.Remark = append(advice.Steps, *advice.Offer), "There is no short hint from here. Without --hint, explain finds the long way."
	}
	if advice.Several && len(advice.Steps) == 0 {
		return explain.ErrSeveral
	}
	j.InOrder(func() error {
		if len(advice.Steps) == 0 {
			a.note("%v: %s Without --hint, explain finds the long way.", j.At, advice.Remark)
			return f.writeReason(out, j, advice.Remark)
		}
		last := len(advice.Steps) - 1
		if advice.Steps[last].Technique == explain.Clash {
			a.raise(statusNo)
		}
		return f.write(out, j, stepLine{Puzzle: j.number, Number: 1, Step: advice.Steps[last], After: advice.Steps[:last], Remark: advice.Remark})
	})
	if advice.Several {
		return explain.ErrSeveral
	}
	return nil
}

// A stepLine is one line of JSON. A hint is one too: its last step, with the others inside.
type stepLine struct {
	Puzzle int `json:"puzzle"`
	Number int `json:"step"`
	explain.Step
	After     []explain.Step `json:"after,omitempty"`
	Remark    string         `json:"remark,omitempty"`
	Unapplied []string       `json:"unapplied,omitempty"`
}

func (f *explainFlags) write(out *output, j *job, line stepLine) error {
	if f.output.format == jsonFormat {
		line.Unapplied = unappliedOf(j.Item)
		return jsonl.Write(out, line)
	}
	if line.Number == 1 {
		separate(out, j)
	}
	if !f.hint {
		fmt.Fprintf(out, "%d. ", line.Number)
	}
	for _, step := range line.After {
		fmt.Fprintln(out, step)
	}
	_, err := fmt.Fprintln(out, strings.TrimSpace(line.String()+"\n"+line.Remark))
	return err
}
