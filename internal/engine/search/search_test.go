package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// queens states the n-queens puzzle. With hidden, that many rows are helpers.
func queens(n, hidden int) *model.Model {
	m := new(model.Model)
	var rows []model.Var
	for i := range n {
		add := m.NewVar
		if i < hidden {
			add = m.NewHelper
		}
		rows = append(rows, add("row", model.Range(1, n)))
		for j := range i {
			apart := func(a, b int) bool { return a-b != i-j && b-a != i-j }
			m.Require("diagonal", model.Relation{A: rows[i], B: rows[j], Allows: apart})
		}
	}
	m.Require("columns", model.AllDifferent{Vars: rows})
	return m
}

// pigeons puts n+1 pigeons in n holes, in a way that takes n! steps to refute.
func pigeons(n int) *model.Model {
	m := new(model.Model)
	for range n + 1 {
		v := m.NewVar("pigeon", model.Range(1, n))
		for other := range v {
			m.Require("apart", model.AllDifferent{Vars: []model.Var{other, v}})
		}
	}
	return m
}

// sparseGrid returns a grid with so many percent of a known solution given.
func sparseGrid(t testing.TB, size, percent int, rules ...string) *model.Model {
	t.Helper()
	p, err := sudoku.New(size)
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(uint64(size), 0))
	for _, cell := range p.Cells() {
		if row, column := cell.Row-1, cell.Column-1; r.IntN(100) < percent {
			p.Givens[row][column] = (row%p.Box.Rows*p.Box.Columns+row/p.Box.Rows+column)%size + 1
		}
	}
	p.Rules = rules
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func keys(t *testing.T, e Engine, q engine.Query) []string {
	t.Helper()
	found, err := modeltest.Keys(q.Model, engine.Solutions(t.Context(), e, q))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(5000) {
		m := modeltest.Random(seed)
		if seed%3 == 0 {
			m.SplitOn(1, 0)
		}
		want := modeltest.BruteForce(m)
		e, q := Engine{Seed: seed}, engine.Query{Model: m, Workers: int(seed % 4)}
		if got := keys(t, e, q); !slices.Equal(got, want) {
			t.Fatalf("seed %d: solutions %v, want %v\n%v", seed, got, want, m)
		}
		if count, err := e.Count(t.Context(), q); err != nil || count != len(want) {
			t.Fatalf("seed %d: count %d (%v), want %d\n%v", seed, count, err, len(want), m)
		}
	}
}

func TestKnownCountsOnAnyNumberOfCores(t *testing.T) {
	for _, test := range []struct {
		name        string
		model       *model.Model
		limit, want int
	}{
		{"empty 4x4", sparseGrid(t, 4, 0), 0, 288},
		{"10 queens", queens(10, 0), 0, 724},
		{"10 queens, to a limit", queens(10, 0), 500, 500},
		{"8 pigeons", pigeons(7), 0, 0},
	} {
		for _, workers := range []int{1, 2, 7} {
			q := engine.Query{Model: test.model, Limit: test.limit, Workers: workers}
			if count, err := (Engine{}).Count(t.Context(), q); err != nil || count != test.want {
				t.Errorf("%s on %d cores: count %d (%v), want %d", test.name, workers, count, err, test.want)
			}
			found := keys(t, Engine{}, q)
			if listed := len(found); listed != test.want || len(slices.Compact(found)) != listed {
				t.Errorf("%s on %d cores: %d listed, want %d different ones", test.name, workers, listed, test.want)
			}
		}
	}
}

// Restarting at almost every conflict must neither lose a solution nor repeat one.
func TestRestartsAndSharingKeepEachSolutionOnce(t *testing.T) {
	full := queens(9, 0)
	for hidden := range 7 {
		m := queens(9, hidden)
		want, _ := modeltest.Keys(m, engine.Solutions(t.Context(), Engine{}, engine.Query{Model: full}))
		if len(want) != 352 {
			t.Fatalf("9 queens have %d solutions, want 352", len(want))
		}
		want = slices.Compact(want)
		for _, workers := range []int{1, 4} {
			s, err := newSearcher(t.Context(), m, Engine{Seed: uint64(hidden)})
			if err != nil {
				t.Fatal(err)
			}
			s.conflictsLeft = 1
			found := make(chan string, 2*len(want))
			err = runTeam(t.Context(), s, workers, func(s *searcher) bool {
				found <- modeltest.Key(m, s.solution())
				s.conflictsLeft = 0
				return len(found) <= len(want)
			})
			close(found)
			var got []string
			for key := range found {
				got = append(got, key)
			}
			if slices.Sort(got); err != nil || !slices.Equal(got, want) {
				t.Errorf("%d helpers, %d cores: %d solutions (%v), want %d", hidden, workers, len(got), err, len(want))
			}
		}
	}
}

// The budget is far too small for backtracking alone.
func TestFillsEmptyAndSparseGrids(t *testing.T) {
	for _, m := range []*model.Model{
		sparseGrid(t, 64, 0), sparseGrid(t, 49, 30), sparseGrid(t, 36, 0, "diagonal"), sparseGrid(t, 37, 10),
	} {
		if found := keys(t, Engine{MaxConflicts: 300}, engine.Query{Model: m, Limit: 2}); len(slices.Compact(found)) != 2 {
			t.Errorf("%d cells: %d different solutions, want 2", m.NumVars(), len(found))
		}
	}
}

func TestTheSeedDecidesTheSolution(t *testing.T) {
	for _, size := range []int{9, 25} {
		q := engine.Query{Model: sparseGrid(t, size, 0), Limit: 1}
		first, other, again := keys(t, Engine{Seed: 1}, q), keys(t, Engine{Seed: 2}, q), keys(t, Engine{Seed: 1}, q)
		if !slices.Equal(first, again) || slices.Equal(first, other) {
			t.Errorf("seed 1 gives %v, then %v; seed 2 gives %v", first, again, other)
		}
	}
}

func TestGivesUp(t *testing.T) {
	q := engine.Query{Model: pigeons(20), Workers: 2}
	if _, err := engine.Solve(t.Context(), Engine{MaxConflicts: 500}, q); !errors.Is(err, ErrGaveUp) {
		t.Errorf("error %v, want %v", err, ErrGaveUp)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	endless := sparseGrid(t, 9, 0)
	for _, workers := range []int{1, 3} {
		ctx, cancel := context.WithCancel(t.Context())
		var last error
		found := 0
		for _, last = range (Engine{}).Enumerate(ctx, engine.Query{Model: endless, Workers: workers}) {
			if found++; found == 1000 {
				cancel()
			}
		}
		cancel()
		if !errors.Is(last, context.Canceled) {
			t.Errorf("%d cores: the list ends with %v, want %v", workers, last, context.Canceled)
		}
		if _, err := (Engine{}).Count(ctx, engine.Query{Model: pigeons(20), Workers: workers}); !errors.Is(err, context.Canceled) {
			t.Errorf("%d cores: the count ends with %v, want %v", workers, err, context.Canceled)
		}
	}
}
