package sat

import (
	"context"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// OpenRelaxed implements engine.Relaxer.
func (e Engine) OpenRelaxed(ctx context.Context, q engine.Query, goal model.Var) (engine.RelaxedSession, error) {
	if !IsLazy(e.Solver, e.Options) {
		return nil, nil
	}
	m := q.Model.Extend()
	if m.Minimize(goal); q.Model.Objective().Maximize {
		m.Maximize(goal)
	}
	meta.Of(m).Search = nil // the relaxation makes the decisions
	q.Model, e.relaxes = m, true
	opened, err := e.Open(ctx, q)
	if err != nil {
		return nil, err
	}
	return relaxedSession{opened.(*session), m.Domains()}, nil
}

type relaxedSession struct {
	*session
	domains []model.Domain
}

func (s relaxedSession) Bound() int {
	if s.relaxation == nil {
		return model.MaxValue
	}
	return s.relaxation.Bound()
}

func (s relaxedSession) Support() []model.Domain {
	if s.relaxation == nil {
		return nil
	}
	return s.relaxation.Support(s.domains)
}
