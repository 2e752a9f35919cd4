package render

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
)

// writeSVG writes a drawing whose unit is the pixel, under a title for those
// who cannot see it.
func writeSVG(w io.Writer, d *Drawing, title string) error {
	out := bufio.NewWriter(w)
	b := d.Bounds
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="%s" role="img"`+
		` font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">`+"\n",
		numbers(b.Width), numbers(b.Height), numbers(b.X, b.Y, b.Width, b.Height))
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(title))
	writeSVGShape(out, block(Paper, b))
	for _, s := range d.Shapes {
		writeSVGShape(out, s)
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

func writeSVGShape(out *bufio.Writer, s Shape) {
	x, y := numbers(s.Points[0][0]), numbers(s.Points[0][1])
	switch s.Kind {
	case Line:
		fmt.Fprintf(out, `<polyline points="%s"%s stroke-linecap="round" stroke-linejoin="round"/>`, svgPoints(s), svgPaint(s))
	case Polygon:
		fmt.Fprintf(out, `<polygon points="%s"%s/>`, svgPoints(s), svgPaint(s))
	case Circle:
		fmt.Fprintf(out, `<circle cx="%s" cy="%s" r="%s"%s/>`, x, y, numbers(s.Radius), svgPaint(s))
	case Text:
		fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%s" text-anchor="%s"%s%s>%s</text>`,
			x, y, numbers(s.Size), s.Anchor, svgPaint(s), svgLength(s), html.EscapeString(s.Text))
	}
	out.WriteString("\n")
}

// svgLength holds a line of prose to the width that it was laid out for. A viewer's own
// font may be wider, and the line would then run off the picture.
func svgLength(s Shape) string {
	const prose = 30 // bytes
	if len(s.Text) < prose || strings.ContainsFunc(s.Text, func(r rune) bool { return typefaces()[weight(s.Bold)].glyph(r) == 0 }) {
		return ""
	}
	return fmt.Sprintf(` textLength="%s" lengthAdjust="spacingAndGlyphs"`, numbers(textWidth(s.Text, s.Size, s.Bold)))
}

func svgPoints(s Shape) string {
	var all []float64
	for _, p := range s.Points {
		all = append(all, p[:]...)
	}
	return numbers(all...)
}

func svgPaint(s Shape) string {
	paint := ` fill="none"`
	if s.Fill != "" {
		paint = fmt.Sprintf(` fill="#%06x"`, s.Fill.colour())
	}
	if s.Stroke != "" {
		paint += fmt.Sprintf(` stroke="#%06x" stroke-width="%s"`, s.Stroke.colour(), numbers(s.Width))
	}
	if s.Dash > 0 {
		paint += ` stroke-dasharray="` + numbers(s.Dash) + `"`
	}
	if s.Bold {
		paint += ` font-weight="bold"`
	}
	return paint
}

// numbers writes numbers with spaces between them, to two decimal places.
func numbers(values ...float64) string {
	spell := func(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }
	return strings.Join(lists.Map(values, spell), " ")
}
