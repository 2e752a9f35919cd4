package optimize

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// A helper declines a rule that is a whole formula, and works on one that only has some clauses in it.
func TestHelpersMeetPackedClauses(t *testing.T) {
	clauses := model.Clauses{1, 2, 0, -2, 3, 4, 0}
	for declines, rule := range map[bool]model.Constraint{true: clauses, false: model.Or{clauses, model.Var(4).Is(2)}} {
		m := weighted(0, 300)
		m.Require("some clauses", rule)
		optimum, _ := modeltest.Best(m)
		task, err := newTask(t.Context(), own, engine.Query{Model: m})
		if err != nil {
			t.Fatal(err)
		}
		task.report = func(i Improvement) bool { holdsTo(t, m, optimum, i); return true }
		if err := (&turn{task: task, ctx: t.Context()}).offer(worst(t, task)); err != nil {
			t.Fatal(err)
		}
		for i, helper := range hasty.helpers(task, 1) {
			if err := helper.take(&turn{task: task, ctx: t.Context(), allowed: 5000}); errors.Is(err, errUseless) != declines {
				t.Errorf("helper %d on %s: got %v", i, m.Describe(rule), err)
			}
		}
	}
}

// Any 6 of 16 must hold, so the counters soon have more clauses than the formula.
func TestDescentLeavesTheSessionOfTheCores(t *testing.T) {
	m := new(model.Model)
	var chosen, cost model.Sum
	for i := range 16 {
		v := m.NewBool(fmt.Sprint("x", i))
		chosen, cost = append(chosen, v), append(cost, v.Times(10+i))
	}
	m.Require("enough", model.Ge(chosen, model.Const(6)))
	m.Minimize(cost)
	task, err := newTask(t.Context(), own, engine.Query{Model: m})
	if err != nil {
		t.Fatal(err)
	}
	descent := new(prover)
	cores := &coreSearch{prover: descent, counted: 1 << 20}
	for err == nil && !cores.isAlone {
		err = cores.take(&turn{task: task, ctx: t.Context(), allowed: 1})
	}
	if err != nil || cores.session == descent.session {
		t.Fatalf("the session is still shared, at %v", err)
	}
	for err == nil {
		err = cmp.Or(cores.take(&turn{task: task, ctx: t.Context(), allowed: 1}), descent.descend(&turn{task: task, ctx: t.Context(), allowed: 1}))
	}
	if got := task.improvement(true); !errors.Is(err, errFinished) || got.Objective != 75 {
		t.Errorf("got %d and %v, want 75", got.Objective, err)
	}
}

// A packed formula has no memory for ever more counters. The bounds must hold without them.
func TestCoresWithNoRoomForCounters(t *testing.T) {
	const full = 1 << 40
	added := map[int]int{}
	for seed := range modeltest.Seeds(*samples) {
		random, m := rand.New(rand.NewPCG(seed, 6)), new(model.Model)
		var cost model.Sum
		var clauses model.Clauses
		for range 9 {
			cost = append(cost, m.NewBool("x").Times(3+random.IntN(3)))
		}
		for range 25 {
			pair := random.Perm(9)
			clauses = append(clauses, int32(1+pair[0]), int32(1+pair[1]), 0)
		}
		m.Require("the clauses", clauses)
		m.Minimize(cost)
		optimum, _ := modeltest.Best(m)
		for _, counted := range []int{0, full} {
			task, err := newTask(t.Context(), own, engine.Query{Model: m})
			if err != nil {
				t.Fatal(err)
			}
			task.report = func(i Improvement) bool { holdsTo(t, m, optimum, i); return true }
			cores := &coreSearch{prover: new(prover), counted: counted}
			for err == nil {
				err = cmp.Or(cores.take(&turn{task: task, ctx: t.Context(), allowed: 1000}), cores.descend(&turn{task: task, ctx: t.Context(), allowed: 1}))
			}
			if got := task.improvement(true); !errors.Is(err, errFinished) || got.Objective != optimum {
				t.Fatalf("seed %d: got %d and %v, want %d", seed, got.Objective, err, optimum)
			}
			added[counted] += cores.counted - counted
		}
	}
	if added[0] == 0 || added[full] > 0 {
		t.Errorf("counters of %d clauses with room, and of %d with none", added[0], added[full])
	}
}

func TestShortTurnsStillReachASolution(t *testing.T) {
	m := new(model.Model)
	var cost model.Sum
	for i := range 30_000 {
		cost = append(cost, m.NewBool("x").Times(1+i%7))
	}
	m.Minimize(cost)
	task, err := newTask(t.Context(), own, engine.Query{Model: m})
	descent := new(prover)
	for turns := 0; err == nil && task.best == nil && turns < 10; turns++ {
		err = descent.descend(&turn{task: task, ctx: t.Context(), allowed: 1})
	}
	if task.best == nil {
		t.Errorf("there is no solution, at %v", err)
	}
}
