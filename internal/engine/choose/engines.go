package choose

import (
	"cmp"
	"context"
	"iter"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
)

// viaFormula is the SAT engine under the name of its solver.
type viaFormula struct {
	name  string
	inner sat.Engine
}

func (e viaFormula) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		defer q.Stats.CreditByDefault(e.name)()
		inner := e.inner
		inner.Solver = on(inner.Solver, q.Workers)
		for values, err := range inner.Enumerate(ctx, q) {
			if !yield(values, gaveUp(err)) {
				return
			}
		}
	}
}

// native is the native search, or cdcl for a model that is beyond it.
type native struct{ Effort }

func (e native) pick(q engine.Query) engine.Engine {
	if !search.Suits(q.Model) {
		return viaFormula{CDCL, sat.Engine{Solver: relay{effort: e.Effort}}}
	}
	q.Stats.Credit(Native)
	return search.Engine{Seed: e.Seed, MaxConflicts: e.MaxConflicts}
}

func (e native) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return e.pick(q).Enumerate(ctx, q)
}

func (e native) Count(ctx context.Context, q engine.Query) (int, error) {
	return engine.Count(ctx, e.pick(q), q)
}

// rival is the native search in a race. It stays out if the model is beyond it.
type rival struct{ native }

func (rival) Suits(m *model.Model) bool { return search.Suits(m) }

// searchFirst is the native search, which cdcl joins if a question proves hard.
type searchFirst struct {
	// headStart is how long the search works alone. Zero means searchHeadStart.
	headStart time.Duration
}

func (e searchFirst) pick(q engine.Query) engine.Engine {
	formula := viaFormula{CDCL, sat.Engine{Solver: relay{}}}
	if !search.Suits(q.Model) {
		return formula
	}
	return engine.Race{First: native{}, Rival: formula, HeadStart: cmp.Or(e.headStart, searchHeadStart)}
}

func (e searchFirst) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return e.pick(q).Enumerate(ctx, q)
}

func (e searchFirst) Count(ctx context.Context, q engine.Query) (int, error) {
	return engine.Count(ctx, e.pick(q), q)
}
