package check

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func grid(line string) *sudoku.Puzzle {
	p := must(sudoku.New(9))
	for i, c := range line {
		p.Givens[i/9][i%9] = max(0, int(c-'0'))
	}
	return p
}

// A bare is a model that passes for a puzzle.
type bare struct {
	puzzles.Puzzle
	m *model.Model
}

func (bare) Kind() string { return "bare" }

func (b bare) Model() (*model.Model, error) { return b.m, nil }

// verify holds every claim of a report against an oracle's count of solutions.
func verify(t *testing.T, r *Report, count func(*model.Model) int) {
	t.Helper()
	m := r.Model
	verdict := func(m *model.Model) Verdict { return []Verdict{None, Unique, Several}[min(count(m), 2)] }
	require := func(ok bool, claim string) {
		t.Helper()
		if !ok {
			t.Fatalf("%s is wrong in %+v", claim, r)
		}
	}
	require(r.Verdict == verdict(m), "the verdict")
	switch r.Verdict {
	case None:
		require(verdict(only(m, r.Conflict)) == None, "the conflict")
		for _, clue := range conflict.All(m) {
			require(!slices.Contains(r.Conflict, clue) || verdict(only(m, r.Conflict).Without(clue)) != None, "minimality")
			i := slices.IndexFunc(r.Suspects, func(s Suspect) bool { return s.Clue == clue })
			removed := verdict(m.Without(clue))
			require(i < 0 && removed == None || i >= 0 && r.Suspects[i].Removed == removed, "a suspect")
			require(i < 1 || r.Suspects[i-1].Unique() || !r.Suspects[i].Unique(), "the order of suspects")
		}
	case Several:
		var givens []model.In
		for v := range model.Var(m.NumVars()) {
			first := model.Of(r.Solutions[0][v])
			same := !m.IsHelper(v) && verdict(m.Assuming(model.In{Var: v, Values: m.Domains()[v].Minus(first)})) == None
			require(same == slices.Contains(r.Common, v), "what is common")
			if slices.Contains(r.Additions, v) {
				givens = append(givens, model.In{Var: v, Values: first})
			}
		}
		require(verdict(m.Assuming(givens...)) == Unique, "the additions")
	case Unique:
		for _, clue := range conflict.All(m) {
			require(slices.Contains(r.Redundant, clue) == (verdict(m.Without(clue)) == Unique), "redundancy")
		}
	}
}

func nativeCount(t *testing.T) func(*model.Model) int {
	return func(m *model.Model) int {
		return must(engine.Count(t.Context(), search.Engine{}, engine.Query{Model: m, Limit: 2}))
	}
}

func TestRandomModels(t *testing.T) {
	for seed := range uint64(1500) {
		r := must(Run(t.Context(), bare{m: modeltest.Random(seed)}, Options{Redundant: true}))
		verify(t, r, func(m *model.Model) int { return len(modeltest.BruteForce(m)) })
	}
}

const proper = "......5.8.8.6...2....1.43..7.6.....1..5.4..8....7....9........2.94.6.8....1.5..9."

func TestMistypedGivens(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		p := grid(proper)
		cell := p.Cells()[random.IntN(81)]
		was := p.Givens[cell.Row-1][cell.Column-1]
		p.Givens[cell.Row-1][cell.Column-1] = random.IntN(10)
		r := must(Run(t.Context(), p, Options{Redundant: true, Workers: 2, Stats: new(engine.Stats)}))
		verify(t, r, nativeCount(t))
		meant := Correction{cell.String() + "=" + strconv.Itoa(was), Unique}
		restores := func(s Suspect) bool { return slices.Contains(s.Corrections, meant) }
		if r.Verdict == None && was != sudoku.Blank && !slices.ContainsFunc(r.Suspects, restores) {
			t.Errorf("%v is not among the corrections %v", meant, r.Suspects)
		}
	}
}

