package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/format"
	"github.com/clausal-sat/clausal/internal/grade"
	"github.com/clausal-sat/clausal/internal/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// The names that messages give to inputs that are not files.
const (
	stdinName    = "<stdin>"
	argumentName = "<argument>"
)

// inputFlags say how puzzles are read.
type inputFlags struct {
	options format.Options
}

func (f *inputFlags) add(cmd *cobra.Command) {
	addChoice(cmd, &f.options.From, "from", format.Sources, "the input's format, where its content cannot tell")
	cmd.Flags().StringVar(&f.options.Symbols, "symbols", "", "the `symbols` of a large grid, such as 1-9A-G, 0-9A-F or A-P")
	cmd.Flags().StringSliceVar(&f.options.Rules, "rules", nil, "`rules` to add to each grid, such as diagonal,anti-knight")
	completeList(cmd, "rules", sudoku.RuleNames)
	addCryptarithmFlags(cmd, &f.options.Cryptarithm)
	// A bad option is one fault of usage, not a fault of each input.
	cmd.PersistentPreRunE = func(*cobra.Command, []string) error { return f.options.Validate() }
}

// An input is a file, standard input, or a puzzle given as an argument.
type input struct {
	name string
	// size is the number of bytes, or -1 for a stream whose writer may be waiting.
	size int64
	open func() (io.ReadCloser, error)
	info fs.FileInfo // nil for an argument or a stream
}

// findInputs looks at every argument before any work starts, so that a mistyped
// name costs nothing. No argument means standard input.
func (a *app) findInputs(args []string) ([]input, error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	if err := unquoted(args); err != nil {
		return nil, err
	}
	inputs := make([]input, len(args))
	for i, arg := range args {
		var err error
		if inputs[i], err = a.findFile(arg); err == nil {
			continue
		}
		if exists(arg) {
			return nil, err
		}
		switch builtin, sizeErr := grade.Builtin(arg); {
		case sizeErr != nil:
			return nil, sizeErr
		case builtin != nil:
			arg = builtin.String()
		case !format.LooksLikePuzzle(arg):
			return nil, err
		}
		inputs[i] = input{argumentName, int64(len(arg)), func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(arg)), nil }, nil}
	}
	return inputs, nil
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
		in.size, in.info = info.Size(), info
	}
	return in, nil
}

// isFile reports whether the input is the file at that path.
func (in input) isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(in.info, info)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func cannotRead(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return source.Position{File: name}.Errorf("cannot read: %v", err)
}

// readFile gives a parser the file of that name, or standard input for "-".
func readFile[T any](a *app, name string, parse func(name string, r io.Reader) (T, error)) (parsed T, err error) {
	in, err := a.findFile(name)
	if err != nil {
		return parsed, err
	}
	r, err := in.open()
	if err != nil {
		return parsed, cannotRead(in.name, err)
	}
	defer func() { _ = r.Close() }() // it was only read
	return parse(in.name, r)
}

// typed reports whether a person is typing the input.
func (a *app) typed(in input) bool { return in.name == stdinName && isTerminal(a.stdin) }

// items yields the puzzles of all the inputs.
func (a *app) items(inputs []input, options format.Options) iter.Seq[format.Item] {
	return func(yield func(format.Item) bool) {
		for _, in := range inputs {
			if !a.itemsOf(in, options, yield) {
				return
			}
		}
	}
}

func (a *app) itemsOf(in input, options format.Options, yield func(format.Item) bool) bool {
	r, err := in.open()
	if err != nil {
		return yield(format.Item{Err: cannotRead(in.name, err)})
	}
	defer func() { _ = r.Close() }() // it was only read
	if a.typed(in) {
		fmt.Fprintln(a.stderr, "Waiting for a puzzle: type or paste a grid (0 or . for a blank) or a sum. Ctrl-D ends.")
	}
	text := a.progress.watch(r)
	if in.size >= 0 {
		text = source.Stored{Reader: text}
	}
	for item := range format.Read(in.name, text, options) {
		if !yield(item) {
			return false
		}
	}
	return true
}

// onlyItem reads the one puzzle of a command that takes no more.
func (a *app) onlyItem(inputs []input, options format.Options, advice string) (format.Item, error) {
	var only format.Item
	for item := range a.items(inputs, options) {
		if item.Err != nil {
			return only, item.Err
		}
		if only.Puzzle != nil {
			return only, item.At.Errorf("a second puzzle; %s", advice)
		}
		only = item
		if a.typed(inputs[0]) {
			break
		}
	}
	a.warn(only)
	return only, nil
}

func (a *app) warn(item format.Item) {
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
