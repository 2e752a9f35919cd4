package render

import (
	"maps"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/figure"
)

// The measures of what stands in a cell, in cells.
const (
	digitsSize, wordsSize, smallSize = 0.58, 0.4, 0.33
	textPadding                      = 0.1
	widestColumn                     = 10
)

// paintedInOrder has the shapes from the bottom up, so the order of a model's statements does not matter.
var paintedInOrder = []figure.Shape{figure.Shade, figure.Grid, figure.Edge, figure.Line, figure.Dot, figure.Circle, figure.Text}

// A cellSheet is the drawing of marks on cells while it is made.
type cellSheet struct {
	Drawing
	palette
	// wide has the columns that hold words, in order, and extra what the first i of them add to the width.
	wide  []int
	extra []float64
	// dark has the cells in which a text must be white, and round those that have a circle.
	dark, round map[figure.Place]bool
}

func drawCells(marks []figure.Mark, colours palette) *Drawing {
	s := &cellSheet{Drawing: Drawing{Version: Version}, palette: colours, dark: map[figure.Place]bool{}, round: map[figure.Place]bool{}}
	s.widenColumns(marks)
	s.Bounds = square(s.corner(marks[0].From), 0)
	for _, shape := range paintedInOrder {
		for _, m := range marks {
			if m.Shape == shape {
				s.paint(m)
			}
		}
	}
	const margin = 0.15
	s.Bounds = Rect{s.Bounds.X - margin, s.Bounds.Y - margin, s.Bounds.Width + 2*margin, s.Bounds.Height + 2*margin}
	return &s.Drawing
}

// isWords tells a name, for which its column is widened, from a number or a letter, which shrinks to fit.
func isWords(m figure.Mark) bool {
	const longestNumber = 3
	return m.Shape == figure.Text && utf8.RuneCountInString(m.Label.Text) > longestNumber
}

func (s *cellSheet) widenColumns(marks []figure.Mark) {
	widths := map[int]float64{}
	for _, m := range marks {
		if isWords(m) {
			width := roomFor(m.Label.Text, textSize(m, true), m.Bold) + 4*textPadding
			widths[m.From.Column] = min(max(widths[m.From.Column], width, 1), widestColumn)
		}
	}
	s.wide, s.extra = slices.Sorted(maps.Keys(widths)), []float64{0}
	for i, column := range s.wide {
		s.extra = append(s.extra, s.extra[i]+widths[column]-1)
	}
}

func textSize(m figure.Mark, amongWords bool) float64 {
	switch {
	case m.Small:
		return smallSize
	case amongWords:
		return wordsSize
	}
	return digitsSize
}

func (s *cellSheet) corner(p figure.Place) Point {
	return Point{float64(p.Column) + s.extra[sort.SearchInts(s.wide, p.Column)], float64(p.Row)}
}

// cover returns the rectangle from one cell to another, and makes room for it.
func (s *cellSheet) cover(first, last figure.Place) Rect {
	from, to := s.corner(first), s.corner(figure.Place{Row: last.Row + 1, Column: last.Column + 1})
	r := Rect{from[0], from[1], to[0] - from[0], to[1] - from[1]}
	s.Bounds = s.Bounds.union(r)
	return r
}

func (s *cellSheet) centreOf(p figure.Place) Point {
	r := s.cover(p, p)
	return Point{r.X + r.Width/2, r.Y + r.Height/2}
}

func (s *cellSheet) cornerOf(p figure.Place) Point {
	s.Bounds = s.Bounds.union(square(s.corner(p), 0))
	return s.corner(p)
}

func (s *cellSheet) add(shapes ...Shape) { s.Shapes = append(s.Shapes, shapes...) }

func (s *cellSheet) paint(m figure.Mark) {
	switch m.Shape {
	case figure.Shade:
		fill := s.fill(m, "grey")
		s.add(block(fill, s.cover(m.From, m.From)).edged(fill, hairline)) // or a viewer shows seams
		s.dark[m.From] = m.Colour == "black"
	case figure.Grid:
		s.grid(m)
	case figure.Edge:
		s.join(m, s.cornerOf(m.From), s.cornerOf(m.To))
	case figure.Line:
		s.join(m, s.centreOf(m.From), s.centreOf(m.To))
	case figure.Dot:
		s.add(disc(s.pen(m), s.cornerOf(m.From), 0.07))
	case figure.Circle:
		radius := 0.38
		if m.Small {
			radius /= 2
		}
		s.add(disc(s.fill(m, "white"), s.centreOf(m.From), radius).edged(Ink, 2*thin))
		s.dark[m.From], s.round[m.From] = m.Colour == "black", true
	default:
		s.text(m)
	}
}

// grid draws the borders of cells within a frame. A bold grid is the frame alone, around a box.
func (s *cellSheet) grid(m figure.Mark) {
	if m.To.Row < m.From.Row || m.To.Column < m.From.Column {
		return
	}
	r, inner, outer := s.cover(m.From, m.To), rgb(namedTints["grey"].dark), Ink
	if m.Colour != "" {
		inner, outer = s.pen(m), s.pen(m)
	}
	if m.Bold {
		s.add(block("", r).edged(outer, thick))
		return
	}
	for row := m.From.Row + 1; row <= m.To.Row; row++ {
		s.add(line(inner, thin, Point{r.X, float64(row)}, Point{r.X + r.Width, float64(row)}))
	}
	for column := m.From.Column + 1; column <= m.To.Column; column++ {
		x := s.corner(figure.Place{Column: column})[0]
		s.add(line(inner, thin, Point{x, r.Y}, Point{x, r.Y + r.Height}))
	}
	s.add(block("", r).edged(outer, 2*thin))
}

func (s *cellSheet) join(m figure.Mark, from, to Point) {
	width := frame
	if m.Thin {
		width = 2 * thin
	}
	if !m.Double {
		s.add(line(s.pen(m), width, from, to))
		return
	}
	aside := from.towards(to).turned().times(0.05 + width/2)
	s.add(line(s.pen(m), width, from.plus(aside), to.plus(aside)), line(s.pen(m), width, from.minus(aside), to.minus(aside)))
}

func (s *cellSheet) text(m figure.Mark) {
	cell, at := s.cover(m.From, m.From), s.centreOf(m.From)
	size, room := textSize(m, len(s.wide) > 0), cell.Width-2*textPadding
	if s.round[m.From] && !isWords(m) {
		size, room = min(size, 0.48), 0.62
	}
	if m.Label.Text == "" {
		return
	}
	size = min(size, room/roomFor(m.Label.Text, 1, m.Bold))
	at[1] += float64(m.Down) * (0.5 - 1.3*textPadding - size*digitHeight/2)
	at[0] += float64(m.Right) * (cell.Width/2 - textPadding)
	text := label(m.Label.Text, at, size)
	text.Fill, text.Bold, text.Anchor = s.pen(m), m.Bold, [...]Anchor{Start, Middle, End}[m.Right+1]
	if s.dark[m.From] && m.Colour == "" {
		text.Fill = White
	}
	s.add(text)
}
