package fpuzzles

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// answers spells up to two solutions, each as its values with no separator.
func answers(t *testing.T, p *sudoku.Puzzle) (spelled []string) {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	for values, err := range engine.Solutions(t.Context(), sat.Engine{}, engine.Query{Model: m, Limit: 2}) {
		if err != nil {
			t.Fatal(err)
		}
		var text []byte
		for _, value := range values[:len(p.Cells())] {
			text = strconv.AppendInt(text, int64(value), 10)
		}
		spelled = append(spelled, string(text))
	}
	return spelled
}

func TestPublishedLinksAreUniqueAndSurviveExport(t *testing.T) {
	for file, hasAnswers := range map[string]bool{"links/f-puzzles.tsv": true, "links/rare-rules.tsv": false} {
		text, err := os.ReadFile(testenv.Data(t, file))
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
			link, want, _ := strings.Cut(line, "\t")
			p := mustParse(t, link)
			if link, err = Link(p); err != nil {
				t.Fatal(err)
			}
			for _, p := range []*sudoku.Puzzle{p, mustParse(t, link)} {
				if got := answers(t, p); len(got) != 1 || hasAnswers && got[0] != want {
					t.Errorf("%s:%d: got %v", file, i+1, got)
				}
			}
		}
	}
}
