package generate

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/explain"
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
		confirm(t, engine.SAT{}, m)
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

func TestGivensHaveTheSymmetry(t *testing.T) {
	images := map[Symmetry]func(r, c, last int) (int, int){
		"":        func(r, c, last int) (int, int) { return last - r, last - c },
		Rotate180: func(r, c, last int) (int, int) { return last - r, last - c },
		Rotate90:  func(r, c, last int) (int, int) { return last - c, r },
		Mirror:    func(r, c, last int) (int, int) { return r, last - c },
		Flip:      func(r, c, last int) (int, int) { return last - r, c },
		Diagonal:  func(r, c, _ int) (int, int) { return c, r },
	}
	for symmetry, image := range images {
		for _, o := range []Options{{Size: 4}, {Size: 6}, {Size: 7}, {Size: 9}, {Rules: []string{Samurai}}} {
			o.Symmetry = symmetry
			p := grids(t, o)[0]
			for _, cell := range givenCells(p) {
				if r, c := image(cell.Row-1, cell.Column-1, len(p.Givens)-1); p.Givens[r][c] <= sudoku.Blank {
					t.Fatalf("%q: %v is given, but its image is not\n%v", symmetry, cell, p)
				}
			}
		}
	}
}

func TestEverySizeAndRule(t *testing.T) {
	for _, size := range []int{5, 8, 10, 12, 16} {
		if p := grids(t, Options{Size: size})[0]; p.Size != size || len(givenCells(p)) > size*size/2 {
			t.Errorf("size %d gave\n%v", size, p)
		}
	}
	for _, rule := range sudoku.RuleNames() {
		if p := grids(t, Options{Size: 6, Rules: []string{rule}})[0]; !slices.Equal(p.Rules, []string{rule}) {
			t.Errorf("%s gave\n%v", rule, p)
		}
	}
}

func TestNumberOfGivens(t *testing.T) {
	for _, symmetry := range Symmetries {
		for _, n := range []int{24, 29, 32, 45, 80, 81} {
			if p := grids(t, Options{Symmetry: symmetry, Clues: &n})[0]; len(givenCells(p)) != n {
				t.Errorf("%s, %d clues: got %d", symmetry, n, len(givenCells(p)))
			}
		}
	}
	for _, o := range []Options{{Clues: new(21), Symmetry: NoSymmetry}, {Blanks: new(15), Size: 6, Symmetry: Diagonal}, {Clues: new(21), Rules: []string{Killer}}} {
		if p := grids(t, o)[0]; len(givenCells(p)) != 21 {
			t.Errorf("want 21 givens in\n%v", p)
		}
	}
}

func TestNoGivenOfAMinimalPuzzleCanGo(t *testing.T) {
	for _, o := range []Options{{}, {Symmetry: NoSymmetry}, {Size: 6, Rules: []string{Jigsaw}}, {Symmetry: NoSymmetry, Clues: new(25)}} {
		o.Minimal = true
		p := grids(t, o)[0]
		for _, c := range givenCells(p) {
			given := &p.Givens[c.Row-1][c.Column-1]
			value := *given
			if *given = sudoku.Blank; len(solve(t, engine.SAT{}, p)) != 2 {
				t.Errorf("%v can go from\n%v", c, p)
			}
			*given = value
		}
	}
}

func TestLevelIsThatOfRate(t *testing.T) {
	all := []Options{
		{Size: 12, Difficulty: explain.Medium},
		{Rules: []string{Killer}, Difficulty: explain.Easy},
		{Rules: []string{Samurai}, Difficulty: explain.Hard},
		{Clues: new(30), Difficulty: explain.Medium},
	}
	for _, level := range explain.Levels {
		all = append(all, Options{Batch: Batch{Count: 3}, Difficulty: level})
	}
	for _, o := range all {
		for _, p := range grids(t, o) {
			if r := rating(t, p); r.Level != o.Difficulty {
				t.Errorf("asked for %s, got %+v for\n%v", o.Difficulty, r, p)
			}
		}
	}
}

func TestRequiredTechniqueIsTheHardest(t *testing.T) {
	for asked, name := range map[string]string{"X Wing": "x-wing", "naked-pair": "naked-pair", "xy-wing": "xy-wing"} {
		if r := rating(t, grids(t, Options{Requires: asked})[0]); r.Hardest != name {
			t.Errorf("%s: got %+v", asked, r)
		}
	}
	r := rating(t, grids(t, Options{Requires: "pointing", Difficulty: explain.Expert})[0])
	if r.Level != explain.Expert || !slices.Contains(r.Techniques, "pointing") {
		t.Errorf("an expert puzzle with pointing: got %+v", r)
	}
}

