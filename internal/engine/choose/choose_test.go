package choose

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/puzzles/queens"
	"github.com/clausal-sat/clausal/solver"
)

func TestWhoAnswers(t *testing.T) {
	extended := encode.Options{Encoding: encode.Extended}
	board := &queens.Puzzle{N: 6}
	m, _ := board.Model()
	for request, want := range map[Request]string{
		{Name: Gini}:                   Gini,
		{Name: Gini, Encode: extended}: Gini,
		{Name: CDCL}:                   CDCL,
		{Name: Native}:                 Native,
		{Name: Native, Certify: true}:  Native,
		{Solver: solver.Gini{}}:        "the caller's solver",
	} {
		choice, err := Decide(request)
		if err != nil {
			t.Fatal(err)
		}
		var stats engine.Stats
		if count, err := engine.Count(t.Context(), choice.For(board), engine.Query{Model: m, Stats: &stats}); count != 4 || err != nil || !slices.Equal(stats.Engines, []string{want}) {
			t.Errorf("%+v: %d solutions (%v) by %v; want 4 by %s", request, count, err, stats.Engines, want)
		}
	}
	for _, request := range []Request{{Name: "nosuch"}, {Name: Native, Encode: extended}} {
		if _, err := Decide(request); err == nil {
			t.Errorf("%+v is not refused", request)
		}
	}
}

func TestEveryChoiceAgreesWithBruteForce(t *testing.T) {
	for _, request := range []Request{{}, {Name: CDCL}, {Certify: true}, {Name: Native, Certify: true}, {Solver: relay{headStart: time.Microsecond}}} {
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

func TestARelayHandsOverItsClauses(t *testing.T) {
	f := new(cnf.Formula)
	f.Add(1, 2)
	session := relay{headStart: time.Hour}.Load(f).(*relaySession)
	session.Add(-1)
	var stats engine.Stats
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := stats.Solve(ended, session); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	for range 2 {
		if result, err := stats.Solve(t.Context(), session, -2); err != nil || !slices.Equal(result.Core, []cnf.Lit{-2}) {
			t.Errorf("got %+v, %v", result, err)
		}
		session.left = 0
	}
	if !slices.Equal(stats.Engines, []string{Gini, CDCL}) {
		t.Errorf("answered by %v", stats.Engines)
	}
}
