package optimize

import (
	"github.com/clausal-sat/clausal/internal/engine/optimize/local"
	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
)

// A localSearch gives package local its turns.
type localSearch struct {
	shape  func() *shape.Shape
	seed   uint64
	search *local.Search // nil before the first turn
}

func (l *localSearch) take(t *turn) (err error) {
	if l.search == nil && !t.hasPackedClauses() {
		if l.search, err = local.New(t.ctx, l.shape(), l.seed); err != nil {
			return err
		}
	}
	if l.search == nil {
		return errUseless
	}
	const stepsPerWork, workPerPoll = 14, 100_000
	for t.left() > 0 {
		if err := t.ctx.Err(); err != nil {
			return err
		}
		work := min(t.left(), workPerPoll)
		t.spent += work
		if found := l.search.Run(stepsPerWork*work, t.now().high); found != nil {
			if err := t.offer(found); err != nil {
				return err
			}
		}
	}
	return nil
}
