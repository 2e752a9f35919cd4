package engine_test

import (
	"context"
	"errors"
	"iter"
	"slices"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
)

// scripted is an engine that finds the values 1 to finds, and then calls end.
type scripted struct {
	finds int
	end   func(context.Context) error
}

func (s scripted) Enumerate(ctx context.Context, _ engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		for i := range s.finds {
			if !yield(model.Assignment{i + 1}, nil) {
				return
			}
		}
		if err := s.end(ctx); err != nil {
			yield(nil, err)
		}
	}
}

func TestRaceOutcomes(t *testing.T) {
	errBroken := errors.New("broken")
	done := func(context.Context) error { return nil }
	hang := func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }
	// afterRival makes the first engine end only when the rival has reached its end.
	afterRival := func(first, rival scripted) (scripted, scripted) {
		reached := make(chan struct{})
		return scripted{first.finds, func(ctx context.Context) error { <-reached; return first.end(ctx) }},
			scripted{rival.finds, func(ctx context.Context) error { close(reached); return rival.end(ctx) }}
	}
	broken := func(context.Context) error { return errBroken }
	m := new(model.Model)
	m.NewVar("x", model.Range(1, 9))
	for i, test := range []struct {
		name         string
		first, rival scripted
		count        int
		err          error
	}{
		{"the first wins", scripted{2, done}, scripted{1, hang}, 2, nil},
		{"the rival wins", scripted{1, hang}, scripted{3, done}, 3, nil},
		{"the rival proves that there is none", scripted{0, hang}, scripted{0, done}, 0, nil},
		{"a broken rival drops out", scripted{2, done}, scripted{4, broken}, 2, nil},
		{"a broken first engine is reported, with the most found", scripted{1, broken}, scripted{2, hang}, 2, errBroken},
	} {
		q := engine.Query{Model: m, Limit: 5, Workers: 2 - i%2} // the rival needs no spare core
		var race engine.Race
		race.First, race.Rival = afterRival(test.first, test.rival)
		if count, err := engine.Count(t.Context(), race, q); count != test.count || !errors.Is(err, test.err) {
			t.Errorf("%s: counted %d (%v), want %d (%v)", test.name, count, err, test.count, test.err)
		}
		race.First, race.Rival = afterRival(test.first, test.rival)
		var count int
		var err error
		for _, err = range engine.Solutions(t.Context(), race, q) {
			if err == nil {
				count++
			}
		}
		if count != test.count || !errors.Is(err, test.err) {
			t.Errorf("%s: listed %d (%v), want %d (%v)", test.name, count, err, test.count, test.err)
		}
	}
}

func TestRaceAgreesWithBruteForce(t *testing.T) {
	race := engine.Race{First: sat.Engine{}, Rival: search.Engine{}}
	for seed := range uint64(300) {
		m := modeltest.Random(seed)
		want := modeltest.BruteForce(m)
		q := engine.Query{Model: m, Limit: len(want) + 1, Workers: 1 + int(seed%3)}
		if got, err := modeltest.Keys(m, engine.Solutions(t.Context(), race, q)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: solutions %v (%v), want %v\n%v", seed, got, err, want, m)
		}
	}
}

func TestATakeoverGivesEachSolutionOnce(t *testing.T) {
	errBroken := errors.New("broken")
	done := func(context.Context) error { return nil }
	hang := func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }
	broken := func(context.Context) error { return errBroken }
	m := new(model.Model)
	m.NewVar("x", model.Range(1, 9))
	for _, test := range []struct {
		takeover     engine.Takeover
		limit, count int
		err          error
	}{
		{engine.Takeover{First: scripted{2, done}, HeadStart: time.Hour, Then: scripted{0, broken}}, 0, 2, nil},
		{engine.Takeover{First: scripted{2, broken}, HeadStart: time.Hour, Then: scripted{5, done}}, 0, 2, errBroken},
		{engine.Takeover{First: scripted{2, hang}, Then: scripted{5, done}}, 0, 5, nil},
		{engine.Takeover{First: scripted{2, hang}, Then: scripted{5, done}}, 3, 3, nil},
		{engine.Takeover{First: scripted{2, hang}, Then: scripted{1, broken}}, 0, 2, errBroken},
	} {
		q := engine.Query{Model: m, Limit: test.limit}
		if count, err := engine.Count(t.Context(), test.takeover, q); count != test.count || !errors.Is(err, test.err) {
			t.Errorf("%+v: counted %d (%v)", test, count, err)
		}
		want := []model.Assignment{{1}, {2}, {3}, {4}, {5}}[:test.count]
		if got, err := engine.Collect(t.Context(), test.takeover, q); !slices.EqualFunc(got, want, slices.Equal) || !errors.Is(err, test.err) {
			t.Errorf("%+v: listed %v (%v)", test, got, err)
		}
	}
}
