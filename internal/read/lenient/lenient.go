// Package lenient reads grids and sums as people type, paste and export them, with
// nothing to mark their format. It has to guess, so it is the last resort: a format
// that has a mark of its own belongs in the table of package read.
package lenient

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles"
)

var layouts = map[string]gridtext.Layout{"grid": gridtext.Rows, "line": gridtext.Lines, "candidates": gridtext.Candidates}

// Layouts lists the values of Options.From that this reader takes.
var Layouts = []string{"grid", "line", "csv", "candidates", "json", "xml", "puzzle", "fpuzzles", "killer", "cryptarithm"}

// maxHeading is the longest line that patterns are tried on, which keeps long texts cheap.
const maxHeading = 1000

// Read yields the puzzles of a text, each as soon as it is complete. Positions
// use the name. A text with no puzzle yields one Item, with an error.
func Read(name string, text io.Reader, o reading.Options) iter.Seq[reading.Item] {
	return read(name, text, o, false)
}

func read(name string, text io.Reader, o reading.Options, inLink bool) iter.Seq[reading.Item] {
	return func(yield func(reading.Item) bool) {
		r := &reader{Options: o, inLink: inLink, lines: source.NewLines(name, text), yield: yield}
		if r.Warn == nil {
			r.Warn = func(error) {}
		}
		r.rows = gridtext.NewScanner(r.lines)
		r.rows.Warn, r.fields.Warn = r.Warn, r.Warn
		r.grid.Layout = layouts[o.From]
		r.grid.Symbols, _ = gridtext.ParseSymbols(o.Symbols) // package read has validated them
		for r.readRuns(); !r.stopped; r.readRuns() {
			row, ok := r.rows.Peek(0)
			if !ok {
				r.finish(source.Position{File: name})
				return
			}
			r.read(row)
		}
	}
}

// A reader holds what the text so far says about the text to come.
type reader struct {
	reading.Options
	lines   *source.Lines
	rows    *gridtext.Scanner
	grid    gridtext.Options
	yield   func(reading.Item) bool
	stopped bool
	inLink  bool // the text came out of a link

	items int
	// last is the layout of the latest puzzle, and lastLine the line it began on.
	last     layout
	lastLine int
	// title is the latest line that was passed over as a title.
	title gridtext.Row
	// plainTitle says that it needed no warning.
	plainTitle bool
	// loneWords are the first titles that are one word each, and loneNumbers those that are numbers.
	loneWords, loneNumbers []gridtext.Row
	labels                 labels
	fields                 wording.Fields
	// latest is the latest puzzle, or nil.
	latest puzzles.Puzzle
	// afterSum says that the latest puzzle was a cryptarithm.
	afterSum bool
	// side is that of the latest grid.
	side int
	// afterGap says that an empty or ruled line has come since the latest puzzle.
	afterGap bool
	// number is the latest number on a line of its own.
	number int
	table  header
	// noStackUntil is the last line known to start no stacked sum.
	noStackUntil int
}

type layout int

const (
	noPuzzle layout = iota
	oneLine
	manyLines
	equation
	puzzleFile
)

// A form reads what starts at the row and returns true, or else consumes
// nothing and returns false.
type form struct {
	from string // the value of Options.From that selects it
	read func(*reader, gridtext.Row) bool
}

// forms are tried in order, before a line is taken for part of a bare grid.
func forms() []form {
	return []form{
		{"", (*reader).placeholder},
		{"fpuzzles", (*reader).link},
		{"killer", (*reader).killer},
		{"line", (*reader).hodoku},
		{"xml", (*reader).xml},
		{"", (*reader).section},
		{"json", (*reader).literal},
		{"", (*reader).queens},
		{"puzzle", (*reader).puzzleFile},
		{"", (*reader).modelStatement},
		{"cryptarithm", (*reader).cryptarithm},
		{"csv", (*reader).record},
	}
}

// read consumes at least the row.
func (r *reader) read(row gridtext.Row) {
	if row.Text == `""` && (r.last == oneLine && !r.afterGap || r.underColumnName(row)) { // an empty field of a table of one column
		r.rows.Skip(1)
		r.emit(oneLine, row.Start(), nil, errors.New("expected a puzzle, found an empty field"))
		return
	}
	if row.Kind == gridtext.Empty || row.Kind == gridtext.Comment && !r.hasHashID(row) || row.Kind == gridtext.Rule {
		r.afterGap = r.afterGap || row.Kind != gridtext.Comment
		if strings.HasPrefix(row.Text, "#D") || strings.HasPrefix(row.Text, "#C") { // an .sdk file's description and comment
			r.labels.addOwn(titleLabel(row.Text[len("#D"):]))
		}
		r.rows.Skip(1)
		return
	}
	if r.From != "" || r.table.found || !gridtext.IsPlain(row.Text) {
		for _, f := range forms() {
			if (r.From == "" || f.from == "" || f.from == r.From) && f.read(r, row) {
				return
			}
		}
	}
	r.bare(row)
}

// emit yields a puzzle that began at the position, or its error.
func (r *reader) emit(l layout, at source.Position, p puzzles.Puzzle, err error, warnings ...string) {
	item := reading.Item{Puzzle: p, At: at, Labels: r.labels.take(), Warnings: warnings}
	if err != nil {
		if _, positioned := errors.AsType[*source.Error](err); !positioned {
			err = at.Errorf("%v", err)
		}
		item.Puzzle, item.Err = nil, err
	}
	r.items, r.latest = r.items+1, item.Puzzle
	r.last, r.lastLine, r.afterGap, r.afterSum = l, at.Line, false, l == equation
	r.stopped = r.stopped || !r.yield(item)
}

// refuse ends the reading with one error for the whole text.
func (r *reader) refuse(at source.Position, format string, args ...any) bool {
	r.emit(noPuzzle, at, nil, at.Errorf(format, args...))
	r.stopped = true
	return true
}

func (r *reader) finish(at source.Position) {
	switch {
	case r.lines.Err() != nil:
		r.emit(noPuzzle, at, nil, r.lines.Err())
	case r.items > 0:
		if label, ok := r.strayLabel(); ok {
			at.Line = r.rows.Line()
			r.refuse(at, `%.80q may state a rule, but comes after the last puzzle; put it above the puzzles that it is for, or put "# " before it`, label.Text)
		}
	case r.title.Number > 0:
		r.emit(noPuzzle, at, nil, r.noPuzzle())
	default:
		r.refuse(at, "no puzzle found: the input is empty")
	}
}

// shift moves an error in a piece of the text to its place in the whole.
func shift(err error, first source.Line) error {
	fault, ok := errors.AsType[*source.Error](err)
	if !ok {
		return err
	}
	return source.Position{File: first.File, Line: first.Number + max(fault.Line, 1) - 1, Column: fault.Column}.Errorf("%s", fault.Cause)
}

func orNil(p puzzles.Puzzle, err error) (puzzles.Puzzle, error) {
	if err != nil {
		return nil, err
	}
	return p, nil
}
