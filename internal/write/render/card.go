package render

import "strings"

// A card is a drawing with its heading above and its notes below: one puzzle
// or solution as it stands on a page.
type card struct {
	title, author, level string
	drawing              *Drawing
}

// The height of a card's heading and of a line of its notes, and the size of
// its notes, all as multiples of the size of its title.
const (
	headingHeight = 1.55
	noteHeight    = 0.9
	noteSize      = 0.68
)

// A cardLayout is a card fitted to a width.
type cardLayout struct {
	card
	titleSize float64
	width     float64
	notes     []string
}

func (c card) layout(width, titleSize float64) cardLayout {
	notes := wrap(strings.Join(c.drawing.Notes, " "), width, noteSize*titleSize)
	return cardLayout{c, titleSize, width, notes}
}

// fit returns the layout with the largest drawing within a width and a height.
// The notes keep the whole width, and are set smaller if they are very long.
func (c card) fit(width, height, titleSize float64) cardLayout {
	l := c.layout(width, titleSize)
	for l.notesHeight() > height/4 {
		l = c.layout(width, l.titleSize*0.9)
	}
	room := height - l.headingHeight() - l.notesHeight()
	l.width = min(width, room*c.drawing.Bounds.Width/c.drawing.Bounds.Height)
	return l
}

func (l cardLayout) scale() float64 { return l.width / l.drawing.Bounds.Width }

func (l cardLayout) headingHeight() float64 {
	if l.title == "" && l.author == "" && l.level == "" {
		return 0
	}
	return headingHeight * l.titleSize
}

func (l cardLayout) notesHeight() float64 {
	if len(l.notes) == 0 {
		return 0
	}
	return (float64(len(l.notes)) + 0.7) * noteHeight * l.titleSize
}

func (l cardLayout) height() float64 {
	return l.headingHeight() + l.drawing.Bounds.Height*l.scale() + l.notesHeight()
}

// draw adds the card to a page, with its top left corner at a point.
func (l cardLayout) draw(page *Drawing, at Point) {
	l.drawHeading(page, at.plus(Point{0, l.titleSize}))
	at[1] += l.headingHeight()
	page.place(l.drawing, at, l.scale())
	at[1] += l.drawing.Bounds.Height*l.scale() + 0.4*noteHeight*l.titleSize
	style, widest := Shape{Size: noteSize * l.titleSize, Fill: Ink, Anchor: Start}, l.width
	for _, note := range l.notes {
		widest = max(widest, textWidth(note, style.Size, false))
	}
	at[0] -= (widest - l.width) / 2
	for _, note := range l.notes {
		at[1] += noteHeight * l.titleSize
		page.write(note, at, style)
	}
}

func (l cardLayout) drawHeading(page *Drawing, baseline Point) {
	small, room := 0.75*l.titleSize, l.width
	if level := strings.ToUpper(l.level); level != "" {
		page.write(level, baseline.plus(Point{l.width, 0}), Shape{Size: small, Fill: Faint, Bold: true, Anchor: End})
		room -= textWidth(level, small, true) + l.titleSize
	}
	byline, indent := "", 0.0
	if l.author != "" {
		byline = "by " + l.author
	}
	if l.title != "" {
		indent = textWidth(l.title+"  ", l.titleSize, true)
	}
	// A long heading is set smaller, so that none of it is lost.
	shrink := min(1, max(room, l.width/4)/(indent+textWidth(byline, small, false)))
	page.write(l.title, baseline, Shape{Size: l.titleSize * shrink, Fill: Ink, Bold: true, Anchor: Start})
	page.write(byline, baseline.plus(Point{indent * shrink, 0}), Shape{Size: small * shrink, Fill: Faint, Anchor: Start})
}

// write adds a text in a style, unless it is empty.
func (d *Drawing) write(text string, at Point, style Shape) {
	if text != "" {
		style.Kind, style.Text, style.Points = Text, text, []Point{at}
		d.Shapes = append(d.Shapes, style)
	}
}

// wrap breaks a text into lines of at most a width.
func wrap(text string, width, size float64) (lines []string) {
	used := 0.0
	for word := range strings.FieldsSeq(text) {
		more := textWidth(" "+word, size, false)
		if len(lines) == 0 || used+more > width {
			lines, used = append(lines, word), more
		} else {
			lines[len(lines)-1] += " " + word
			used += more
		}
	}
	return lines
}
