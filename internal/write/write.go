package write

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The text formats.
const (
	Grid         = "grid"
	Line         = "line"
	JSON         = "json"
	File         = "puzzle"
	CSV          = "csv"
	Stacked      = "stacked"
	FPuzzles     = "fpuzzles"
	FPuzzlesJSON = "fpuzzles-json"
	SudokuPad    = "sudokupad"
)

// Names lists the text formats, the default first.
var Names = []string{Grid, Line, JSON, File, CSV, Stacked, FPuzzles, FPuzzlesJSON, SudokuPad}

// A Speller is the ability of a kind of puzzle to write its own results. A kind
// without it is written by Plain.
type Speller interface {
	// Spell appends a result that is Unsolved, Solved or Unsatisfiable, with no line
	// break at the end. In JSON it appends only its own fields, with AppendField.
	Spell(out []byte, format string, r Result) ([]byte, error)
}

// A spacing says what goes between two entries: between does if either has
// several lines, or if always is set.
type spacing struct {
	between string
	always  bool
}

var spacings = map[string]spacing{
	Grid:    {between: "\n\n"},
	Stacked: {between: "\n"},
	CSV:     {between: "\n"},
	File:    {between: "---\n", always: true},
}

// NewWriter returns a writer of the format, which is one of Names. It passes
// each result to w in one call.
func NewWriter(w io.Writer, name string) (Writer, error) {
	if !slices.Contains(Names, name) {
		return nil, fmt.Errorf("unknown format %.40q; the formats are %s", name, strings.Join(Names, ", "))
	}
	return &writer{spacing: spacings[name], name: name, out: w}, nil
}

type writer struct {
	spacing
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

func (w *writer) appendResult(out []byte, r Result) (_ []byte, err error) {
	answered := r.Status != Failed && r.Status != Unknown
	if w.name == JSON {
		out = appendSweep(appendHeading(out, r.Number, r.Status), SweepOf(r.Puzzle))
	}
	switch speller, spells := kind.Can[Speller](r.Puzzle); {
	case answered && spells:
		out, err = speller.Spell(out, w.name, r)
	case answered:
		out, err = Plain(out, w.name, r)
	case w.name != JSON:
		out = append(out, r.Status...)
	case r.Err != nil:
		out = AppendField(out, "error", r.Err.Error())
	}
	if w.name == JSON {
		out = append(appendClaims(out, r), '}')
	} else if w.name == Grid && r.Objective != nil && err == nil {
		out = appendObjective(out, r)
	}
	return out, err
}

func appendObjective(out []byte, r Result) []byte {
	if r.Optimal {
		return fmt.Appendf(out, "\nobjective = %d (optimal)", *r.Objective)
	}
	if r.Outdone {
		return fmt.Appendf(out, "\nobjective = %d", *r.Objective)
	}
	return fmt.Appendf(out, "\nobjective = %d (not proved optimal)\n%s", *r.Objective, Gap(*r.Objective, r.Bound))
}

// Gap spells a bound and how far an objective is from it, as a share of the larger of the two.
// That is rounded up, so that only a proved optimum has a gap of 0.
func Gap(objective, bound int) string {
	size := max(math.Abs(float64(objective)), math.Abs(float64(bound)), 1)
	return fmt.Sprintf("bound = %d (gap %.1f%%)", bound, math.Ceil(1000*math.Abs(float64(objective-bound))/size)/10)
}

// Plain spells a result of any kind, by the String of its puzzle or its solution.
func Plain(out []byte, format string, r Result) ([]byte, error) {
	switch {
	case format == FPuzzles || format == FPuzzlesJSON || format == SudokuPad:
		return nil, &Refusal{Reason: fmt.Sprintf("--format %s holds only grids; use --format line", format)}
	case r.Status == Unsatisfiable:
		return out, nil // a line a solution, and there is none
	}
	var shown fmt.Stringer = r.Puzzle
	if r.Status == Solved {
		shown = r.Solution
	}
	beside := r.Status == Unsolved && r.Solution != nil
	switch {
	case format == CSV:
		return sheet.AppendField(out, shown.String()), nil
	case format == JSON && beside:
		return AppendField(AppendField(out, "text", shown.String()), "solution", r.Solution.String()), nil
	case format == JSON:
		return AppendField(out, "text", shown.String()), nil
	case beside:
		return append(out, shown.String()+" # "+source.OneLine(r.Solution.String())...), nil
	}
	return append(out, shown.String()...), nil
}