func TestSeedAloneDecides(t *testing.T) {
	text := func(o Options) string { return fmt.Sprint(grids(t, o)) }
	for _, o := range []Options{{}, {Difficulty: explain.Hard}, {Size: 6, Rules: []string{Killer, Jigsaw}}, {Size: 6, Clues: new(10)}} {
		o.Batch = Batch{Count: 4, Seed: 7, Jobs: 1}
		want := text(o)
		if o.Jobs = 5; text(o) != want {
			t.Errorf("%+v: five workers made other puzzles than one", o)
		}
		if o.Seed++; text(o) == want {
			t.Errorf("%+v: another seed made the same puzzles", o)
		}
	}
	if text(Options{Engine: engine.SAT{}}) != text(Options{}) {
		t.Error("gini made another puzzle than the kernel")
	}
}

func TestValuesAreEvenlySpread(t *testing.T) {
	const seeds = 1800
	var tally [81][9]float64
	for seed := range uint64(seeds) {
		made, err := drain(Sudoku(t.Context(), Options{Batch: Batch{Seed: seed}, Clues: new(81)}))
		if err != nil {
			t.Fatal(err)
		}
		for cell, value := range slices.Concat(made[0].Solution.(*sudoku.Solution).Grid...) {
			tally[cell][value-1]++
		}
	}
	for cell, counts := range tally {
		chiSquared := 0.0
		for _, count := range counts {
			chiSquared += (count - seeds/9) * (count - seeds/9) / (seeds / 9)
		}
		if chiSquared > 43 { // one in a million, with 8 degrees of freedom
			t.Errorf("cell %d holds the values this often: %v", cell, counts)
		}
	}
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

func TestImpossibleIsRefusedWithTheReason(t *testing.T) {
	for reason, o := range map[string]Options{
		"at least 17":            {Clues: new(16)},
		"at least 8":             {Size: 6, Blanks: new(30)},
		"trade places":           {Size: 16, Clues: new(14)},
		"only 81 cells":          {Clues: new(82)},
		"try 29 or 32":           {Clues: new(30), Symmetry: Rotate90},
		"try 6 or 8":             {Size: 4, Clues: new(7)},
		"never minimal":          {Minimal: true, Blanks: new(4)},
		"no 4x4 Sudoku is hard":  {Size: 4, Difficulty: explain.Hard},
		"in need of x-wing":      {Size: 4, Requires: "x-wing"},
		"at least hard":          {Requires: "x-wing", Difficulty: explain.Easy},
		"with 3 blanks":          {Blanks: new(3), Difficulty: explain.Medium},
		"needs cages":            {Requires: "innies-and-outies"},
		"no grid meets the rule": {Size: 4, Rules: []string{"anti-king"}},
		"clues that clash":       {Template: parse(t, "size: 4\ncage: 2 r1c1 r1c2")},
	} {
		made, err := drain(Sudoku(t.Context(), o))
		if _, ok := errors.AsType[*ImpossibleError](err); !ok || made != nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want a refusal with %q", err, reason)
		}
	}
}

// The refusal of a harder 4x4 rests on this. Singles that solve a puzzle also
// solve it with more givens, so the minimal puzzles stand for all.
func TestSinglesSolveEvery4x4(t *testing.T) {
	for _, p := range grids(t, Options{Batch: Batch{Count: 300}, Size: 4, Symmetry: NoSymmetry}) {
		if r, n := rating(t, p), len(givenCells(p)); r.Level != explain.Easy || n < 4 || n > 6 {
			t.Fatalf("%+v, with %d givens:\n%v", r, n, p)
		}
	}
}

func TestMalformedOptions(t *testing.T) {
	for cause, o := range map[string]Options{
		"4 to 25":           {Size: 26},
		"unknown rule":      {Rules: []string{"kiler"}},
		"unknown symmetry":  {Symmetry: "spiral"},
		"unknown level":     {Difficulty: "fiendish"},
		"unknown technique": {Requires: "luck"},
		"not both":          {Clues: new(30), Blanks: new(51)},
		"cannot be -1":      {Blanks: new(-1)},
		"9x9 grids":         {Size: 6, Rules: []string{Samurai}},
		"single grid":       {Rules: []string{Samurai, Jigsaw}},
		"its own size":      {Size: 6, Template: parse(t, "size: 4")},
	} {
		_, err := drain(Sudoku(t.Context(), o))
		if _, refused := errors.AsType[*ImpossibleError](err); err == nil || refused || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a usage error with %q", err, cause)
		}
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
