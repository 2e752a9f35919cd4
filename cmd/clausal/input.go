package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// The names that messages give to inputs that are not files.
const (
	stdinName    = "<stdin>"
	argumentName = "<argument>"
)

// inputFlags say how puzzles are read.
type inputFlags struct {
	options read.Options
}

func (f *inputFlags) add(cmd *cobra.Command) {
	want := read.Puzzles
	if slices.Contains([]string{"encode", "lookup", "grade"}, cmd.Name()) { // those that call readSubject
		want = read.Either
	}
	addChoice(cmd, &f.options.From, "from", read.NamesFor(want), "the input's format, where its content cannot tell")
	cmd.Flags().StringVar(&f.options.Symbols, "symbols", "", "the `symbols` of a large grid, such as 1-9A-G, 0-9A-F or A-P")
	cmd.Flags().StringSliceVar(&f.options.Rules, "rules", nil, "`rules` to add to each grid, such as diagonal,anti-knight")
	completeList(cmd, "rules", sudoku.RuleNames)
	addCryptarithmFlags(cmd, &f.options.Cryptarithm)
	addModelFlags(cmd, &f.options.Model)
	// A bad option is one fault of usage, not a fault of each input.
	cmd.PersistentPreRunE = func(*cobra.Command, []string) error { return read.Validate(f.options) }
}

// An input is a file, standard input, or a puzzle given as an argument.
type input struct {
	name string
	// size is the number of bytes, or -1 for a stream whose writer may be waiting.
	size int64
	open func() (io.ReadCloser, error)
	// patience, if not 0, is how long the reading of one problem may take.
	patience time.Duration
}

// findInputs looks at every argument before any work starts, so that a mistyped
// name costs nothing. No argument means standard input.
func (a *app) findInputs(args []string) ([]input, error) { return a.findInputsOf(args, read.Puzzles) }

func (a *app) findInputsOf(args []string, want reading.Want) ([]input, error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	if err := unquoted(args); err != nil {
		return nil, err
	}
	inputs := make([]input, len(args))
	for i, arg := range args {
		var err error
		if inputs[i], err = a.findInput(arg, want); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// findInput returns the file that an argument names, or else the text that it is.
func (a *app) findInput(arg string, want reading.Want) (input, error) {
	in, fileErr := a.findFile(arg)
	if _, err := os.Stat(arg); fileErr == nil || err == nil || errors.Is(err, fs.ErrPermission) {
		return in, fileErr
	}
	text, err := read.ParseArgument(arg, want)
	if errors.Is(err, read.ErrNoText) {
		return in, fileErr
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	return input{name: argumentName, size: int64(len(text)), open: open}, err
}

// findFile returns the file of that name, or standard input for "-".
func (a *app) findFile(name string) (input, error) {
	in := input{name: name, size: -1, open: func() (io.ReadCloser, error) { return os.Open(name) }}
	info, err := os.Stat(name)
	if name == "-" {
		in = input{name: stdinName, size: -1, open: func() (io.ReadCloser, error) { return io.NopCloser(a.stdin), nil }}
		info, err = a.stdin.Stat()
	}
	switch {
	case err != nil:
		return in, cannotRead(in.name, err)
	case info.IsDir():
		return in, cannotRead(in.name, errors.New("it is a folder; name the files in it"))
	case info.Mode().IsRegular():
		in.size = info.Size()
		a.read.Store(name, info)
	}
	return in, nil
}

// hasRead reports whether the file at that path is an input, under any name.
func (a *app) hasRead(path string) bool {
	if info, err := os.Stat(path); err == nil {
		for _, input := range a.read.Range {
			if os.SameFile(input.(fs.FileInfo), info) {
				return true
			}
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// cannotRead is the error of a file that cannot be opened or read.
func cannotRead(name string, err error) error { return source.CannotRead(name, err) }

// readFile gives a parser the file of that name, or standard input for "-".
func readFile[T any](a *app, name string, parser func(name string, r io.Reader) (T, error)) (parsed T, err error) {
	in, err := a.findFile(name)
	if err != nil {
		return parsed, err
	}
	return parse(in, parser)
}

func parse[T any](in input, parser func(name string, r io.Reader) (T, error)) (parsed T, err error) {
	r, err := in.open()
	if err != nil {
		return parsed, cannotRead(in.name, err)
	}
	defer func() { _ = r.Close() }() // it was only read
	return parser(in.name, r)
}

// typed reports whether a person is typing the input.
func (a *app) typed(in input) bool { return in.name == stdinName && isTerminal(a.stdin) }

// items yields the puzzles of all the inputs.
func (a *app) items(inputs []input, options read.Options) iter.Seq[read.Item] {
	return func(yield func(read.Item) bool) {
		for _, in := range inputs {
			if !a.itemsOf(in, options, yield) {
				return
			}
		}
	}
}

func (a *app) itemsOf(in input, options read.Options, yield func(read.Item) bool) bool {
	r, err := in.open()
	if err != nil {
		return yield(read.Item{Err: cannotRead(in.name, err)})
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
	options.Warn = func(warning error) { a.warnOf([]error{warning}) }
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
	var only read.Item
	for item := range a.items(inputs, options) {
		if item.Err != nil {
			return only, item.Err
		}
		if only.Puzzle != nil || only.Theory != nil {
			return only, item.At.Errorf("a second puzzle; %s", advice)
		}
		only = item
		if a.typed(inputs[0]) {
			break
		}
	}
	a.warn(only)
	if ctx := options.Context; ctx != nil && only.Puzzle != nil {
		if _, timed := ctx.Deadline(); timed {
			_, _ = modelWithin(ctx, only.Puzzle) // only to learn whether it can be built in time
			return only, ctx.Err()
		}
	}
	return only, nil
}

// readSubject reads the one puzzle or theory of a command that takes either. The
// advice is for an input with several.
func (a *app) readSubject(args []string, options read.Options, advice string) (read.Item, error) {
	inputs, err := a.findInputsOf(args, read.Either)
	if err != nil {
		return read.Item{}, err
	}
	if !a.typed(inputs[0]) { // a typed puzzle is answered at once, and not at the input's end
		options.Want = read.Either
	}
	return a.onlyItem(inputs, options, advice)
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
