package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// inputFlags say how puzzles are read.
type inputFlags struct {
	options read.Options
	// want is what the command takes, where that is more than puzzles.
	want reading.Want
	// onlyCopies is set by a command that writes puzzles as they are, and answers nothing.
	onlyCopies      bool
	ignoreUnapplied bool
	// certify says that the command has --certify, and that it was given.
	certify bool
	// passedOver is set once a reader has warned of a line, a field or data that it did not use.
	passedOver atomic.Bool
}

func (f *inputFlags) add(cmd *cobra.Command) {
	addChoice(cmd, &f.options.From, "from", read.NamesFor(f.want), "the input's format, where its content cannot tell")
	cmd.Flags().StringVar(&f.options.Symbols, "symbols", "", "the `symbols` of a large grid, such as 1-9A-G, 0-9A-F or A-P")
	cmd.Flags().StringSliceVar(&f.options.Rules, "rules", nil, "`rules` to add to each grid, such as diagonal,anti-knight")
	completeList(cmd, "rules", sudoku.RuleNames)
	cmd.Flags().BoolVar(&f.ignoreUnapplied, "ignore-unapplied", false, "go on without the rules that a puzzle has only in words or drawings")
	addCryptarithmFlags(cmd, &f.options.Cryptarithm)
	addModelFlags(cmd, &f.options.Model)
	f.options.Warn = func(error) { f.passedOver.Store(true) }
	cmd.PersistentPreRunE = func(*cobra.Command, []string) error {
		f.certify, _ = cmd.Flags().GetBool("certify")
		return read.Validate(f.options) // a bad option is one fault of usage, not a fault of each input
	}
}

// items yields the puzzles of all the inputs.
func (a *app) items(inputs []input, options read.Options) iter.Seq[read.Item] {
	all := func(yield func(read.Item) bool) {
		for _, in := range inputs {
			if !a.itemsOf(in, options, yield) {
				return
			}
		}
	}
	most := maxHeldBack
	if slices.ContainsFunc(inputs, a.typed) { // a person is waiting for each answer
		most = 0
	}
	return a.unused.holdBack(all, most, len(inputs) >= a.args, func() error {
		options := options
		options.Warn = func(error) {}
		return a.unused.lookAhead(inputs, func(name string, r io.Reader) (any, error) {
			for item := range read.Items(name, source.Stored{Reader: r}, options) {
				if a.unused.meet(scopesOf(item)...); item.Err != nil || a.unused.refusal() == nil {
					return nil, item.Err
				}
			}
			return nil, nil
		})
	})
}

func (a *app) itemsOf(in input, options read.Options, yield func(read.Item) bool) bool {
	r, err := in.open()
	if err != nil {
		return yield(read.Item{Err: source.CannotRead(in.name, err)})
	}
	defer func() { _ = r.Close() }() // it was only read
	if a.typed(in) {
		fmt.Fprintln(a.stderr, "Waiting for a puzzle: type or paste a grid (0 or . for a blank) or a sum. "+endOfInput+" ends.")
	}
	text := a.progress.watch(r)
	if in.patience > 0 {
		var clock *readingClock
		clock, options.Context = newReadingClock(in.patience)
		defer clock.pause()
		text, yield = untimed{text, clock}, clock.between(yield)
	}
	if in.size >= 0 {
		text = source.Stored{Reader: text}
	}
	alsoWarn := options.Warn
	options.Warn = func(warning error) {
		if a.warnOf([]error{warning}); alsoWarn != nil {
			alsoWarn(warning)
		}
	}
	for item := range read.Items(in.name, text, options) {
		if item.Theory != nil {
			a.warnOf(in.warningsOf(item.Theory))
		}
		if !yield(item) {
			return false
		}
	}
	return true
}

// onlyItem reads the one puzzle of a command that takes no more.
func (a *app) onlyItem(inputs []input, options read.Options, advice string) (read.Item, error) {
	return first(a.onlyItems(inputs, options, advice, false))
}

func first(items []read.Item, err error) (read.Item, error) {
	return append(items, read.Item{})[0], err
}

// onlyItems is onlyItem for a command that may take the models of a sweep as one puzzle.
func (a *app) onlyItems(inputs []input, options read.Options, advice string, takesSweep bool) (items []read.Item, err error) {
	for item := range a.items(inputs, options) {
		if item.Err != nil {
			return nil, item.Err
		}
		if items != nil && (!takesSweep || write.SweepOf(item.Puzzle) == "") {
			return nil, item.At.Errorf("a second puzzle; %s", advice)
		}
		if items = append(items, item); a.typed(inputs[0]) {
			break
		}
	}
	for _, item := range items {
		a.warn(item)
		if ctx := options.Context; ctx != nil && item.Puzzle != nil {
			if _, timed := ctx.Deadline(); timed {
				_, _ = modelWithin(ctx, item.Puzzle) // only to learn whether it can be built in time
				err = ctx.Err()
			}
		}
	}
	return items, err
}

// readSubject reads the one puzzle or theory of a command that takes either. The
// advice is for an input with several.
func (a *app) readSubject(ctx context.Context, args []string, f *inputFlags, advice string) (read.Item, error) {
	return first(a.readSubjects(ctx, args, f, advice, false))
}

func (a *app) readSubjects(ctx context.Context, args []string, f *inputFlags, advice string, takesSweep bool) ([]read.Item, error) {
	inputs, err := a.findInputsOf(args, read.Either)
	if err != nil {
		return nil, err
	}
	options := f.options
	options.Context = ctx
	if !a.typed(inputs[0]) { // a typed puzzle is answered at once, and not at the input's end
		options.Want = read.Either
	}
	items, err := a.onlyItems(inputs, options, advice, takesSweep)
	for _, item := range items {
		if err == nil {
			err = a.admitAndNote(ctx, f, item)
		}
	}
	return items, err
}

// warningsOf leaves out those of DIMACS in an argument: nobody types a header for one clause.
func (in input) warningsOf(t *theory.Theory) []error {
	if in.name == argumentName && t.File != nil {
		return nil
	}
	return t.Warnings
}

func (a *app) warn(item read.Item) {
	a.warnOf(item.Doubts)
	for _, warning := range item.Warnings {
		a.note("%v: warning: %s", item.At, warning)
	}
}

func (a *app) warnOf(warnings []error) {
	for _, warning := range warnings {
		if fault, ok := errors.AsType[*source.Error](warning); ok {
			a.note("%v: warning: %s", source.PositionOf(fault), fault.Cause)
		}
	}
}
