package format

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/clausal-sat/clausal/internal/fpuzzles"
	"github.com/clausal-sat/clausal/internal/source"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/queens"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Names lists the text formats, the default first.
var Names = []string{"grid", "line", "json", "puzzle", "csv", "stacked", "fpuzzles", "fpuzzles-json", "sudokupad"}

// A style is one text format.
type style struct {
	// entry appends a result, with no line break at the end.
	entry func(out []byte, r Result) ([]byte, error)
	// between goes between two entries if either has several lines, or if always is set.
	between string
	always  bool
}

var styles = map[string]style{
	"grid":          {entry: textEntry(asGrid), between: "\n\n"},
	"stacked":       {entry: textEntry(asGrid), between: "\n"},
	"line":          {entry: textEntry(asLine)},
	"csv":           {entry: textEntry(asCSV), between: "\n"},
	"json":          {entry: jsonEntry},
	"puzzle":        {entry: textEntry(asFile), between: separator + "\n", always: true},
	"fpuzzles":      {entry: textEntry(asLink(fpuzzles.Link))},
	"fpuzzles-json": {entry: textEntry(asLink(fpuzzles.JSON))},
	"sudokupad":     {entry: textEntry(asLink(fpuzzles.SudokuPadLink))},
}

// NewWriter returns a writer of the format, which is one of Names. It passes
// each result to w in one call.
func NewWriter(w io.Writer, name string) (Writer, error) {
	s, ok := styles[name]
	if !ok {
		return nil, fmt.Errorf("unknown format %.40q; the formats are %s", name, strings.Join(Names, ", "))
	}
	return &writer{style: s, name: name, out: w}, nil
}

type writer struct {
	style
	name            string
	out             io.Writer
	buffer          []byte
	started, inRows bool
}

func (w *writer) Write(r Result) error {
	text, err := w.appendResult(append(w.buffer[:0], w.between...), r)
	if err != nil || len(text) == len(w.between) {
		return err
	}
	inRows := bytes.IndexByte(text[len(w.between):], '\n') >= 0
	text = append(text, '\n')
	w.buffer = text
	if !w.started || !w.always && !inRows && !w.inRows {
		text = text[len(w.between):]
	}
	w.started, w.inRows = true, inRows
	_, err = w.out.Write(text)
	return err
}

func (w *writer) Close() error { return nil }

// appendResult writes what is no grid the same way in most formats.
func (w *writer) appendResult(out []byte, r Result) ([]byte, error) {
	_, isGrid := r.Puzzle.(*sudoku.Puzzle)
	switch {
	case isGrid || w.name == "json" || r.Status == Failed || r.Status == Unknown:
		return w.entry(out, r)
	case strings.Contains(w.name, "fpuzzles") || w.name == "sudokupad":
		return nil, &Refusal{fmt.Sprintf("--format %s holds only grids; use --format line", w.name)}
	case r.Status == Unsatisfiable:
		return out, nil // a line a solution, and there is none
	}
	text := r.Puzzle.String()
	if r.Status == Solved {
		text = w.solutionText(r)
	}
	if w.name == "csv" && r.Puzzle.Kind() == "cryptarithm" {
		text = csvField(text)
	}
	if r.Status == Unsolved && r.Solution != nil && w.name != "csv" {
		text += " # " + source.OneLine(r.Solution.String())
	}
	return append(out, text...), nil
}

func (w *writer) solutionText(r Result) string {
	switch s := r.Solution.(type) {
	case *cryptarithm.Solution:
		if w.name == "stacked" {
			return s.Stacked()
		}
	case queens.Solution:
		switch w.name {
		case "line":
			return string(appendCells(nil, s, " ", "0", ""))
		case "csv":
			return string(appendCells(nil, s, ",", "0", ""))
		}
	}
	return r.Solution.String()
}

// csvField keeps a spreadsheet from splitting an equation, or from running it.
func csvField(text string) string {
	if strings.HasPrefix(text, "-") {
		text = " " + text
	}
	if strings.ContainsAny(text, ",;") {
		return `"` + text + `"`
	}
	return text
}
