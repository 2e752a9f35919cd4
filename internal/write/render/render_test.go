package render

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// small has one solution, which singles find.
const small = "grid:\n1...\n..2.\n.3..\n...4\n"

func parse(t *testing.T, text string) *sudoku.Puzzle {
	t.Helper()
	p, err := sudoku.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func samples(t *testing.T) (all []*sudoku.Puzzle) {
	t.Helper()
	text, err := os.ReadFile("testdata/marks.puzzle")
	if err != nil {
		t.Fatal(err)
	}
	for one := range strings.SplitSeq(string(text), "---") {
		all = append(all, parse(t, one))
	}
	return all
}

func unsolved(all ...*sudoku.Puzzle) (results []write.Result) {
	for i, p := range all {
		results = append(results, write.Result{Number: i + 1, Status: write.Unsolved, Puzzle: p})
	}
	return results
}

// solved returns the solution of the puzzle small.
func solved(p *sudoku.Puzzle) *sudoku.Solution {
	return &sudoku.Solution{Puzzle: p, Grid: [][]int{{1, 2, 4, 3}, {3, 4, 2, 1}, {4, 3, 1, 2}, {2, 1, 3, 4}}}
}

func picture(t *testing.T, name string, o Options, results []write.Result) []byte {
	t.Helper()
	var out bytes.Buffer
	w, err := NewWriter(&out, name, o)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if err := w.Write(r); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func svgTexts(t *testing.T, svg []byte) []string {
	t.Helper()
	var parsed struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &parsed); err != nil {
		t.Fatalf("%v in\n%s", err, svg)
	}
	return parsed.Texts
}

// pdfPages returns the text of each page, as Poppler reads it.
func pdfPages(t *testing.T, pdf []byte) []string {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, "pdftotext"), "-layout", "-", "-")
	var complaints strings.Builder
	cmd.Stdin, cmd.Stderr = bytes.NewReader(pdf), &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pdftotext: %v: %s", err, &complaints)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\f"), "\f")
}

func within(r Rect, p Point) bool {
	const slack = 1e-6
	return p[0] >= r.X-slack && p[1] >= r.Y-slack && p[0] <= r.X+r.Width+slack && p[1] <= r.Y+r.Height+slack
}

func checkBounds(t *testing.T, d *Drawing, bounds Rect) {
	t.Helper()
	for _, s := range d.Shapes {
		if slices.ContainsFunc(s.Points, func(p Point) bool { return !within(bounds, p) }) {
			t.Fatalf("%+v is outside %+v", s, bounds)
		}
	}
}

func TestEveryClueIsDrawnAndExplained(t *testing.T) {
	for _, p := range samples(t) {
		whole := Sudoku(p, nil)
		checkBounds(t, whole, whole.Bounds)
		for i, clue := range p.Clues {
			less := *p
			less.Clues = slices.Delete(slices.Clone(p.Clues), i, i+1)
			drawn := len(Sudoku(&less, nil).Shapes) < len(whole.Shapes)
			spelled := slices.Contains(whole.Notes, "Also: "+clue.String()+".")
			if !drawn && !spelled || spelled && p.Title != "Pieces" || clueNote(clue, p.Size) == "" {
				t.Errorf("%v: drawn %t, spelled out %t, note %q", clue, drawn, spelled, clueNote(clue, p.Size))
			}
		}
	}
	for _, rule := range sudoku.RuleNames() {
		if ruleNotes[rule] == "" {
			t.Errorf("the rule %s has no note", rule)
		}
	}
}

func TestWhatNoMarkCanSayIsSpelledOut(t *testing.T) {
	for _, clue := range []string{
		"cage 7 r1c1 r3c3", "x r1c1 r2c2", "thermo r1c1 r1c3", "quad r1c1 r1c2 r1c3 r1c4 = 1", "arrow r1c2+r1c1 r2c1 r3c1",
	} {
		d := Sudoku(parse(t, "size: 9\n"+strings.Replace(clue, " ", ": ", 1)), nil)
		if !slices.Contains(d.Notes, "Also: "+clue+".") {
			t.Errorf("%s has the notes %q", clue, d.Notes)
		}
	}
}

func TestOutlineEnclosesExactlyItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		all := parse(t, "size: 5").Cells()
		cells := slices.DeleteFunc(slices.Clone(all), func(sudoku.Cell) bool { return random.IntN(3) == 0 })
		loops := outline(cells, 0.1)
		for _, c := range all {
			at, crossings := centre(c), 0 // of a ray to the right
			for _, loop := range loops {
				for i, p := range loop {
					if q := loop[(i+1)%len(loop)]; p[0] > at[0] && p[1] < at[1] != (q[1] < at[1]) {
						crossings++
					}
				}
			}
			if crossings%2 == 1 != slices.Contains(cells, c) {
				t.Fatalf("the outline of %v is wrong about %v: %v", cells, c, loops)
			}
		}
	}
}

func TestDrawingSurvivesJSON(t *testing.T) {
	for _, p := range samples(t) {
		d, back := Sudoku(p, nil), new(Drawing)
		text, err := json.Marshal(d)
		if err == nil {
			err = json.Unmarshal(text, back)
		}
		if err != nil || !reflect.DeepEqual(d, back) {
			t.Errorf("%s changed on its way through JSON (%v)", p.Title, err)
		}
	}
}

