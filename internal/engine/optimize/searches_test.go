package optimize

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/clausal-sat/clausal/internal/dev/lazytest"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// hasty changes turns after every question.
var hasty = pace{turn: 1, round: 2000}

var samples = flag.Uint64("samples", 100, "how many random models to give to all searches")

var own = sat.Engine{Solver: choose.Embedded()}

// weighted returns a small plan: a grid of choices, limits on its lines, and weights of up
// to the given size in all.
func weighted(seed uint64, size int) *model.Model {
	const rows, columns = 2, 3
	random, m := rand.New(rand.NewPCG(seed, 4)), new(model.Model)
	grid := meta.Array{Lengths: []int{rows, columns}}
	weight := func() int { return (size/32 - random.IntN(size/64+1)) * (1 - 2*random.IntN(2)) }
	var cost model.Sum
	for i := range rows * columns {
		v := m.NewVar(fmt.Sprint("x", i), model.Range(0, 1+random.IntN(2)))
		grid.Vars, cost = append(grid.Vars, int32(v)), append(cost, v.Times(weight()))
	}
	some := func() model.Var { return model.Var(random.IntN(rows * columns)) }
	for range 3 {
		m.Require("a limit", model.Linear{Terms: []model.Term{some().Times(weight()), some().Times(weight()), some().Times(weight())}, Op: model.AtMost, Total: size / 40})
		m.Require("a choice", model.Or{some().Is(0), model.Not{Of: some().Is(1)}, some().Is(2)})
		shortfall := model.Max{model.Const(0), model.Sum{model.Const(1), some().Times(-1), model.Truth{Of: some().Is(1)}}}
		cost = append(cost, model.Product{A: model.Const(weight()), B: shortfall})
	}
	meta.Of(m).Arrays = []meta.Array{grid}
	[]func(model.Expr){m.Minimize, m.Maximize}[seed%2](cost)
	return m
}

// sample returns models of all kinds in turn.
func sample(seed uint64) *model.Model {
	switch seed % 4 {
	case 0:
		return weighted(seed/4, 300)
	case 1:
		return weighted(seed/4, 1<<60)
	case 2:
		return varied(seed)
	}
	return modeltest.General(seed)
}

// holdsTo fails unless a report agrees with the optimum that brute force has found.
func holdsTo(t *testing.T, m *model.Model, optimum int, i Improvement) {
	t.Helper()
	objective, _ := m.Objective().Expr.Value(i.Values)
	bound, best, found := i.Bound, optimum, i.Objective
	if m.Objective().Maximize {
		bound, best, found = -bound, -best, -found
	}
	if m.Check(i.Values) != nil || objective != i.Objective || bound > best || best > found || i.Optimal && bound != found {
		t.Fatalf("%+v, where the optimum is %d\n%v", i, optimum, m)
	}
}

// eachWay runs a test with the usual choice between clauses and propagators, and with each forced.
func eachWay(t *testing.T, test func(*testing.T)) {
	t.Run("usual", test)
	lazytest.EachWay(t, func(t *testing.T, _ bool) { test(t) })
}

func TestEveryBoundHolds(t *testing.T) {
	eachWay(t, func(t *testing.T) {
		bounds := 0
		for seed := range modeltest.Seeds(*samples) {
			m := sample(seed)
			optimum, exists := bestOf(m)
			var last Improvement
			for next, err := range hasty.improvements(t.Context(), own, engine.Query{Model: m, Workers: 1 + int(seed%5/2)}) {
				if err != nil {
					t.Fatalf("seed %d: %v\n%v", seed, err, m)
				}
				if holdsTo(t, m, optimum, next); next.Repeat && !next.Optimal {
					bounds++
				}
				last = next
			}
			if last.Optimal != exists {
				t.Fatalf("seed %d: it ends with %+v\n%v", seed, last, m)
			}
		}
		if bounds == 0 {
			t.Error("no bound was reported on the way")
		}
	})
}

var searchNames = []string{"neighbourhoods", "relaxed neighbourhoods", "local search", "descent", "cores", "relaxation"}

// everySearch returns new searches, in the order of searchNames.
func everySearch(of *task) []*search {
	return append(append(hasty.helpers(of, 1), new(prover).searches()...), (&prover{relaxes: true}).relaxedSearch())
}

