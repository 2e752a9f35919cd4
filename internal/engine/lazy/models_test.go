package lazy_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/dev/lazytest"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
)

var models = flag.Uint64("models", 200, "how many random general models to try")

// eachWay runs a test on random models, with the rules forced one way and then the other.
func eachWay(t *testing.T, test func(t *testing.T, seed uint64, m *model.Model)) {
	lazytest.EachWay(t, func(t *testing.T, isLazy bool) {
		deferred := uint64(0)
		for seed := range modeltest.Seeds(*models) {
			m := modeltest.General(seed)
			if e, err := encoder.Run(t.Context(), m, encode.Options{}, encoder.Extras{OnDemand: true}); err == nil && len(e.Deferred) > 0 {
				deferred++
			}
			test(t, seed, m)
		}
		if isLazy && deferred < *models/4 {
			t.Errorf("only %d of the models had a rule deferred", deferred)
		}
	})
}

func TestRandomModelsKeepTheirSolutions(t *testing.T) {
	eachWay(t, func(t *testing.T, seed uint64, m *model.Model) {
		found, err := engine.Collect(t.Context(), sat.Engine{Solver: choose.Embedded()}, engine.Query{Model: m})
		var got []string
		for _, values := range found {
			got = append(got, modeltest.Key(m, values))
		}
		if slices.Sort(got); err != nil || !slices.Equal(got, modeltest.BruteForce(m)) {
			t.Fatalf("seed %d: %v\n%vgot %.300s\nwant %.300s", seed, err, m, fmt.Sprint(got), fmt.Sprint(modeltest.BruteForce(m)))
		}
	})
}

// This model's rule is "x2 <-> F", where a sum in F reads x2.
func TestABooleanMayStandInItsOwnCondition(t *testing.T) {
	lazytest.EachWay(t, func(t *testing.T, _ bool) {
		m := modeltest.General(7000139)
		m.Require("a total", model.Eq(m.Objective().Expr, m.NewHelper("total", model.Range(0, 27))))
		found, err := engine.Collect(t.Context(), sat.Engine{Solver: choose.Embedded()}, engine.Query{Model: m})
		if want := len(modeltest.BruteForce(m)); err != nil || len(found) != want {
			t.Errorf("got %d solutions and %v, want %d", len(found), err, want)
		}
	})
}

func TestConflictsOfRandomModelsAreMinimal(t *testing.T) {
	eachWay(t, func(t *testing.T, seed uint64, m *model.Model) {
		if len(modeltest.BruteForce(m)) > 0 {
			return
		}
		// As check does it: through a meter, and with two sessions on one formula.
		metered := new(engine.Stats).Meter(choose.Embedded())
		board, err := conflict.Encoded(t.Context(), metered, m)
		if err != nil || !sat.IsLazy(metered, encode.Options{}) {
			t.Fatalf("seed %d: no session with propagators: %v", seed, err)
		}
		clashing, err := board.Groups(t.Context(), slices.Collect(slices.Chunk(conflict.All(m), 2)))
		rest := m.Without(slices.DeleteFunc(conflict.All(m), func(clue model.Clue) bool { return slices.Contains(clashing, clue) })...)
		if err != nil || len(modeltest.BruteForce(rest)) > 0 {
			t.Fatalf("seed %d: %v do not clash: %v\n%v", seed, clashing, err, m)
		}
		for _, clue := range clashing {
			if len(modeltest.BruteForce(rest.Without(clue))) == 0 {
				t.Fatalf("seed %d: %d of %v is not needed\n%v", seed, clue, clashing, m)
			}
		}
	})
}

// Each solution takes long enough for the helpers to join in, and one of them may find it.
func TestSeveralCoresFindTheSameSolutions(t *testing.T) {
	m, random := new(model.Model), rand.New(rand.NewPCG(1, 1))
	var row model.Connected
	for i := range 25 {
		row.Chosen, row.Edges = append(row.Chosen, m.NewBool(fmt.Sprint("b", i))), append(row.Edges, [2]int{0, i})
	}
	m.Require("a star", row)
	for i := range 3 {
		var load model.Sum
		planted := 0
		for j, b := range row.Chosen {
			weight := 1 + random.IntN(150)
			load, planted = append(load, b.(model.Var).Times(weight)), planted+weight*(1-j%2)
		}
		// Only the search has literals for these two.
		low, high := m.NewVar(fmt.Sprint("low", i), model.Between(0, 5000)), m.NewVar(fmt.Sprint("high", i), model.Between(0, 5000))
		m.Require("the load", model.And{model.Eq(load[:12], low), model.Eq(load[12:], high), model.Eq(model.Sum{low, high}, model.Const(planted))})
	}
	solve := func(workers int) (keys []string, conflicts int64) {
		choice, _ := choose.Decide(choose.Request{Name: choose.CDCL})
		var stats engine.Stats
		found, err := engine.Collect(t.Context(), sat.Engine{Solver: choice.SolverOn(workers)}, engine.Query{Model: m, Stats: &stats})
		if err != nil {
			t.Fatal(err)
		}
		for _, values := range found {
			keys = append(keys, modeltest.Key(m, values))
		}
		return slices.Sorted(slices.Values(keys)), stats.Conflicts
	}
	want, alone := solve(1)
	got, together := solve(3)
	if len(want) == 0 || !slices.Equal(got, want) || alone == together {
		t.Errorf("got %v after %d conflicts, and on one core %v after %d", got, together, want, alone)
	}
}
