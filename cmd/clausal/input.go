package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The names that messages give to inputs that are not files.
const (
	stdinName    = "<stdin>"
	argumentName = "<argument>"
)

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
	if err := unquoted(args); err != nil && want != read.Theories {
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
		return in, source.CannotRead(in.name, err)
	case info.IsDir():
		return in, source.CannotRead(in.name, errors.New("it is a folder; name the files in it"))
	case info.Mode().IsRegular():
		in.size = info.Size()
		a.read.Store(name, info)
		if out, _ := a.stdout.Stat(); os.SameFile(info, out) { // a closed output is no file
			return in, source.Position{File: in.name}.Errorf("it is both an input and the standard output; send the output to another file")
		}
	}
	return in, nil
}

// refuseIfInput returns an error if the file at that path is an input, under any name.
func (a *app) refuseIfInput(path string) error {
	info, _ := os.Stat(path) // what cannot be examined is the same as no input
	for _, input := range a.read.Range {
		if os.SameFile(input.(fs.FileInfo), info) {
			return source.Position{File: path}.Errorf("it is the input of this command too, so it is left as it was; give the output another name")
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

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
		return parsed, source.CannotRead(in.name, err)
	}
	defer func() { _ = r.Close() }() // it was only read
	return parser(in.name, r)
}

// typed reports whether a person is typing the input.
func (a *app) typed(in input) bool { return in.name == stdinName && isTerminal(a.stdin) }
