package render

import (
	"bytes"
	"fmt"
)

// content returns the PDF operators that paint a page.
func (f *pdfFile) content(page *Drawing) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "1 0 0 -1 0 %s cm\n", numbers(page.Bounds.Height)) // y runs down, as in a Drawing
	for _, s := range page.Shapes {
		if s.Fill != "" {
			fmt.Fprintf(&out, "%s rg ", pdfColour(s.Fill))
		}
		if s.Stroke != "" {
			pdfPen(&out, s)
		}
		if s.Kind == Text {
			f.text(&out, s)
		} else {
			pdfPath(&out, s)
		}
	}
	return out.Bytes()
}

func pdfColour(r Role) string {
	c := r.colour()
	return numbers(float64(c>>16)/255, float64(c>>8&0xff)/255, float64(c&0xff)/255)
}

func pdfPen(out *bytes.Buffer, s Shape) {
	corners, dash := "0 J 0 j", ""
	if s.Kind == Line {
		corners = "1 J 1 j"
	}
	if s.Dash > 0 {
		dash = numbers(max(s.Dash, 0.01))
	}
	fmt.Fprintf(out, "%s RG %s w %s [%s] 0 d ", pdfColour(s.Stroke), numbers(s.Width), corners, dash)
}

func pdfPath(out *bytes.Buffer, s Shape) {
	if s.Kind == Circle {
		pdfCircle(out, s.Points[0], s.Radius)
	} else {
		fmt.Fprintf(out, "%s m ", numbers(s.Points[0][:]...))
		for _, p := range s.Points[1:] {
			fmt.Fprintf(out, "%s l ", numbers(p[:]...))
		}
	}
	switch {
	case s.Kind == Line:
		out.WriteString("S\n")
	case s.Fill == "":
		out.WriteString("s\n")
	case s.Stroke == "":
		out.WriteString("f\n")
	default:
		out.WriteString("b\n")
	}
}

// pdfCircle traces a circle as four Bézier curves.
func pdfCircle(out *bytes.Buffer, centre Point, radius float64) {
	const pull = 0.5523 // 4/3 (√2 - 1) puts each curve's middle on the circle
	from := Point{radius, 0}
	fmt.Fprintf(out, "%s m ", numbers(centre[0]+radius, centre[1]))
	for range 4 {
		to := from.turned()
		for _, p := range []Point{from.plus(to.times(pull)), to.plus(from.times(pull)), to} {
			fmt.Fprintf(out, "%s ", numbers(centre[0]+p[0], centre[1]+p[1]))
		}
		out.WriteString("c ")
		from = to
	}
}

func (f *pdfFile) text(out *bytes.Buffer, s Shape) {
	at, w := s.Points[0], weight(s.Bold)
	switch s.Anchor {
	case Middle:
		at[0] -= textWidth(s.Text, s.Size, s.Bold) / 2
	case End:
		at[0] -= textWidth(s.Text, s.Size, s.Bold)
	}
	fmt.Fprintf(out, "BT /F%d %s Tf 1 0 0 -1 %s Tm <", w, numbers(s.Size), numbers(at[:]...))
	for _, r := range s.Text {
		f.used[w][r] = true
		fmt.Fprintf(out, "%04X", typefaces()[w].glyph(r))
	}
	out.WriteString("> Tj ET\n")
}
