package examples_test

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/internal/figure"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/write/render"
)

// drawn returns the marks that depend on the solution.
func drawn(t *testing.T, call string) (marks []figure.Mark) {
	p, _ := load(t, call)
	illustrator, _ := kind.Can[render.Illustrator](p)
	for _, m := range must(illustrator.Marks(t.Context(), must(clausal.Solve(t.Context(), p, clausal.Options{})))) {
		if m.Solved {
			marks = append(marks, m)
		}
	}
	return marks
}

// Each puzzle was made from its answer: the cells within the loop, or those of the sea.
func TestPencilPuzzlesShowTheAnswersThatTheyWereMadeFrom(t *testing.T) {
	for call, want := range map[string]string{
		"slitherlink": "###.### .##..## ..#..## ####### .#.#..# ...##.# ####..#",
		"masyu":       ".###### ####.## ...#... ####### ######. ###..#. .##..##",
		"nurikabe":    "######## #...#..# #.###### ###..#.# #.#.##.# ..###.## .#...#.# ########",
	} {
		side := strings.Index(want, " ")
		cells := []byte(strings.ReplaceAll(want, "#", "."))
		for _, m := range drawn(t, call) {
			r, c := m.From.Row, m.From.Column
			if m.Shape == figure.Line { // its cells count from 1
				r, c = r-1, c-1
			}
			if m.Shape == figure.Shade {
				cells[r*(side+1)+c] = '#'
			} else if m.From.Column == m.To.Column { // all that lies to the right changes sides
				for ; c < side; c++ {
					cells[r*(side+1)+c] ^= '#' ^ '.'
				}
			}
		}
		if string(cells) != want {
			t.Errorf("%s shows %s, want %s", call, cells, want)
		}
	}
}

func TestHashiShowsTheBridgesThatItWasMadeFrom(t *testing.T) {
	want := strings.Fields(`00-03 00-40 03-05 05-07 07=27 12-14 12-32 14=16 14-44 16-36 18=48 40=44 40-70 44-48 44=84 48-68
		51-53 51=81 53=73 65=68 81-84 84-86 86-88`)
	bridges := map[string]bool{}
	for _, m := range drawn(t, "hashi") {
		bridges[fmt.Sprintf("%d%d%s%d%d", m.From.Row, m.From.Column, map[bool]string{false: "-", true: "="}[m.Double], m.To.Row, m.To.Column)] = true
	}
	for _, bridge := range want {
		if !bridges[bridge] || len(bridges) != len(want) {
			t.Fatalf("the bridges are %v, want %v", bridges, want)
		}
	}
}

func TestTheLibraryDrawsEachGuestOnce(t *testing.T) {
	p, _ := load(t, "seating")
	var bare, solved strings.Builder
	err := cmp.Or(clausal.WriteSVG(t.Context(), &bare, p, nil), clausal.WriteSVG(t.Context(), &solved, p, must(clausal.Solve(t.Context(), p, clausal.Options{}))))
	if err != nil || strings.Count(solved.String(), ">Aunt Vera<") != 1 || strings.Contains(bare.String(), "Vera") || !strings.Contains(bare.String(), ">By the band<") {
		t.Error(err, bare.String(), solved.String())
	}
	if p, _ = load(t, "zebra"); !errors.Is(clausal.WriteSVG(t.Context(), &bare, p, nil), errors.ErrUnsupported) {
		t.Error("a model with no draw has a picture")
	}
}

func TestNineGolfersEachMeetEveryOtherOnce(t *testing.T) {
	meetings := map[[2]string]int{}
	for _, m := range drawn(t, "golfers groups=3 size=3 weeks=4") {
		group := strings.Fields(m.Label.Text)
		for i, p := range group {
			for _, q := range group[:i] {
				meetings[[2]string{p, q}]++
			}
		}
	}
	for pair, count := range meetings {
		if count != 1 {
			t.Errorf("%v meet %d times", pair, count)
		}
	}
	if len(meetings) != 9*8/2 {
		t.Errorf("%d pairs meet", len(meetings))
	}
}
