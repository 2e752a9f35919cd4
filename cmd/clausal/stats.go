package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
)

// totals are what --stats prints.
type totals struct {
	engine.Stats
	puzzles int
	start   time.Time
}

func newTotals() *totals { return &totals{start: time.Now()} }

// add counts one puzzle, with its figures if there are any.
func (t *totals) add(stats *engine.Stats) {
	t.puzzles++
	if stats != nil {
		t.Add(*stats)
	}
}

// String sums each stage over all cores, and gives the total by the clock.
func (t *totals) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "puzzles   %9d\nvariables %9d\nclauses   %9d\n", t.puzzles, t.Variables, t.Clauses)
	if len(t.Engines) > 0 {
		fmt.Fprintf(&text, "engine    %9s\n", strings.Join(t.Engines, ", "))
	}
	if t.Work != (engine.Work{}) || slices.Contains(t.Engines, choose.CDCL) {
		fmt.Fprintf(&text, "conflicts %9d\ndecisions %9d\npropagations %6d\n", t.Conflicts, t.Decisions, t.Propagations)
	}
	milliseconds := func(name any, d time.Duration) { fmt.Fprintf(&text, "%-9v %9.3f ms\n", name, d.Seconds()*1000) }
	for stage, spent := range t.Times {
		if spent > 0 {
			milliseconds(engine.Stage(stage), spent)
		}
	}
	milliseconds("total", time.Since(t.start))
	return strings.TrimSuffix(text.String(), "\n")
}
