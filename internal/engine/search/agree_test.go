package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
	"github.com/clausal-sat/clausal/solver"
)

// agreedCount returns the number of solutions, up to limit. The search, the named SAT
// solver and for a classic 9x9 the kernel must all find that many, and unless the limit
// cuts them short, the same ones.
func agreedCount(t *testing.T, p puzzles.Puzzle, limit int, satSolver string) int {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	q := engine.Query{Model: m, Limit: limit}
	ask := func(e engine.Engine) []string {
		keys, err := modeltest.Keys(m, engine.Solutions(t.Context(), e, q))
		if err != nil {
			t.Fatalf("%T: %v\n%v", e, err, p)
		}
		return slices.Compact(keys)
	}
	var bySAT sat.Engine // gini, unless it is given a solver
	if satSolver != "gini" {
		if bySAT.Solver, err = solver.Named(satSolver); err != nil {
			t.Fatal(err)
		}
	}
	want, others := ask(search.Engine{}), map[string][]string{satSolver: ask(bySAT)}
	if grid, ok := p.(*sudoku.Puzzle); ok && grid.Size == 9 && grid.Classic() {
		others["the kernel"] = kernelKeys(t, grid, limit)
	}
	for name, got := range others {
		if len(got) != len(want) || len(got) != limit && !slices.Equal(got, want) {
			t.Fatalf("%s finds %d solutions and the search %d, or other ones\n%v", name, len(got), len(want), p)
		}
	}
	return len(want)
}

// kernelKeys lists solutions with the Go kernel, and counts them again in a batch,
// which is the assembly where the CPU allows.
func kernelKeys(t *testing.T, p *sudoku.Puzzle, limit int) (keys []string) {
	t.Helper()
	var grid kernel.Grid
	for i, given := range slices.Concat(p.Givens...) {
		grid[i] = byte(given)
	}
	for solution, err := range new(kernel.Solver).Solutions(t.Context(), &grid) {
		if err != nil {
			t.Fatal(err)
		}
		if keys = append(keys, fmt.Sprint(solution)); len(keys) == limit {
			break
		}
	}
	var results [1]kernel.Result
	if err := batch.Count(t.Context(), []kernel.Grid{grid}, limit, results[:]); err != nil {
		t.Fatal(err)
	}
	if r := results[0]; r.Count != len(keys) || r.Count == 1 && fmt.Sprint(r.Solution) != keys[0] {
		t.Fatalf("the kernel's batch finds %+v, and its solver %d solutions\n%v", r, len(keys), p)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

var batch kernel.Batch

// randomGrid keeps some cells of a random full grid, and may put a wrong value in one.
func randomGrid(t *testing.T, r *rand.Rand, size int) *sudoku.Puzzle {
	t.Helper()
	p, err := sudoku.New(size)
	if err != nil {
		t.Fatal(err)
	}
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	var values model.Assignment
	if values, err = engine.Solve(t.Context(), search.Engine{Seed: r.Uint64()}, engine.Query{Model: m}); err != nil {
		t.Fatal(err)
	}
	cells := r.Perm(len(values))
	blanks := cells[:len(values)*(45+r.IntN(22))/100]
	for _, i := range blanks {
		values[i] = sudoku.Blank
	}
	if r.IntN(3) == 0 {
		values[blanks[0]] = 1 + r.IntN(size)
	}
	p.Givens = p.Grid(values)
	return p
}

func TestEnginesAgreeOnRandomGrids(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for size, grids := range []int{6: 150, 9: 700, 12: 30} {
		var noneOneMany [3]int
		for range grids {
			noneOneMany[min(2, agreedCount(t, randomGrid(t, r, size), 40, "gini"))]++
		}
		if grids > 0 && slices.Contains(noneOneMany[:], 0) {
			t.Errorf("size %d: %v grids have no, one and many solutions; want some of each", size, noneOneMany)
		}
	}
}
