package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/model"
)

type solveAnswer struct {
	Verdict check.Verdict    `json:"verdict"`
	Values  model.Assignment `json:"values"`
}

func serveSolve(ctx context.Context, r problemRequest) (solveAnswer, error) {
	p, err := r.parsePuzzle(ctx)
	if err != nil {
		return solveAnswer{}, err
	}
	verdict, solutions, err := check.Decide(ctx, p.model, checking())
	if err == nil && verdict == check.Several {
		err = answer.Admit(ctx, checking().Engine, p.model)
	}
	if len(solutions) == 0 {
		return solveAnswer{verdict, model.Assignment{}}, err
	}
	return solveAnswer{verdict, solutions[0]}, err
}

type rateAnswer struct {
	Difficulty explain.Level `json:"difficulty"`
	Rating     float64       `json:"rating"`
}

func serveRate(ctx context.Context, r problemRequest) (rateAnswer, error) {
	p, err := r.parsePuzzle(ctx)
	if err != nil {
		return rateAnswer{}, err
	}
	rating, err := explain.RateProper(ctx, p.Puzzle, checking())
	return rateAnswer{rating.Level, rating.Value}, err
}

type reviewAnswer struct {
	Wrong []model.Var `json:"wrong"`
}

func serveReview(ctx context.Context, r positionRequest) (reviewAnswer, error) {
	p, err := r.position(ctx)
	if err != nil {
		return reviewAnswer{}, err
	}
	if ok, err := answer.Solvable(ctx, p.model); !ok {
		return reviewAnswer{}, cmp.Or(err, explain.ErrNoSolution)
	}
	_, wrong, err := keepConsistent(ctx, p.model, p.entries())
	return reviewAnswer{orEmpty(wrong)}, err
}

// keepConsistent keeps, in order, each entry that leaves m a solution. The others are
// wrong: if there is only one solution, they are those that differ from it.
func keepConsistent(ctx context.Context, m *model.Model, entries []model.In) (kept *model.Model, wrong []model.Var, err error) {
	kept = m.Assuming(entries...)
	if ok, err := answer.Solvable(ctx, kept); ok || err != nil {
		return kept, nil, err
	}
	if len(entries) == 1 {
		return m, []model.Var{entries[0].Var}, nil
	}
	half := len(entries) / 2
	if kept, wrong, err = keepConsistent(ctx, m, entries[:half]); err != nil {
		return nil, nil, err
	}
	kept, more, err := keepConsistent(ctx, kept, entries[half:])
	return kept, slices.Concat(wrong, more), err
}
