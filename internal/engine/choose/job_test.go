package choose

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/puzzles/queens"
)

func TestGiniHasOneHeadStartForAllTheCountsOfAJob(t *testing.T) {
	board := &queens.Puzzle{N: 6}
	m, _ := board.Model()
	choice, _ := Decide(Request{})
	choice.job.begin.Do(func() {}) // the head start has ended long ago
	var stats engine.Stats
	count, err := engine.Count(t.Context(), choice.For(board), engine.Query{Model: m, Limit: 3, Stats: &stats})
	if count != 3 || err != nil || slices.Contains(stats.Engines, Gini) {
		t.Errorf("%d solutions (%v) by %v; want 3, and not by gini", count, err, stats.Engines)
	}
}