func TestMistypedCage(t *testing.T) {
	p := must(sudoku.New(4))
	p.Givens = [][]int{{0, 0, 3, 4}, {3, 0, 0, 2}, {2, 0, 4, 0}, {0, 0, 0, 0}}
	p.Clues = []sudoku.Clue{{Key: "cage", Number: 4, Cells: []sudoku.Cell{{Row: 1, Column: 1}, {Row: 1, Column: 2}}}}
	r := must(Run(t.Context(), p, Options{}))
	verify(t, r, nativeCount(t))
	if text := must(r.Text(false)); !strings.Contains(text, "as cage 3 r1c1 r1c2") || !strings.Contains(text, "[.][.]") {
		t.Errorf("got\n%s", text)
	}
}

func TestPlainClashIsPreferred(t *testing.T) {
	r := must(Run(t.Context(), grid("5"+proper[1:]), Options{}))
	if names := lists.Map(r.Conflict, func(c model.Clue) string { return r.Model.Clues()[c] }); !slices.Equal(names, []string{"r1c1=5", "r1c7=5"}) {
		t.Errorf("got %v", names)
	}
}

func TestEmptyGrid(t *testing.T) {
	verify(t, must(Run(t.Context(), grid(""), Options{})), nativeCount(t))
}

// stopAfterOne is an engine that answers one question and is then out of time.
type stopAfterOne struct{ asked *bool }

func (e stopAfterOne) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	if *e.asked {
		return func(yield func(model.Assignment, error) bool) { yield(nil, context.DeadlineExceeded) }
	}
	*e.asked = true
	return search.Engine{}.Enumerate(ctx, q)
}

func TestVerdictOutlastsATimeout(t *testing.T) {
	r, err := Run(t.Context(), grid("5"+proper[1:]), Options{Engine: stopAfterOne{new(bool)}})
	if !errors.Is(err, context.DeadlineExceeded) || r.Verdict != None || r.Conflict != nil {
		t.Errorf("got %+v and %v", r, err)
	}
}

func TestAMarkThatTheRulesCallForIsNotRedundant(t *testing.T) {
	// The grid is full, so only the rule keeps a mark from going. Under all-xv every
	// pair that adds up to 5 needs its V; the thermometer is idle.
	p := must(sudoku.Parse(`rules: all-xv
grid:
  1234
  3412
  2143
  4321
thermo: r1c1 r1c2`))
	for _, a := range p.Cells() {
		for _, b := range []sudoku.Cell{{Row: a.Row, Column: a.Column + 1}, {Row: a.Row + 1, Column: a.Column}} {
			if b.Row <= 4 && b.Column <= 4 && p.Givens[a.Row-1][a.Column-1]+p.Givens[b.Row-1][b.Column-1] == 5 {
				p.Clues = append(p.Clues, sudoku.Clue{Key: "v", Cells: []sudoku.Cell{a, b}})
			}
		}
	}
	r := must(Run(t.Context(), p, Options{Redundant: true}))
	const givens = 16
	if len(p.Clues) < 2 || len(r.Redundant) != givens+1 || r.Model.Clues()[r.Redundant[givens]] != "thermo r1c1 r1c2" {
		t.Errorf("of %q, %v are called redundant; want the givens and the thermometer", r.Model.Clues(), r.Redundant)
	}
}

// only returns m with no clues but these.
func only(m *model.Model, clues []model.Clue) *model.Model {
	return m.Without(except(conflict.All(m), clues)...)
}

// stalling answers nothing until it is stopped.
type stalling struct{}

func (stalling) Enumerate(ctx context.Context, _ engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		<-ctx.Done()
		yield(nil, ctx.Err())
	}
}

func TestDetailsThatOutlastPatienceAreNotClaimed(t *testing.T) {
	r := must(Run(t.Context(), must(sudoku.New(4)), Options{Decider: search.Engine{}, Engine: stalling{}, Patience: time.Nanosecond}))
	if text := must(r.Text(false)); r.Verdict != Several || r.Common != nil || r.Additions != nil || !strings.Contains(text, "Neither") {
		t.Error(text)
	}
}