// The descent would end a small model before the others had a turn, so here each is alone, from
// the worst solution there is. Then it starts there again, with a descent on a second core.
func TestEachSearchAloneReachesTheOptimum(t *testing.T) {
	eachWay(t, func(t *testing.T) {
		tried, reached := 0, map[string]int{}
		for seed := range modeltest.Seeds(*samples * 3 / 10) {
			m := sample(seed)
			optimum, exists := bestOf(m)
			if !exists {
				continue
			}
			tried++
			var start model.Assignment
			run := func(name string, search func(*task) error) bool {
				task, err := newTask(t.Context(), own, engine.Query{Model: m})
				if err != nil {
					t.Fatal(err)
				} else if start == nil {
					start = worst(t, task)
				}
				task.report = func(i Improvement) bool { holdsTo(t, m, optimum, i); return true }
				if err = (&turn{task: task, ctx: t.Context()}).offer(slices.Clone(start)); err == nil {
					err = search(task)
				}
				if err != nil && !errors.Is(err, errFinished) && !errors.Is(err, errUseless) {
					t.Fatalf("%s, seed %d: %v\n%v", name, seed, err, m)
				}
				holdsTo(t, m, optimum, task.improvement(true)) // the bound that ends a task is not reported
				return task.best[task.goal.Var] == optimum
			}
			for place, name := range searchNames {
				if run(name, func(task *task) (err error) {
					alone := everySearch(task)[place]
					for turns := 0; err == nil && turns < 20 && (place > 2 || task.best[task.goal.Var] != optimum); turns++ {
						err = alone.take(&turn{task: task, ctx: t.Context(), allowed: 5000})
					}
					return err
				}) {
					reached[name]++
				}
				if !run(name+" on two cores", func(task *task) error {
					first := everySearch(task)[place]
					first.isHelper = true
					return newSchedule(task, 1, []*search{first, new(prover).searches()[0]}).runOn(t.Context(), 2)
				}) {
					t.Fatalf("%s on two cores, seed %d: it ends short of %d\n%v", name, seed, optimum, m)
				}
			}
		}
		t.Logf("of %d models with a solution, the optimum of %v", tried, reached)
		for _, name := range searchNames {
			if reached[name] < tried*9/10 {
				t.Errorf("%s: the optimum of only %d of %d", name, reached[name], tried)
			}
		}
	})
}

func worst(t *testing.T, of *task) (values model.Assignment) {
	m := of.withGoal.Extend()
	[]func(model.Expr){m.Minimize, m.Maximize}[(of.sign+1)/2](of.goal.Var)
	for next, err := range Improvements(t.Context(), own, engine.Query{Model: m}) {
		if values = next.Values; err != nil {
			t.Fatalf("%v\n%v", err, m)
		}
	}
	return values
}

func TestOneCoreAlwaysGoesTheSameWay(t *testing.T) {
	for seed := range uint64(10) {
		var runs [2][]Improvement
		for i := range runs {
			for next, err := range hasty.improvements(t.Context(), own, engine.Query{Model: weighted(seed, 300)}) {
				if runs[i] = append(runs[i], next); err != nil {
					t.Fatal(err)
				}
			}
		}
		if !reflect.DeepEqual(runs[0], runs[1]) {
			t.Fatalf("seed %d: %v, and then %v", seed, runs[0], runs[1])
		}
	}
}

func TestTheCallerMayStopAtAnyReport(t *testing.T) {
	for seed := range uint64(20) {
		reports := 0
		for _, err := range hasty.improvements(t.Context(), own, engine.Query{Model: weighted(seed, 300), Workers: 3}) {
			if reports++; err != nil {
				t.Fatal(err)
			} else if reports == 2 {
				break // the runtime panics if another follows
			}
		}
	}
}

func TestNeighbourhoodsStopWithTheContextAndKeepWhatTheyFound(t *testing.T) {
	task, err := newTask(t.Context(), own, engine.Query{Model: weighted(0, 300)})
	if err != nil {
		t.Fatal(err)
	}
	if err := (&turn{task: task, ctx: t.Context()}).offer(worst(t, task)); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	before, parts := task.high, 0
	task.engine = watched{own, func(engine.Session) {
		if parts++; parts == 3 {
			stop()
		}
	}}
	err = hasty.helpers(task, 1)[0].take(&turn{task: task, ctx: ctx, allowed: unlimited})
	if !errors.Is(err, context.Canceled) || task.high >= before {
		t.Errorf("it ends with %v, and has gone from %d to %d", err, before, task.high)
	}
}

// A watched engine tells of each session that is closed.
type watched struct {
	engine.Incremental
	closed func(engine.Session)
}

type watchedSession struct {
	engine.Session
	closed func(engine.Session)
}

func (w watched) Open(ctx context.Context, q engine.Query) (engine.Session, error) {
	s, err := w.Incremental.Open(ctx, q)
	return &watchedSession{s, w.closed}, err
}

func (s *watchedSession) Close() { s.closed(s) }

func TestTheSessionThatTheCoresTakeOverIsClosed(t *testing.T) {
	closed := map[engine.Session]int{}
	task, err := newTask(t.Context(), watched{own, func(s engine.Session) { closed[s]++ }}, engine.Query{Model: weighted(0, 300)})
	if err != nil {
		t.Fatal(err)
	}
	descent, first := new(prover), &turn{task: task, ctx: t.Context()}
	cores := &coreSearch{prover: descent}
	if err := errors.Join(descent.catchUp(first), cores.keepSession(first)); err != nil {
		t.Fatal(err)
	}
	want := map[engine.Session]int{descent.session: 1, cores.session: 1}
	if descent.close(task); len(want) != 2 || !reflect.DeepEqual(closed, want) {
		t.Errorf("closed %v, want %v", closed, want)
	}
}

// The second worker waits for a turn that never ends.
func TestAPanicReachesTheCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer func() {
			if raised := recover(); raised != "a fault" {
				t.Errorf("got %v", raised)
			}
		}()
		faulty := &search{share: 1, take: func(*turn) error { synctest.Wait(); panic("a fault") }}
		_ = newSchedule(new(task), 1, []*search{faulty, {needsSolution: true}}).runOn(t.Context(), 2)
	})
}
