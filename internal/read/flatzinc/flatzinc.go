// Package flatzinc reads FlatZinc, the language to which MiniZinc compiles its models,
// and states it as a model.
//
// A text is parsed to a program. Variables that are equal become one, and a set becomes
// a Boolean for each possible member. The table of builtins turns each call into a
// constraint. Last, integers that were declared with no bounds get those that follow.
package flatzinc

import (
	"cmp"
	"context"
	"io"
	"iter"
	"strings"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// Name is the name of the format, and of the kind of problem.
const Name = "flatzinc"

// mostBytes is the longest text that is read.
const mostBytes = 512 << 20

// A Problem is a FlatZinc file.
type Problem struct {
	text    string
	model   *model.Model
	outputs []shown
}

var itemLine = source.Pattern(`^(predicate\s+\w+\s*\(|array\s*\[\s*1\s*\.\.|var\s[^:]+:\s*\w|(int|bool|float|set of int)\s*:|constraint\s+\w+\s*\(|solve\b).*;\s*(%.*)?$`)

// Starts reports whether trimmed lines, after any comments, start with an item of FlatZinc.
func Starts(lines iter.Seq[string]) bool {
	for line := range lines {
		if line != "" && line[0] != '%' {
			return strings.Contains(line, ";") && itemLine().MatchString(line)
		}
	}
	return false
}

// Read yields the one problem of a text. It is a row of the table of formats.
func Read(name string, text io.Reader, o reading.Options) iter.Seq[reading.Item] {
	return func(yield func(reading.Item) bool) {
		item := reading.Item{At: source.Position{File: name}}
		if p, err := Load(cmp.Or(o.Context, context.Background()), name, text); err != nil {
			item.Err = err
		} else {
			item.Puzzle = p
		}
		yield(item)
	}
}

// Load reads a file and states its problem. Positions name it as given.
func Load(ctx context.Context, name string, r io.Reader) (*Problem, error) {
	f, err := ReadFile(ctx, name, r)
	if err != nil {
		return nil, err
	}
	return f.Problem(ctx, Restriction{})
}

// Parse reads what String writes.
func Parse(ctx context.Context, text string) (*Problem, error) {
	return File{text: text}.Problem(ctx, Restriction{})
}

// A File is a text that has not been parsed.
type File struct{ name, text string }

// ReadFile reads a text to its end.
func ReadFile(ctx context.Context, name string, r io.Reader) (f File, err error) {
	f.name = name
	defer File{name: name}.catch(&err)
	var text strings.Builder
	lines := source.NewLines(name, r)
	// An array is on one line, however long. A line is copied a few times as it is read.
	lines.Limit = int(min(mostBytes, limit.Heap()/8))
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		size := text.Len() + len(line.Text) + 1
		if size > mostBytes {
			return f, line.At(0).Errorf("the file is longer than the limit of %d MiB", mostBytes>>20)
		}
		if size > text.Cap() {
			stopOn(limit.Reserve(ctx, size+text.Cap(), 1))
		}
		text.WriteString(source.Fold(line.Text))
		text.WriteByte('\n')
	}
	f.text = text.String()
	return f, lines.Err()
}

// Problem parses the file, and states its problem.
func (f File) Problem(ctx context.Context, r Restriction) (_ *Problem, err error) {
	defer f.catch(&err)
	stopOn(ctx.Err())
	m, outputs := translate(ctx, f.text, parse(ctx, f.text), r)
	return &Problem{f.text, m, outputs}, nil
}

// Kind returns Name.
func (*Problem) Kind() string { return Name }

// String returns the text of the file.
func (p *Problem) String() string { return strings.TrimRight(p.text, "\n") }

// Model returns the model, whose puzzle variables are those that the file shows.
func (p *Problem) Model() (*model.Model, error) { return p.model, nil }

// Solution returns the Values.
func (p *Problem) Solution(values model.Assignment) (puzzles.Solution, error) {
	return p.Values(values), nil
}

// Values returns what a solution shows.
func (p *Problem) Values(values model.Assignment) Solution {
	return lists.Map(p.outputs, func(s shown) Field {
		return Field{s.name, s.axes, lists.Map(s.entries, func(entry func(model.Assignment) any) any { return entry(values) })}
	})
}
