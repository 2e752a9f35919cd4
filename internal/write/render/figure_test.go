package render

import (
	"bytes"
	"encoding/xml"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/figure"
)

func TestALabelStaysText(t *testing.T) {
	words := figure.Label{Text: "</text><b a=\"&amp;\">\x00]]>"}
	var out bytes.Buffer
	marks := []figure.Mark{{Shape: figure.Title, Label: words}, {Shape: figure.Text, Label: words}, {Shape: figure.Bar, Row: words, Label: words, End: 1}}
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := FigureSVG(&out, marks); err != nil {
		t.Fatal(err)
	}
	err := xml.Unmarshal(out.Bytes(), &svg)
	if shown := slices.DeleteFunc(svg.Texts, func(text string) bool { return text != plain(words.Text) }); err != nil || len(shown) != 4 {
		t.Errorf("%v in\n%s", err, &out)
	}
}

func TestEveryMarkIsWithinThePictureAndNoBarHidesAnother(t *testing.T) {
	shapes := append(slices.Clone(paintedInOrder), figure.Bar, figure.Bar, figure.Bar)
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 1))
		place := func() figure.Place { return figure.Place{Row: random.IntN(7) - 3, Column: random.IntN(7) - 3} }
		label := func() figure.Label { return figure.Label{Text: strings.Repeat("W", random.IntN(3)*random.IntN(30))} }
		var marks []figure.Mark
		for unit := []int{1, 7, 1 << 44}[seed%3]; len(marks) <= int(seed%20); {
			start := (random.IntN(20) - 5) * unit
			marks = append(marks, figure.Mark{
				Shape: shapes[random.IntN(len(shapes))], From: place(), To: place(), Label: label(), Row: label(), Key: label(),
				Start: start, End: start + random.IntN(9)*unit,
			})
		}
		d := figureCard(marks).drawing
		var bars []Rect
		for _, s := range d.Shapes {
			for _, p := range s.Points {
				if b := d.Bounds; !(b.X-1e-9 <= p[0] && p[0] <= b.X+b.Width+1e-9 && b.Y-1e-9 <= p[1] && p[1] <= b.Y+b.Height+1e-9) {
					t.Fatalf("seed %d: %v leaves %v", seed, s, b)
				}
			}
			if s.Layer != Marks {
				continue
			}
			size := s.Points[2].minus(s.Points[0])
			bar := Rect{s.Points[0][0], s.Points[0][1], size[0], size[1]}
			if slices.ContainsFunc(bars, func(b Rect) bool { return b.Y == bar.Y && b.union(bar).Width < b.Width+bar.Width-1e-9 }) {
				t.Fatalf("seed %d: a bar hides %v", seed, bar)
			}
			bars = append(bars, bar)
		}
	}
}
