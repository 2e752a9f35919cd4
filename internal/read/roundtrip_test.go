package read_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func written(t *testing.T, name string, results ...write.Result) string {
	t.Helper()
	var text strings.Builder
	w, err := write.NewWriter(&text, name)
	for _, r := range results {
		err = errors.Join(err, w.Write(r))
	}
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatalf("--format %s: %v", name, err)
	}
	return text.String()
}

func unsolved(t *testing.T, items []read.Item) (results []write.Result) {
	t.Helper()
	for i, item := range items {
		if item.Err != nil {
			t.Fatal(item.Err)
		}
		results = append(results, write.Result{Number: i + 1, Status: write.Unsolved, Puzzle: item.Puzzle})
	}
	return results
}

// readsBack checks that the puzzles come back whole, with their rules.
func readsBack(t *testing.T, name string, results []write.Result) {
	t.Helper()
	text := written(t, name, results...)
	same := func(item read.Item, r write.Result) bool {
		return item.Err == nil && item.Puzzle.String() == r.Puzzle.String()
	}
	if items := readAll(text, read.Options{}); !slices.EqualFunc(items, results, same) {
		t.Fatalf("--format %s:\n%.1500s\nreads back as %.200q", name, text, summary(items))
	}
}

func randomPuzzle(random *rand.Rand, samurai bool) *sudoku.Puzzle {
	sizes := []int{4, 4, 5, 6, 7, 8, 9, 9, 9, 10, 12, 16, 16, 18, 21, 25, 27, 36}
	p, _ := sudoku.New(sizes[random.IntN(len(sizes))])
	if samurai && random.IntN(8) == 0 {
		p = sudoku.NewSamurai()
	}
	density := []float64{0, 0.02, 0.3, 0.3, 1}[random.IntN(5)]
	for _, cell := range p.Cells() {
		if random.Float64() < density {
			p.Givens[cell.Row-1][cell.Column-1] = 1 + random.IntN(p.Size)
		}
	}
	return p
}

func TestGridsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range write.Names {
		link := strings.Contains(name, "fpuzzles") || name == "sudokupad"
		for range 25 {
			var puzzles, answers []write.Result
			var want []string
			for range 1 + random.IntN(4) {
				p := randomPuzzle(random, !link)
				if link && p.Size > 16 {
					p, _ = sudoku.New(9)
				}
				solution := &sudoku.Solution{Puzzle: p, Grid: p.Givens}
				puzzles = append(puzzles, write.Result{Status: write.Unsolved, Puzzle: p})
				if !link && random.IntN(3) == 0 {
					puzzles[len(puzzles)-1].Solution = solution
				}
				answers = append(answers, write.Result{Status: write.Solved, Puzzle: p, Solution: solution}, write.Result{Status: write.Unsatisfiable, Puzzle: p})
				want = append(want, show(p.Givens), show(p.Grid(nil)))
			}
			readsBack(t, name, puzzles)
			expect(t, name, written(t, name, answers...), read.Options{}, want...)
		}
	}
}

func TestEquationsReadBack(t *testing.T) {
	results := unsolved(t, readAll("-A + B = C\nab*c=de; a<b; base 8; digits 1,3-7\nÉTÉ + ÉTÉ = MER; leading zeros\nA = B\nqueens 6", read.Options{}))
	for _, name := range []string{"grid", "line", "json", "puzzle", "csv", "stacked"} {
		readsBack(t, name, results)
	}
}

func TestFixedOutput(t *testing.T) {
	p, _ := sudoku.FromGrid([][]int{{1, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 1}})
	results := []write.Result{
		{Number: 1, Status: write.Solved, Puzzle: p, Solution: &sudoku.Solution{Puzzle: p, Grid: [][]int{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}}},
		{Number: 2, Status: write.Failed, Err: errors.New(`a "<b>"`)},
		{Number: 3, Status: write.Unknown, Puzzle: p},
		{Number: 4, Status: write.Unsatisfiable, Puzzle: p},
	}
	for name, want := range map[string]string{
		"grid": "1 2  3 4\n3 4  1 2\n\n2 1  4 3\n4 3  2 1\n\n\nerror\nunknown\n\n\n0 0  0 0\n0 0  0 0\n\n0 0  0 0\n0 0  0 0\n",
		"line": "1234341221434321\nerror\nunknown\n0000000000000000\n",
		"csv":  "1,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1\n\nerror\nunknown\n\n0,0,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n",
		"json": `{"puzzle":1,"status":"solved","grid":[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]}
{"puzzle":2,"status":"error","error":"a \"<b>\""}
{"puzzle":3,"status":"unknown"}
{"puzzle":4,"status":"unsatisfiable","grid":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}
`,
	} {
		if got := written(t, name, results...); got != want {
			t.Errorf("--format %s:\n%s\nwant\n%s", name, got, want)
		}
	}
	for _, name := range write.Names {
		items := readAll(written(t, name, results...), read.Options{})
		if len(items) != 4 || items[0].Err != nil || items[1].Err == nil || items[2].Err == nil || items[3].Err != nil {
			t.Errorf("--format %s does not keep places when read back: %q", name, summary(items))
		}
	}
}

func TestLosingARuleIsRefused(t *testing.T) {
	for _, rule := range []string{"rules: diagonal", "cage: 3 r1c1 r1c2", "box: none", "regions:\nAAAB\nABBB\nCCCD\nCDDD"} {
		results := unsolved(t, readAll("size: 4\n"+rule, read.Options{}))
		readsBack(t, "puzzle", results)
		readsBack(t, "fpuzzles", results)
		solved := &sudoku.Solution{Puzzle: results[0].Puzzle.(*sudoku.Puzzle), Grid: sample(4, func(int, int) bool { return true })}
		want := show(solved.Grid)
		if strings.HasPrefix(rule, "regions") {
			want = "in:2:1: " + gridtext.DrawnRegions
		}
		expect(t, rule, solved.String(), read.Options{}, want)
		for _, name := range []string{"grid", "line", "json", "csv"} {
			var text strings.Builder
			w, _ := write.NewWriter(&text, name)
			if _, refused := errors.AsType[*write.Refusal](w.Write(results[0])); !refused || text.Len() > 0 {
				t.Errorf("--format %s wrote %q for %q", name, text.String(), rule)
			}
		}
	}
}
