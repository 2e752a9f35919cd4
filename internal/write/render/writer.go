package render

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles"
)

// The names of the picture formats.
const (
	SVG = "svg"
	PDF = "pdf"
)

// A Drawer is the ability of a kind of puzzle to be drawn.
type Drawer interface {
	Caption() Caption
	// Picture draws the puzzle, with its solution unless that is nil.
	Picture(puzzles.Solution) *Drawing
}

// A Caption is the words that go with a puzzle's picture.
type Caption struct {
	Title, Author string
	// Collection is the title of a booklet of such puzzles.
	Collection string
	// Lettering is the user's own text within the picture.
	Lettering string
}

// maxDrawings bounds memory, for all are held until the writer is closed.
const maxDrawings = 10_000

// Options say how pictures are laid out. The zero value suits most puzzles.
type Options struct {
	// Title heads each page of a booklet.
	Title string
	// Paper is A4 unless it is set.
	Paper PaperSize
	// PerPage is the number of puzzles on a page, or 0 for what suits them.
	PerPage int
	// NoSolutions leaves out the back of a booklet.
	NoSolutions bool
}

// NewWriter returns a writer of the format SVG or PDF. It writes when it is
// closed, because the layout depends on all the results. An SVG is one picture
// of them all, and a PDF is a booklet, which has the solutions at the back.
func NewWriter(w io.Writer, name string, o Options) (write.Writer, error) {
	if name != SVG && name != PDF {
		return nil, fmt.Errorf("%q is not a picture format", name)
	}
	if o.PerPage < 0 || o.PerPage > maxPerPage {
		return nil, fmt.Errorf("a page holds 1 to %d puzzles, not %d", maxPerPage, o.PerPage)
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
	// collection is what the puzzles are called together.
	collection string
	// illustrated is set once an Illustrator has been drawn.
	illustrated bool
}

// An entry is a card, with the place in the output that names it if its puzzle
// has no title.
type entry struct {
	card
	number int
	// solution counts the solutions of one puzzle, from 1.
	solution int
}

func (w *writer) Write(r write.Result) error {
	if len(w.front)+len(w.back) >= maxDrawings {
		return fmt.Errorf("a picture or booklet holds at most %d puzzles and solutions; use a text format", maxDrawings)
	}
	if problem, ok := kind.Can[Illustrator](r.Puzzle); ok {
		return w.illustrate(problem, r)
	}
	e, err := w.newEntry(r)
	if err != nil {
		return err
	}
	if !w.pdf && r.Status == write.Solved {
		w.front = appendSolution(w.front, e, r)
		return nil
	}
	if len(w.front) == 0 || w.front[len(w.front)-1].number != r.Number || r.Status != write.Solved {
		e.drawing = draw(r.Puzzle, nil)
		e.level = levelOf(r)
		w.front = append(w.front, e)
	}
	if r.Solution != nil && !w.options.NoSolutions {
		w.back = appendSolution(w.back, entry{card: card{title: e.title}, number: e.number}, r)
		w.back[len(w.back)-1].drawing.Notes = nil
	}
	return nil
}

func (w *writer) newEntry(r write.Result) (entry, error) {
	e := entry{number: r.Number}
	if r.Puzzle == nil {
		return e, nil
	}
	drawer, ok := kind.Can[Drawer](r.Puzzle)
	if !ok {
		return e, &write.Refusal{Reason: "a " + r.Puzzle.Kind() + " puzzle has no picture; use --format grid"}
	}
	caption := drawer.Caption()
	e.title, e.author = plain(caption.Title), plain(caption.Author)
	w.collection = cmp.Or(w.collection, caption.Collection)
	return e, cmp.Or(w.checkText("title", e.title), w.checkText("author", e.author), w.checkText("puzzle", caption.Lettering))
}

// levelOf returns what stands at the right of a puzzle's heading.
func levelOf(r write.Result) string {
	switch r.Status {
	case write.Unsatisfiable:
		return "no solution"
	case write.Unknown, write.Failed:
		return "not solved"
	}
	return r.Level
}

func appendSolution(entries []entry, e entry, r write.Result) []entry {
	if e.solution = 1; e.drawing == nil {
		e.drawing = draw(r.Puzzle, r.Solution)
	}
	if last := len(entries) - 1; last >= 0 && entries[last].number == e.number {
		e.solution = entries[last].solution + 1
	}
	return append(entries, e)
}

func (w *writer) Close() error {
	title := cmp.Or(w.options.Title, w.collection, "Puzzles")
	numbered := w.pdf || len(w.front)+len(w.back) > 1
	if w.pdf && w.illustrated && len(w.front) == 1 { // the page's heading says it all
		numbered, w.front[0].title = false, ""
	}
	front, back := cards(w.front, numbered), cards(w.back, numbered)
	if w.pdf {
		b := booklet{title, w.options.Paper.page(), cmp.Or(w.options.PerPage, usualPerPage(front)), front, back}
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
			return &write.Refusal{Reason: fmt.Sprintf(
				"the %s %q holds %#U, but a PDF can show only Latin, Greek and Cyrillic; change it, or use --format svg, which takes any script",
				what, text, r)}
		}
	}
	return nil
}

// draw draws a puzzle, with its solution unless that is nil.
func draw(p puzzles.Puzzle, solution puzzles.Solution) *Drawing {
	if drawer, ok := kind.Can[Drawer](p); ok {
		return drawer.Picture(solution)
	}
	const side = 9
	return &Drawing{Version: Version, Bounds: Rect{Width: side, Height: side}, Shapes: []Shape{
		block("", Rect{Width: side, Height: side}).edged(Faint, hairline),
		label("This puzzle could not be read.", Point{side / 2.0, side / 2.0}, 0.4),
	}}
}
