package explain

import (
	"cmp"
	"context"
	"errors"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// assess returns a puzzle's level, or why it has none, and its only solution, for a
// booklet. Either may be missing: a few seconds' work is all that a picture is worth.
func assess(ctx context.Context, p puzzles.Puzzle) (level string, solution puzzles.Solution) {
	const conflicts = 50_000
	m, err := p.Model()
	if err != nil {
		return "", nil
	}
	found, err := engine.Collect(ctx, choose.InProcess(choose.Effort{MaxConflicts: conflicts}), engine.Query{Model: m, Limit: 2})
	if err != nil {
		return "", nil
	}
	switch len(found) {
	case 0:
		return "no solution", nil
	case 2:
		return "several solutions", nil
	}
	if solution, err = p.Solution(found[0]); err != nil {
		return "", nil
	}
	return string(quickLevel(ctx, m)), solution
}

// quickLevel does not climb into the top level, whose steps are the slow ones.
func quickLevel(ctx context.Context, m *model.Model) Level {
	_, ceiling := Expert.Range()
	rating, err := RateUpTo(ctx, m, ceiling)
	if errors.Is(err, ErrTooHard) {
		return Extreme
	}
	return rating.Level
}

// Assessing returns a writer that adds each puzzle's level and solution to its
// result, and passes that on to w.
func Assessing(ctx context.Context, w write.Writer) write.Writer {
	return &assessor{Writer: w, ctx: ctx}
}

type assessor struct {
	write.Writer
	ctx context.Context
	// last is the number of the latest puzzle, which may have several results.
	last int
}

func (a *assessor) Write(r write.Result) error {
	_, isBooklet := kind.Can[render.Drawer](r.Puzzle) // nothing else has room for a level
	if isBooklet && (r.Status == write.Unsolved || r.Status == write.Solved && r.Number != a.last) {
		level, solution := assess(a.ctx, r.Puzzle)
		if r.Level = level; r.Solution == nil {
			r.Solution = solution
		}
	}
	a.last = r.Number
	return cmp.Or(a.Writer.Write(r), a.ctx.Err())
}
