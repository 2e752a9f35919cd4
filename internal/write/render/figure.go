package render

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/clausal-sat/clausal/internal/figure"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles"
)

// An Illustrator is the ability of a problem to say for itself what is drawn, as a model
// does with draw.
type Illustrator interface {
	// Draws reports whether it has anything to draw.
	Draws() bool
	// Marks returns what is drawn of a solution, or, if that is nil, of the problem alone.
	Marks(context.Context, puzzles.Solution) ([]figure.Mark, error)
}

// illustrate adds one picture, and nothing to the back of a booklet: a plan is no puzzle
// whose answer must be hidden.
func (w *writer) illustrate(problem Illustrator, r write.Result) error {
	if !problem.Draws() {
		return &write.Refusal{Reason: "the model has no draw statement, and so no picture; add one, or use --format grid"}
	}
	if w.options.NoSolutions {
		if last := len(w.front) - 1; last >= 0 && w.front[last].number == r.Number {
			return nil
		}
		r.Solution, r.Objective = nil, nil
	}
	marks, err := problem.Marks(context.Background(), r.Solution) // the best so far is drawn after a timeout, too
	if err != nil {
		return &write.Refusal{Reason: err.Error(), Cause: err}
	}
	e := entry{card: figureCard(marks), number: r.Number}
	err = w.checkText("title", e.title)
	for _, s := range e.drawing.Shapes {
		err = cmp.Or(err, w.checkText("label", s.Text))
	}
	if err != nil {
		return err
	}
	if e.level = levelOf(r); r.Objective != nil && !r.Optimal {
		e.drawing.Notes = append(e.drawing.Notes, fmt.Sprintf("The objective is %d, which is not proved to be the best.", *r.Objective))
	}
	if w.illustrated = true; len(w.front) == 0 {
		w.collection = cmp.Or(e.title, figureTitle)
	} else if w.collection != e.title {
		w.collection = "Pictures"
	}
	w.front = appendSolution(w.front, e, r)
	return nil
}

// Rehearse returns the refusal that a writer of the format has for an Illustrator's problem
// whatever its solution is, so that no long search comes before it.
func Rehearse(format string, p puzzles.Puzzle) error {
	if format != SVG && format != PDF {
		return nil
	}
	problem, ok := kind.Can[Illustrator](p)
	if !ok {
		return nil
	}
	return (&writer{pdf: format == PDF}).illustrate(problem, write.Result{Status: write.Unsolved})
}

// FigureSVG writes marks as an SVG of their own.
func FigureSVG(w io.Writer, marks []figure.Mark) error {
	c := figureCard(marks)
	return writeSVG(w, sheet("", []card{c}), cmp.Or(c.title, figureTitle))
}

// figureTitle is what a picture with no title is called.
const figureTitle = "Picture"

// figureCard lays out the cells, and the bars below them.
func figureCard(marks []figure.Mark) (c card) {
	var cells, bars []figure.Mark
	var notes []string
	for _, m := range marks {
		m.Label.Text, m.Row.Text, m.Key.Text = plain(m.Label.Text), plain(m.Row.Text), plain(m.Key.Text)
		switch m.Shape {
		case figure.Title:
			c.title = m.Label.Text
		case figure.Note:
			notes = append(notes, m.Label.Text)
		case figure.Bar:
			bars = append(bars, m)
		default:
			cells = append(cells, m)
		}
	}
	colours := newPalette(slices.Concat(cells, bars))
	c.drawing = &Drawing{Version: Version, Bounds: Rect{Width: 4, Height: 1}}
	if len(cells) > 0 {
		c.drawing = drawCells(cells, colours)
	}
	if len(bars) > 0 {
		chart, at := drawChart(bars, colours), Point{c.drawing.Bounds.X, c.drawing.Bounds.Y}
		if len(cells) > 0 {
			at[1] += c.drawing.Bounds.Height + 1
		}
		c.drawing.place(chart, at, 1)
		c.drawing.Bounds = c.drawing.Bounds.union(Rect{at[0], at[1], chart.Bounds.Width, chart.Bounds.Height})
	}
	c.drawing.Notes = notes
	return c
}

// roomFor is the width to leave for a label. The font that shows an SVG may be wider than ours.
func roomFor(text string, size float64, bold bool) float64 { return 1.15 * textWidth(text, size, bold) }

// inOrder returns the labels by rank, each once. Those of one rank stay in the order that they came in.
func inOrder(marks []figure.Mark, labelOf func(figure.Mark) figure.Label) (texts []string) {
	var labels []figure.Label
	seen := map[string]bool{}
	for _, m := range marks {
		if label := labelOf(m); !seen[label.Text] {
			seen[label.Text], labels = true, append(labels, label)
		}
	}
	slices.SortStableFunc(labels, func(a, b figure.Label) int { return slices.Compare(a.Rank, b.Rank) })
	for _, label := range labels {
		texts = append(texts, label.Text)
	}
	return texts
}

// A tint is a colour that is light enough to write on, and one that is dark enough to write with.
type tint struct{ light, dark uint32 }

var (
	namedTints = map[string]tint{
		"black": {0x222222, 0x000000}, "white": {0xffffff, 0xffffff}, "grey": {0xd4d4d4, 0x9a9a9a},
		"red": {0xf5a3a0, 0xc62f2a}, "orange": {0xffc68f, 0xd9730d}, "yellow": {0xf3e486, 0xb39700},
		"green": {0xa5dba4, 0x2c8a3c}, "blue": {0x9ecbf0, 0x2563b5}, "purple": {0xd3b5ec, 0x7d45b5},
	}
	keyTints = []tint{
		namedTints["blue"], namedTints["orange"], namedTints["green"], namedTints["red"], namedTints["purple"], namedTints["yellow"],
		{0x7fd6cf, 0x0f8a84}, {0xcfb29a, 0x85573a}, {0xfbcfe8, 0xcc4c9a}, namedTints["grey"], {0xc3cf6e, 0x6f7d12}, {0x9fa6e8, 0x3b3f9e},
	}
)

// A palette has the tint of each key.
type palette map[string]tint

func keysOf(marks []figure.Mark) []string {
	return slices.DeleteFunc(inOrder(marks, func(m figure.Mark) figure.Label { return m.Key }), func(key string) bool { return key == "" })
}

func newPalette(marks []figure.Mark) palette {
	p := palette{}
	for i, key := range keysOf(marks) {
		p[key] = keyTints[i%len(keyTints)]
	}
	return p
}

func (p palette) tintOf(m figure.Mark) (t tint, ok bool) {
	if t, ok = p[m.Key.Text]; !ok {
		t, ok = namedTints[m.Colour]
	}
	return t, ok
}

// fill returns the colour of an area.
func (p palette) fill(m figure.Mark, usual string) Role {
	if t, ok := p.tintOf(m); ok {
		return rgb(t.light)
	}
	return rgb(namedTints[usual].light)
}

// pen returns the colour of a line or a text. Unless it has its own, what was given is
// black and what was found is blue, as in a Sudoku.
func (p palette) pen(m figure.Mark) Role {
	if t, ok := p.tintOf(m); ok {
		return rgb(t.dark)
	}
	if m.Solved {
		return Answer
	}
	return Ink
}

// rgb returns the role that is just one colour, in any theme.
func rgb(colour uint32) Role { return Role(fmt.Sprintf("#%06x", colour)) }
