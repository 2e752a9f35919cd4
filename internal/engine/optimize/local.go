package optimize

import (
	"cmp"

	"github.com/clausal-sat/clausal/internal/engine/optimize/local"
	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// A localSearch gives package local its turns. Annealing finds its good solutions at the end of a
// run, so the share goes by how many runs ago it last found one. The first run has an advance,
// unless the search is blind: it then cannot tell how nearly some rule holds.
type localSearch struct {
	search
	shape  func() *shape.Shape
	walker *local.Search // nil before the first turn
	// trustedUntil is the number of runs at which it loses its large share.
	trustedUntil int
}

func newLocalSearch(of func() *shape.Shape) *search {
	l := &localSearch{shape: of}
	l.search = search{take: l.walk, share: fairShare}
	return &l.search
}

func (l *localSearch) walk(t *turn) (err error) {
	if l.walker == nil && !t.hasPackedClauses() {
		if l.walker, err = local.New(t.ctx, l.shape()); err != nil {
			return err
		}
	}
	if l.walker == nil {
		return errUseless
	}
	const stepsPerWork, workPerPoll = 10, 100_000
	var best model.Assignment
	for high := t.now().high; t.left() > 0 && limit.Err(t.ctx) == nil; {
		work := min(t.left(), workPerPoll)
		t.spent += work
		if found := l.walker.Run(stepsPerWork*work, high); found != nil {
			best, high = found, t.costOf(found)-1
		}
	}
	if best != nil { // to check a solution takes the whole model, so only the best of a turn is offered
		l.trustedUntil, err = l.walker.Runs+2, t.offer(best)
	}
	switch runs := l.walker.Runs; {
	case l.walker.IsBlind && l.trustedUntil == 0:
		l.share = smallShare
	case runs < l.trustedUntil || runs == 0 && l.spent < advance/4:
		l.share = largeShare
	case runs <= l.trustedUntil+1:
		l.share = fairShare
	default:
		l.share = smallShare
	}
	return cmp.Or(err, t.ctx.Err())
}
