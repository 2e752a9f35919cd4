package endtoend

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// slowForGini has the titles of the puzzles that take gini many seconds. The native
// engine proves those.
var slowForGini = map[string]bool{"Hard renban 2": true, "Sandwich snipe 18": true}

func TestPublishedVariantsMatchTheirAnswers(t *testing.T) {
	for _, set := range []string{"even-odd", "jigsaw", "killer", "killer-hard", "mixed", "samurai"} {
		t.Run(set, func(t *testing.T) {
			read := func(extension string) string {
				text, err := os.ReadFile(testenv.Data(t, "variants/"+set+extension))
				if err != nil {
					t.Fatal(err)
				}
				return strings.TrimSpace(string(text))
			}
			answers := strings.Split(read(".answers"), "\n")
			for p, err := range clausal.Read(set, strings.NewReader(read(".puzzle"))) {
				if err != nil {
					t.Fatal(err)
				}
				grid, want := p.(*sudoku.Puzzle), strings.ReplaceAll(answers[0], " ", "")
				answers = answers[1:]
				if got := verdictOn(t, grid); got != want {
					t.Errorf("%s: got %s, want %s", grid.Title, got, want)
				}
			}
			if len(answers) > 0 {
				t.Errorf("%d answers have no puzzle", len(answers))
			}
		})
	}
}

func verdictOn(t *testing.T, p *sudoku.Puzzle) string {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	verdict := "none"
	options := clausal.Options{Limit: 2, Engine: "gini"}
	if slowForGini[p.Title] {
		options.Engine = "native"
	}
	for values, err := range clausal.Solutions(t.Context(), m, options) {
		if err != nil {
			t.Fatal(err)
		}
		if verdict != "none" {
			return "several\t-"
		}
		verdict = "unique\t" + strings.ReplaceAll(strings.Trim(fmt.Sprint(values[:len(p.Cells())]), "[]"), " ", "")
	}
	return verdict
}
