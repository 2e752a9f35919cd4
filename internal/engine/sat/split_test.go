package sat_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

func TestSplittingKeepsExactlyTheSolutions(t *testing.T) {
	for seed := range uint64(1500) {
		m, r := modeltest.Random(seed), rand.New(rand.NewPCG(seed, 2))
		var order []model.Var
		for _, v := range r.Perm(m.NumVars())[r.IntN(2)*r.IntN(m.NumVars()):] {
			order = append(order, model.Var(v))
		}
		m.SplitOn(order...)
		got, err := modeltest.Keys(m, engine.Solutions(t.Context(), sat.Engine{}, engine.Query{Model: m}))
		if want := modeltest.BruteForce(m); err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d, split on %v:\n%v\ngot %v, %v\nwant %v", seed, order, m, got, err, want)
		}
	}
}

// A meter counts the questions that gini is asked.
type meter struct {
	solver.Session
	questions *int
}

func (m meter) Load(f *cnf.Formula) solver.Session { return meter{solver.Gini{}.Load(f), m.questions} }

func (m meter) Solve(ctx context.Context, assumptions ...cnf.Lit) (solver.Result, error) {
	*m.questions++
	return m.Session.Solve(ctx, assumptions...)
}

// arrangements has 7*6*5*4 solutions, enough for several formulas.
func arrangements() *model.Model {
	var m model.Model
	var vars []model.Var
	for _, name := range "abcd" {
		vars = append(vars, m.NewVar(string(name), model.Range(1, 7)))
	}
	m.Require("all differ", model.AllDifferent{Vars: vars})
	m.SplitOn(vars...)
	return &m
}

func TestSplittingAsksOneQuestionForEachSolution(t *testing.T) {
	for limit, want := range map[int]int{0: 840, 1: 1, 300: 300} {
		questions := 0
		e := sat.Engine{Solver: meter{questions: &questions}}
		count, err := engine.Count(t.Context(), e, engine.Query{Model: arrangements(), Limit: limit})
		if err != nil || count != want || questions != want {
			t.Errorf("limit %d: %d solutions from %d questions, %v; want %d", limit, count, questions, err, want)
		}
	}
}

func TestSplittingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := engine.Count(ctx, sat.Engine{}, engine.Query{Model: arrangements()}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
