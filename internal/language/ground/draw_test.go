package ground_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/figure"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/model"
)

const drawnNames = "enum E = p, q\natom on([(1,2), (2,1)])\nvar x in 0..3, e in E\n"

// marksOf draws at on(1,2), not on(2,1), x = 2 and e = q.
func marksOf(t *testing.T, text string) ([]figure.Mark, error) {
	p, err := ground.Load(t.Context(), "m", drawnNames+text, ground.Options{})
	if err != nil {
		return nil, err
	}
	solution, _ := p.Solution(model.Assignment{1, 0, 2, 1})
	return p.Marks(t.Context(), solution)
}

func TestAVariableStandsForItsValueInADrawing(t *testing.T) {
	for text, want := range map[string]string{
		"text(a, b, e) for a, b in 1..2 where a != b and on(a, b)":       "{1 2} q;",
		"text(0, k, k) for k in 0..9 where k = x + 1":                    "{0 3} 3;",
		"text(e, k, (k, \"of\", x)) for k in 1..x":                       "{1 1} 1 of 2;{1 2} 2 of 2;",
		"text([(5,5), (6,6), (7,8)](x), [\"a\", \"b\"](e))":              "{7 8} b;",
		"text(0, 0, if path(on, 1, x) then \"yes\" else \"no\")":         "{0 0} yes;",
		"text(0, 0, (loop(on), circuit([x, 1]), 1 + tree(on)))":          "{0 0} false true 2;",
		"text(0, 0, 1), dot(1, 1) where not on(x, 3) and not [1](x) = 1": "{0 0} 1;{1 1} ;",
		"dot(0, 0) where 1 / (x - 2) = 0":                                "",
	} {
		marks, err := marksOf(t, "draw "+text)
		got := ""
		for _, m := range marks {
			got += fmt.Sprint(m.From, " ", m.Label.Text, ";")
		}
		if got != want || err != nil {
			t.Errorf("%s: got %q (%v), want %q", text, got, err, want)
		}
	}
}

func TestWithNoSolutionOnlyThePuzzleIsDrawn(t *testing.T) {
	p := load(t, drawnNames+"def v = x\ndraw dot(0, k), dot(v, k) for k in 1..2\ndraw dot(9, 9) where x = 0\ndraw dot(8, k) for k in 0..1 where k = e\n"+
		"draw dot(7, len([k for k in 1..3 where k > x]))", nil)
	marks, err := p.Marks(t.Context(), nil)
	if err != nil || len(marks) != 2 || marks[1].From != (figure.Place{Column: 2}) || marks[1].Solved {
		t.Error(marks, err)
	}
}

func TestSlipsInADrawing(t *testing.T) {
	for text, want := range map[string]string{
		"square(1, 1)":                          "m:4:6: there is no shape square",
		"pink shade(1, 1)":                      "pink is no style of shade",
		"red blue shade(1, 1)":                  "blue contradicts",
		"red shade(1, 1, x)":                    "both the colour red and a key",
		"shade(1, y)":                           "y is not declared",
		"line(1, 2, 3)":                         "expected line(",
		"dot((1, 2), 3)":                        "expected dot(r, c)",
		"dot((1, 2, 3))":                        "expected a row and a column",
		"grid([1, 3], 1..2)":                    "expected a range",
		"bar(1, 0, 1 - x)":                      "a length must be from 0",
		"dot(100000, 0)":                        "a row must be from",
		"text(0, 0, 1 / (x - 2))":               "has no value",
		"text(0, 0, 1..999999999)":              "a label has up to",
		"grid(0..9999, 0..9999) for _ in 1..99": "the picture is too large",
		"dot(0, 0)\nforall k in 0..1 where k = x: false": "must be constant",
	} {
		if _, err := marksOf(t, "draw "+text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestDrawIsStillAName(t *testing.T) {
	p := load(t, "atom draw, shade(1..2)\ndraw\ndraw | shade(1)\ndraw -> shade(2)\ndraw shade(1, 1) where draw", nil)
	if _, _, err := p.Goal(t.Context(), "goal", "draw\ndraw dot(0, 0)"); err != nil || len(p.Rules()) != 3 || !p.Draws() {
		t.Error(p.Rules(), err)
	}
}
