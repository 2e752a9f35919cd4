package render

import (
	"context"
	"errors"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/explain"
	"github.com/clausal-sat/clausal/internal/search"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// What stands in place of a level.
const (
	noSolution       = "no solution"
	severalSolutions = "several solutions"
	notSolved        = "not solved"
)

// assess returns a puzzle's level and its only solution, for a booklet. Either
// may be missing: a few seconds' work is all that a picture is worth.
func assess(ctx context.Context, p puzzles.Puzzle) (level string, solution puzzles.Solution) {
	const conflicts = 50_000
	m, err := p.Model()
	if err != nil {
		return "", nil
	}
	found, err := engine.Collect(ctx, search.Engine{MaxConflicts: conflicts}, engine.Query{Model: m, Limit: 2})
	if err != nil {
		return "", nil
	}
	switch len(found) {
	case 0:
		return noSolution, nil
	case 2:
		return severalSolutions, nil
	}
	if solution, err = p.Solution(found[0]); err != nil {
		return "", nil
	}
	return string(levelOf(ctx, m)), solution
}

// levelOf does not climb into the top level, whose steps are the slow ones.
func levelOf(ctx context.Context, m *model.Model) explain.Level {
	_, ceiling := explain.Expert.Range()
	rating, err := explain.RateUpTo(ctx, m, ceiling)
	if errors.Is(err, explain.ErrTooHard) {
		return explain.Extreme
	}
	return rating.Level
}
