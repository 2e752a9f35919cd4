// Package read is the way in for every text. It decides once which format a text
// has, and hands it to that format's reader. The table is in formats.go.
package read

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/pb"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Items and Options are shared with the readers.
type (
	// An Item is one problem of an input, or its error.
	Item = reading.Item
	// Options say how a text is read.
	Options = reading.Options
)

// What a command can work on, for Options.Want.
const (
	Puzzles  = reading.Puzzles
	Theories = reading.Theories
	Either   = reading.Either
)

// Validate returns an error if an option cannot be used with any input.
func Validate(o Options) error {
	if o.From != "" && !slices.Contains(NamesFor(Either), o.From) {
		return fmt.Errorf("--from is one of %s, not %.40q", strings.Join(NamesFor(Either), ", "), o.From)
	}
	if _, err := gridtext.ParseSymbols(o.Symbols); err != nil {
		return fmt.Errorf("--symbols: %w", err)
	}
	classic, _ := sudoku.New(9) // every rule applies to this board
	if err := classic.AddRules(o.Rules...); err != nil {
		return fmt.Errorf("--rules: %w", err)
	}
	return o.Cryptarithm.Validate()
}

// Items yields the problems of a text, each as soon as it is complete. Positions
// use the name. A text with no problem yields one Item, with an error.
func Items(name string, text io.Reader, o Options) iter.Seq[Item] {
	o.Context = cmp.Or(o.Context, context.Background())
	return func(yield func(Item) bool) {
		if err := Validate(o); err != nil {
			yield(Item{Err: err})
			return
		}
		text, err := source.Decompress(source.Until(o.Context, text))
		if err != nil {
			yield(Item{Err: source.CannotRead(name, err)})
			return
		}
		head, text := readHead(name, source.Until(o.Context, text), o)
		for item := range detect(head, o).read(name, text, o) {
			if item.Err != nil && o.Context.Err() != nil {
				yield(Item{At: source.Position{File: name}, Err: context.Cause(o.Context)})
				return
			}
			if !yield(withRules(item, o.Rules)) {
				return
			}
		}
	}
}

// withRules adds the rules of --rules to a grid. Only then is it known which of the rules
// that a puzzle's labels name are in force.
func withRules(item Item, rules []string) Item {
	if item.Puzzle == nil {
		return item
	}
	var err error
	if grid, ok := item.Puzzle.(*sudoku.Puzzle); ok {
		err = grid.AddRules(rules...)
		// A rule of the setter's own may be the one that the title names.
		if grid.Title != "" && !slices.ContainsFunc(grid.Clues, func(c sudoku.Clue) bool { return c.Key == "require" }) {
			item.Labels = append(item.Labels, wording.Label{Text: grid.Title})
		}
	}
	if err = cmp.Or(err, wording.Attach(item.Puzzle, item.Labels...)); err != nil {
		item.Puzzle, item.Err = nil, item.At.Errorf("%v", err)
	}
	return item
}

// detect is the one place that decides what a text is: by the mark of a format that
// we do not read, by --from, by the file's extension, by its header, and only then by its looks.
func detect(h head, o Options) format {
	if cause := foreignCause(h, o.From == ""); cause != "" {
		return format{read: refuse(cause)}
	}
	extension := source.Extension(h.name)
	for _, claims := range []func(format) bool{
		func(f format) bool { return slices.Contains(f.names, o.From) },
		func(f format) bool { return slices.Contains(f.extensions, extension) },
		func(f format) bool { return f.header != nil && f.header(h, o.Want) },
	} {
		if i := slices.IndexFunc(formats, claims); i >= 0 {
			return formats[i]
		}
	}
	return formats[len(formats)-1]
}

// Theory reads a text that is meant to hold DIMACS or formulas.
func Theory(name string, text io.Reader, o Options) (*theory.Theory, error) {
	item, err := Formula(name, text, o)
	return item.Theory, err
}

// Formula is Theory for a caller that may ask for Options.Relatives. The item of WCNF or OPB
// has no Theory, and its Puzzle is a *pb.Problem.
func Formula(name string, text io.Reader, o Options) (Item, error) {
	o.Want = Theories
	for item := range Items(name, text, o) {
		if _, isProblem := item.Puzzle.(*pb.Problem); isProblem || item.Err != nil || item.Theory != nil {
			return item, item.Err
		}
	}
	return Item{}, source.Position{File: name}.Errorf("expected clauses or formulas")
}
