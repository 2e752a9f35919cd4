package render

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/format"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// The names of the picture formats.
const (
	SVG = "svg"
	PDF = "pdf"
)

// Options say how pictures are laid out. The zero value suits most puzzles.
type Options struct {
	// Title heads each page of a booklet.
	Title string
	// Paper is A4 unless it is set.
	Paper PaperSize
	// PerPage is the number of puzzles on a page, or 0 for what suits them.
	PerPage int
	// Level, if not nil, returns a puzzle's level for a booklet, or "".
	Level func(puzzles.Puzzle) string
	// Solve, if not nil, finds the solution for the back of a booklet where a
	// result has none. It may return nil.
	Solve func(puzzles.Puzzle) puzzles.Solution
}

// NewWriter returns a writer of the format SVG or PDF. It writes when it is
// closed, because the layout depends on all the results. An SVG is one picture
// of them all, and a PDF is a booklet with the solutions at the back.
func NewWriter(w io.Writer, name string, o Options) (format.Writer, error) {
	if name != SVG && name != PDF {
		return nil, fmt.Errorf("%q is not a picture format", name)
	}
	if o.PerPage < 0 || o.PerPage > MaxPerPage {
		return nil, fmt.Errorf("a page holds 1 to %d puzzles, not %d", MaxPerPage, o.PerPage)
	}
	o.Title = plain(o.Title)
	out := &writer{out: w, options: o, pdf: name == PDF}
	if err := out.checkText("title", o.Title); err != nil {
		return nil, err
	}
	return out, nil
}

type writer struct {
	out     io.Writer
	options Options
	pdf     bool
	// front holds the puzzles, and back the solutions that follow them.
	front, back []entry
	kind        string
}

// An entry is a card, with the place in the output that names it if its puzzle
// has no title.
type entry struct {
	card
	number int
	// solution counts the solutions of one puzzle, from 1.
	solution int
}

func (w *writer) Write(r format.Result) error {
	e, err := w.newEntry(r)
	if err != nil {
		return err
	}
	if !w.pdf && r.Status == format.Solved {
		w.front = appendSolution(w.front, e, r)
		return nil
	}
	if len(w.front) == 0 || w.front[len(w.front)-1].number != r.Number || r.Status != format.Solved {
		e.drawing, e.level = draw(r.Puzzle, nil), w.level(r)
		w.front = append(w.front, e)
	}
	if w.pdf && r.Status == format.Unsolved && r.Solution == nil && w.options.Solve != nil {
		r.Solution = w.options.Solve(r.Puzzle)
	}
	if r.Solution != nil {
		w.back = appendSolution(w.back, entry{card: card{title: e.title}, number: e.number}, r)
		w.back[len(w.back)-1].drawing.Notes = nil
	}
	return nil
}

func (w *writer) newEntry(r format.Result) (entry, error) {
	e := entry{number: r.Number}
	if p, ok := r.Puzzle.(*sudoku.Puzzle); ok {
		e.title, e.author = plain(p.Title), plain(p.Author)
	}
	if r.Puzzle != nil {
		if !drawable(r.Puzzle) {
			return e, &format.Refusal{Reason: "a " + r.Puzzle.Kind() + " puzzle has no picture; use --format grid"}
		}
		w.kind = cmp.Or(w.kind, r.Puzzle.Kind())
	}
	return e, cmp.Or(w.checkText("title", e.title), w.checkText("author", e.author))
}

func appendSolution(entries []entry, e entry, r format.Result) []entry {
	e.drawing, e.solution = draw(r.Puzzle, r.Solution), 1
	if last := len(entries) - 1; last >= 0 && entries[last].number == e.number {
		e.solution = entries[last].solution + 1
	}
	return append(entries, e)
}

// level returns what stands at the right of a puzzle's heading.
func (w *writer) level(r format.Result) string {
	switch {
	case r.Status == format.Unsatisfiable:
		return "no solution"
	case r.Status == format.Unknown || r.Status == format.Failed:
		return "not solved"
	case w.pdf && w.options.Level != nil:
		return w.options.Level(r.Puzzle)
	}
	return ""
}

func (w *writer) Close() error {
	title := cmp.Or(w.options.Title, usualTitle(w.kind))
	numbered := w.pdf || len(w.front)+len(w.back) > 1
	front, back := cards(w.front, numbered), cards(w.back, numbered)
	if w.pdf {
		b := booklet{title, cmp.Or(w.options.Paper, A4), cmp.Or(w.options.PerPage, usualPerPage(front)), front, back}
		return writePDF(w.out, title, b.pages())
	}
	for i := range back {
		back[i].level = "solution"
	}
	if !numbered && len(front) == 1 {
		front[0].title = cmp.Or(w.options.Title, front[0].title)
		return writeSVG(w.out, sheet("", front), cmp.Or(front[0].title, title))
	}
	return writeSVG(w.out, sheet(w.options.Title, append(front, back...)), title)
}

func usualTitle(kind string) string {
	switch kind {
	case "sudoku":
		return "Sudoku"
	case "cryptarithm":
		return "Cryptarithms"
	}
	return "Puzzles"
}

// cards returns the entries' cards, with their numbers in their titles if asked.
func cards(entries []entry, numbered bool) []card {
	all := make([]card, len(entries))
	for i, e := range entries {
		number := strconv.Itoa(e.number)
		switch {
		case numbered && e.title == "":
			e.title = "No. " + number
		case numbered && entries[len(entries)-1].number > 1:
			e.title = number + ". " + e.title
		}
		if e.solution > 1 || i+1 < len(entries) && entries[i+1].solution > 1 {
			e.title += fmt.Sprintf(", solution %d", e.solution)
		}
		all[i] = e.card
	}
	return all
}

// plain returns a user's text as one line of characters that XML allows, with
// accents joined to their letters.
func plain(text string) string {
	return strings.TrimSpace(norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.IsSpace(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text)))
}

// checkText refuses a text that would come out of a PDF as empty boxes.
func (w *writer) checkText(what, text string) error {
	for _, r := range text {
		if w.pdf && typefaces()[0].glyph(r) == 0 {
			return &format.Refusal{Reason: fmt.Sprintf(
				"the %s %q holds %#U, but a PDF can show only Latin, Greek and Cyrillic; change it, or use --format svg, which takes any script",
				what, text, r)}
		}
	}
	return nil
}

func drawable(p puzzles.Puzzle) bool {
	_, ok := p.(*sudoku.Puzzle)
	return ok
}

// draw draws a puzzle, with its solution unless that is nil.
func draw(p puzzles.Puzzle, solution puzzles.Solution) *Drawing {
	switch p := p.(type) {
	case *sudoku.Puzzle:
		if s, ok := solution.(*sudoku.Solution); ok {
			return Sudoku(p, s.Grid)
		}
		return Sudoku(p, nil)
	}
	const side = 9
	return &Drawing{Version: Version, Bounds: Rect{Width: side, Height: side}, Shapes: []Shape{
		block("", Rect{Width: side, Height: side}).edged(Faint, hairline),
		label("This puzzle could not be read.", Point{side / 2.0, side / 2.0}, 0.4),
	}}
}
