package choose

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/classic"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/queens"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
	"github.com/clausal-sat/clausal/solver"
)

func TestWhoAnswers(t *testing.T) {
	extended := encode.Options{Encoding: encode.Extended}
	board := &queens.Puzzle{N: 6}
	grid, _ := sudoku.New(9)
	for _, test := range []struct {
		request Request
		puzzle  puzzles.Puzzle
		number  int
		want    string
	}{
		{Request{Name: Gini}, grid, giniGrids + 1, Gini},
		{Request{Name: Gini, Encode: extended}, board, 1, Gini},
		{Request{Name: CDCL}, board, 1, CDCL},
		{Request{Name: Native}, board, 1, Native},
		{Request{Name: Native}, grid, 1, classic.Name},
		{Request{Name: Native, Certify: true}, board, 1, Native},
		{Request{Solver: solver.Gini{}}, board, 1, "the caller's solver"},
		{Request{}, grid, giniGrids, Gini},
		{Request{}, grid, giniGrids + 1, classic.Name},
	} {
		choice, err := Decide(test.request)
		if err != nil {
			t.Fatal(err)
		}
		m, _ := test.puzzle.Model()
		var stats engine.Stats
		values, err := engine.Solve(t.Context(), choice.For(test.puzzle, test.number), engine.Query{Model: m, Stats: &stats})
		if values == nil || !slices.Equal(stats.Engines, []string{test.want}) {
			t.Errorf("%+v, puzzle %d: %v (%v) by %v; want a solution by %s", test.request, test.number, values, err, stats.Engines, test.want)
		}
	}
	for _, request := range []Request{{Name: "nosuch"}, {Name: Native, Encode: extended}} {
		if _, err := Decide(request); err == nil {
			t.Errorf("%+v is not refused", request)
		}
	}
}

func TestEveryChoiceAgreesWithBruteForce(t *testing.T) {
	for _, request := range []Request{{}, {Name: CDCL}, {Certify: true}, {Name: Native, Certify: true}} {
		choice, _ := Decide(request)
		for seed := range uint64(40) {
			m := modeltest.Random(seed)
			want := modeltest.BruteForce(m)
			if got, err := modeltest.Keys(m, engine.Solutions(t.Context(), choice.Engine, engine.Query{Model: m})); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%+v, seed %d: solutions %v (%v), want %v\n%v", request, seed, got, err, want, m)
			}
		}
	}
}

// The rows with a clock are read from the table, since a busy machine would sway a run.
func TestWhoHasTheHeadStart(t *testing.T) {
	m, _ := (&queens.Puzzle{N: 6}).Model()
	gini, cdcl := viaFormula{name: Gini, solver: solver.Gini{}}, viaFormula{name: CDCL, solver: ownSolver{}}
	usual := engine.Takeover{First: gini, HeadStart: giniHeadStart, Then: engine.Race{First: cdcl, Rival: search.Engine{}}}
	for _, test := range []struct {
		number, limit int
		counting      bool
		want          engine.Engine
	}{
		{1, 2, true, usual},
		{giniGrids + 1, 2, false, usual},
		{2, 0, true, usual},
		{2, 2, true, engine.Race{First: search.Engine{}, HeadStart: countHeadStart, Rival: cdcl}},
	} {
		if got := (situation{name: Auto, number: test.number}).table(engine.Query{Model: m, Limit: test.limit}, test.counting); got != test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}
