package propagate_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
)

func run(t testing.TB, m *model.Model) *model.Model {
	t.Helper()
	narrowed, err := propagate.Run(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return narrowed
}

func propagator(t testing.TB, m *model.Model) *propagate.Propagator {
	t.Helper()
	p, err := propagate.New(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// withVars returns a model with a variable for each domain.
func withVars(domains ...model.Domain) (*model.Model, []model.Var) {
	m, vars := new(model.Model), make([]model.Var, len(domains))
	for i, domain := range domains {
		vars[i] = m.NewVar(string(rune('a'+i)), domain)
	}
	return m, vars
}

func TestRunKeepsEverySolution(t *testing.T) {
	for seed := range uint64(8000) {
		m := modeltest.Random(seed)
		narrowed := run(t, m)
		want := modeltest.BruteForce(m)
		if got := modeltest.BruteForce(narrowed); !slices.Equal(got, want) {
			t.Fatalf("seed %d: solutions %v, want %v\n%v", seed, got, want, m)
		}
		fixed := !slices.ContainsFunc(narrowed.Domains(), func(d model.Domain) bool { return d.Len() != 1 })
		if fixed && len(want) == 0 {
			t.Fatalf("seed %d: fixed to %v, which is no solution\n%v", seed, narrowed.Domains(), m)
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := propagate.Run(ctx, modeltest.Random(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, want %v", err, context.Canceled)
	}
}

// More shapes than the cache holds take turns, with and without rules of their own.
func TestPuzzlesOfOneShapeDoNotAffectEachOther(t *testing.T) {
	var shapes []*model.Model
	for seed := range uint64(20) {
		shapes = append(shapes, modeltest.Random(seed))
	}
	for round := range 300 {
		shape := shapes[round/3%len(shapes)]
		m := shape.Extend()
		switch round % 3 {
		case 0:
			extra := m.NewVar("extra", model.Range(1, 2+round%4))
			m.Require("own", model.AllDifferent{Vars: []model.Var{0, 1, extra}})
		case 1:
			m.Require("given", model.In{Var: 0, Values: model.Of(1 + round%2)})
		}
		if got, want := modeltest.BruteForce(run(t, m)), modeltest.BruteForce(m); !slices.Equal(got, want) {
			t.Fatalf("round %d: solutions %v, want %v\n%v", round, got, want, m)
		}
	}
}

func TestTheSameCluesWithOtherDomains(t *testing.T) {
	shape, _ := withVars(model.Range(1, 6))
	m := shape.Extend()
	double := m.NewHelper("double", model.Range(100, 112))
	m.Require("double", model.Relation{A: 0, B: double, Allows: func(a, b int) bool { return b == 100+2*a }})
	for _, test := range []struct{ given, want model.Domain }{
		{model.Of(110), model.Of(5)},
		{model.Range(100, 104), model.Of(1, 2)},
		{model.Of(104), model.Of(2)},
		{model.Range(100, 112), model.Range(1, 6)},
	} {
		if got := run(t, m.Assuming(model.In{Var: double, Values: test.given})).Domains()[0]; got != test.want {
			t.Errorf("with %v, %v is left, want %v", test.given, got, test.want)
		}
	}
}

func TestUndoAndCloneRestoreTheDomains(t *testing.T) {
	for seed := range uint64(2000) {
		m := modeltest.Random(seed)
		p := propagator(t, m)
		if !p.Propagate() {
			continue
		}
		before, mark := p.Domains(), p.Mark()
		for value := range before[0].Values() {
			want := run(t, m.Assuming(model.In{Var: 0, Values: model.Of(value)})).Domains()
			if ok := p.Narrow(0, model.Of(value)) && p.Propagate(); ok != (want[0].Len() > 0) {
				t.Fatalf("seed %d: with the value %d Propagate says %v, but Run leaves %v\n%v", seed, value, ok, want, m)
			}
			if got := p.CloneAt(mark).Domains(); !slices.Equal(got, before) {
				t.Fatalf("seed %d: the clone has %v, want %v", seed, got, before)
			}
			if p.Undo(mark); !slices.Equal(p.Domains(), before) {
				t.Fatalf("seed %d: Undo leaves %v, want %v", seed, p.Domains(), before)
			}
		}
	}
}

// An explanation that names one rule must not lean on another.
func TestReviseUsesOneRuleAlone(t *testing.T) {
	for seed := range uint64(4000) {
		m := modeltest.Random(seed)
		for i, rule := range m.Rules() {
			alone, _ := withVars(m.Domains()...)
			alone.Require(rule.Name, rule.Constraint)
			p := propagator(t, m)
			p.Load(m.Domains())
			var got []string
			if p.Revise(i) {
				got = modeltest.BruteForce(alone.Narrow(p.Domains()))
			}
			if want := modeltest.BruteForce(alone); !slices.Equal(got, want) {
				t.Fatalf("seed %d: %s leaves the solutions %v, want %v\n%v", seed, rule.Name, got, want, m)
			}
		}
	}
}