func TestSVGHasTheValuesAndKeepsTextAsText(t *testing.T) {
	p := parse(t, small)
	if got := svgTexts(t, picture(t, SVG, Options{}, unsolved(p))); !slices.Equal(got, []string{"1", "2", "3", "4"}) {
		t.Errorf("the puzzle shows %q", got)
	}
	solution := solved(p)
	p.Title = "</text><script>&\x01数独\ufffe!"
	got := svgTexts(t, picture(t, SVG, Options{}, []write.Result{{Number: 1, Status: write.Solved, Puzzle: p, Solution: solution}}))
	if got[0] != "</text><script>& 数独 !" || strings.Join(got[1:], "") != "1243342143122134" {
		t.Errorf("the solution shows %q", got)
	}
}

func TestEveryResultKeepsItsPlace(t *testing.T) {
	sum, err := cryptarithm.Parse("AB * C = DE; A < C", cryptarithm.Options{Base: 8})
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(svgTexts(t, picture(t, SVG, Options{}, []write.Result{
		{Number: 1, Status: write.Failed},
		{Number: 2, Status: write.Unsatisfiable, Puzzle: parse(t, small)},
		{Number: 3, Status: write.Unsolved, Puzzle: sum},
	})), " ")
	for _, want := range []string{"No. 1 This puzzle could not be read.", "NO SOLUTION No. 2", "No. 3 AB * C = DE A < C A B C D E", "base 8"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}

func TestBookletHasLevelsAndSolutionsAtTheBack(t *testing.T) {
	p := parse(t, "title: Судоку Ωμέγα (e\u0301te\u0301) 10\nauthor: Me\n"+small)
	results := unsolved(slices.Repeat([]*sudoku.Puzzle{p}, 7)...)
	for i := range results {
		results[i].Level, results[i].Solution = "easy", solved(p)
	}
	for perPage := 1; perPage <= maxPerPage; perPage++ {
		pages := pdfPages(t, picture(t, PDF, Options{Title: "Weekend", PerPage: perPage}, results))
		front, back := strings.Join(pages[:len(pages)-1], ""), pages[len(pages)-1]
		if len(pages) != (7+perPage-1)/perPage+1 || strings.Count(front, "EASY") != 7 || !strings.Contains(front, "Weekend") ||
			!strings.Contains(front, "7. Судоку Ωμέγα (été) 10") || !strings.Contains(back, "Solutions") {
			t.Errorf("%d a page:\n%s", perPage, strings.Join(pages, "\n-----\n"))
		}
	}
	if pages := pdfPages(t, picture(t, PDF, Options{NoSolutions: true}, results[:1])); len(pages) != 1 {
		t.Errorf("one puzzle with no solution took %d pages", len(pages))
	}
}

func TestPagesKeepTheirMargins(t *testing.T) {
	var cards []card
	for _, p := range samples(t) {
		cards = append(cards, card{title: strings.Repeat("Long ", 30), level: "easy", drawing: Sudoku(p, nil)})
	}
	for _, paper := range []Rect{A4.page(), Letter.page()} {
		for perPage := 1; perPage <= maxPerPage; perPage++ {
			for page := range (booklet{"Title", paper, perPage, cards, cards}).pages() {
				checkBounds(t, page, Rect{pageMargin, pageMargin, paper.Width - 2*pageMargin, paper.Height - 2*pageMargin + footerHeight})
			}
		}
	}
}

func TestPDFRefusesTextThatItCannotShow(t *testing.T) {
	var out bytes.Buffer
	w, err := NewWriter(&out, PDF, Options{})
	if err != nil {
		t.Fatal(err)
	}
	_, headingErr := NewWriter(&out, PDF, Options{Title: "数独"})
	for _, err := range []error{w.Write(unsolved(parse(t, "title: 数独\n"+small))[0]), headingErr} {
		if _, ok := errors.AsType[*write.Refusal](err); !ok || !strings.Contains(fmt.Sprint(err), "U+6570") {
			t.Errorf("got %v, want a refusal that names the character", err)
		}
	}
}

func TestRulesThatAPageSharesStandOnce(t *testing.T) {
	diagonal, knight := parse(t, "size: 6\nrules: diagonal"), parse(t, "size: 6\nrules: anti-knight")
	pages := pdfPages(t, picture(t, PDF, Options{PerPage: 3, NoSolutions: true}, unsolved(diagonal, diagonal, diagonal, diagonal, diagonal, knight)))
	if len(pages) != 2 || strings.Count(pages[0], "diagonal") != 1 || strings.Count(pages[1], "diagonal") != 2 || !strings.Contains(pages[1], "knight") {
		t.Errorf("got the pages %q", pages)
	}
}

func TestMarksInOneCellNest(t *testing.T) {
	d := Sudoku(parse(t, "size: 9\narrow: r1c1 r1c2 r1c3\nthermo: r1c1 r1c2 r1c3\nodd: r1c1"), nil)
	var radii, widths []float64
	for _, s := range d.Shapes {
		if s.Kind == Circle {
			radii = append(radii, -s.Radius)
		} else if s.Layer == Lines && len(s.Points) == 3 && s.Points[0] == (Point{0.5, 0.5}) {
			widths = append(widths, -s.Width)
		}
	}
	if len(slices.Compact(radii)) != 3 || !slices.IsSorted(radii) || len(widths) != 2 || !slices.IsSorted(widths) {
		t.Errorf("a mark hides another: the radii are %v, and the widths %v", radii, widths)
	}
}

func TestClonesAreShapesWithALetter(t *testing.T) {
	d := Sudoku(parse(t, "size: 9\npalindrome: r1c1 r5c5\npalindrome: r1c3 r5c7\npalindrome: r5c6 r1c2\npalindrome: r9c1 r3c3"), nil)
	var names string
	for _, s := range d.Shapes {
		names += s.Text
	}
	if names != "AABB" || len(d.Notes) != 1 || !strings.Contains(d.Notes[0], "clones") {
		t.Errorf("got the letters %q and the notes %q", names, d.Notes)
	}
}
