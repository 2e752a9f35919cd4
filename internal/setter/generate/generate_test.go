package generate

import (
	"context"
	"errors"
	"iter"
	"slices"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// drain returns what a run made, and the error that ended it.
func drain(run iter.Seq2[Made, error]) (all []Made, err error) {
	for made, err := range run {
		if err != nil {
			return all, err
		}
		all = append(all, made)
	}
	return all, nil
}

// grids returns the puzzles of a run, after gini has confirmed each of them.
func grids(t *testing.T, o Options) (all []*sudoku.Puzzle) {
	t.Helper()
	o.Timeout = 10 * time.Minute // no test is to depend on the machine's speed
	made, err := drain(Sudoku(t.Context(), o))
	if err != nil || len(made) != max(o.Count, 1) {
		t.Fatalf("made %d puzzles, then: %v", len(made), err)
	}
	for _, m := range made {
		confirm(t, sat.Engine{}, m)
		all = append(all, m.Puzzle.(*sudoku.Puzzle))
	}
	return all
}

func solve(t *testing.T, e engine.Engine, p puzzles.Puzzle) (texts []string) {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	found, err := collect(t.Context(), e, engine.Query{Model: m, Limit: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, values := range found {
		solution, err := p.Solution(values)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, solution.String())
	}
	return texts
}

// confirm requires that an engine finds the stated solution and no other.
func confirm(t *testing.T, e engine.Engine, m Made) {
	t.Helper()
	if got := solve(t, e, m.Puzzle); !slices.Equal(got, []string{m.Solution.String()}) {
		t.Fatalf("%v\nhas the solutions %q, want only %q", m.Puzzle, got, m.Solution)
	}
}

func givenCells(p *sudoku.Puzzle) []sudoku.Cell {
	return slices.DeleteFunc(p.Cells(), func(c sudoku.Cell) bool { return p.Givens[c.Row-1][c.Column-1] == sudoku.Blank })
}

func rating(t *testing.T, p *sudoku.Puzzle) explain.Rating {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	r, err := explain.Rate(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func parse(t *testing.T, text string) *sudoku.Puzzle {
	t.Helper()
	p, err := sudoku.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestBatchHasNoRepeatsAndEndsWithTheSupply(t *testing.T) {
	made, err := drain(Sudoku(t.Context(), Options{Batch: Batch{Count: 300}, Size: 4, Blanks: new(0)}))
	different := map[string]bool{}
	for _, m := range made {
		different[m.Puzzle.String()] = true
	}
	if _, ok := errors.AsType[*ImpossibleError](err); !ok || len(made) != 288 || len(different) != 288 {
		t.Errorf("got %d grids, %d different, then %v; want all 288 and a refusal", len(made), len(different), err)
	}
}

func TestTimeoutKeepsWhatWasMadeAndNamesTheClosest(t *testing.T) {
	p := parse(t, "size: 4")
	try := func(ctx context.Context, number int) outcome {
		if script := []outcome{{Made: Made{Puzzle: p}}, {miss: miss{5, "was far"}}, {miss: miss{1, "was near"}}, {miss: miss{3, "was far"}}}; number < len(script) {
			return script[number]
		}
		<-ctx.Done()
		return outcome{err: ctx.Err()}
	}
	made, err := drain(Batch{Count: 2, Timeout: 300 * time.Millisecond}.run(t.Context(), try))
	want := "gave up on puzzle 2 after 300ms and 3 tries; the closest was near"
	if len(made) != 1 || !errors.Is(err, context.DeadlineExceeded) || err.Error() != want {
		t.Errorf("got %d puzzles and %v, want 1 and %q", len(made), err, want)
	}
}

func TestCancelEndsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range Sudoku(ctx, Options{Batch: Batch{Count: 1 << 30, Jobs: 3}}) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("the run ended with %v", last)
	}
}
