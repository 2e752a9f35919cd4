package queens_test

import (
	"fmt"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/puzzles/queens"
)

func TestKnownCounts(t *testing.T) {
	for i, want := range []int{1, 0, 0, 2, 10, 4, 40, 92, 352} {
		p, err := queens.Parse(fmt.Sprint("Queens ", i+1))
		if err != nil {
			t.Fatal(err)
		}
		m, err := p.Model()
		if err != nil {
			t.Fatal(err)
		}
		for _, engine := range []string{"gini", "native"} {
			if got, err := clausal.Count(t.Context(), m, clausal.Options{Engine: engine}); got != want || err != nil {
				t.Errorf("%v, %s: %d solutions, %v; want %d", p, engine, got, err, want)
			}
		}
	}
}

func TestBadSizes(t *testing.T) {
	for _, text := range []string{"queens", "queens 0", "queens 65", "queens 8 8", "kings 8"} {
		if _, err := queens.Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
