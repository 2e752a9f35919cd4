package optimize

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/optimize/part"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// This file is large neighbourhood search (Shaw, 1998): free a part of a solution, and
// optimise that part as a small task of its own. Package part chooses and cuts the parts.

type neighbourhoods struct {
	index func() *part.Index
	// round is the least work that a part gets. It gets more while no better solution is found.
	round int64
	seed  uint64
	// relaxes has the linear relaxation lead the search in each part.
	relaxes bool

	cutter *part.Cutter // nil before the first turn
	kinds  []*kind
	random *rand.Rand
	// current is the solution that parts are cut from. It moves among equally good ones, and
	// jumps to the best when another search has found a better.
	current model.Assignment
	// fruitless counts the rounds that found nothing better. One that does halves it.
	fruitless int64
}

// A kind is a way to choose a part, with what has been learnt about it.
type kind struct {
	part.Way
	// size is how many variables to choose. It settles where half of the parts are solved to the end.
	size   float64
	rounds int
	// success is the share of its recent rounds that found a better solution.
	success float64
}

func (n *neighbourhoods) take(t *turn) error {
	if n.cutter == nil && !t.hasPackedClauses() {
		n.random = rand.New(rand.NewPCG(n.seed, 2))
		n.cutter = n.index().NewCutter(n.random)
		for _, way := range n.cutter.Ways() {
			const firstSize = 30
			n.kinds = append(n.kinds, &kind{Way: way, size: min(firstSize, float64(way.Most)/3+1), success: 0.5})
		}
		t.spent += n.index().Size
	}
	if len(n.kinds) == 0 {
		return errUseless
	}
	var err error
	for isFirst := true; err == nil && (isFirst || t.left() > 0); isFirst = false {
		now := t.now()
		if n.current == nil || now.high+1 < t.costOf(n.current) {
			n.current = slices.Clone(now.best)
		}
		n.cutter.Support = now.support
		err = cmp.Or(n.try(t, n.pick(), now.low), limit.Err(t.ctx))
	}
	// To check a solution takes the whole model, so the rounds of a turn share one check. What
	// they have found counts even if the last was cut short.
	return cmp.Or(t.offer(slices.Clone(n.current)), err)
}

// pick returns a kind, the more likely the more it has succeeded.
func (n *neighbourhoods) pick() *kind {
	const chance = 0.03                     // keeps every kind in play
	first, least := n.kinds[0], math.Inf(1) // each waits a random time, and the first to finish wins
	for _, k := range n.kinds {
		if wait := n.random.ExpFloat64() / (k.success + chance); wait < least && (!k.IsGuided || n.cutter.Support != nil) {
			first, least = k, wait
		}
	}
	return first
}

// try looks for another solution in one part, which is no worse than the current one.
func (n *neighbourhoods) try(t *turn, k *kind, low int) error {
	before := t.costOf(n.current)
	p := n.cutter.Cut(k.Way, int(k.size+n.random.Float64()), n.current, t.costs(low, before))
	const roundsToDouble = 60
	allowed := n.round + n.round*n.fruitless/roundsToDouble
	found, spent, err := n.solve(t, p, allowed)
	if t.spent += p.Work + spent; found != nil {
		p.Paste(found, n.current)
	}
	step := 1 + max(0.08, 0.7/math.Sqrt(float64(k.rounds+1)))
	switch k.rounds++; {
	case errors.Is(err, errFinished) && p.Work < allowed:
		k.size = min(k.size*step, float64(k.Most))
	case err == nil || errors.Is(err, errFinished):
		k.size = max(k.size/step, 2)
	default:
		return err
	}
	const fading = 0.9
	k.success *= fading
	if n.fruitless++; t.costOf(n.current) < before {
		k.success, n.fruitless = k.success+1-fading, n.fruitless/2
	}
	return nil
}

// solve returns the best solution that it finds of a part, or nil, and the work that it has done.
func (n *neighbourhoods) solve(t *turn, p *part.Part, allowed int64) (model.Assignment, int64, error) {
	var stats engine.Stats
	defer func() { // the size of the formula is that of the whole model
		stats.Variables, stats.Clauses = 0, 0
		t.count(stats)
	}()
	small, err := newTask(t.ctx, t.engine, engine.Query{Model: p.Model, Stats: &stats})
	if err != nil {
		return nil, 0, err
	}
	exact := &prover{start: p.Start, relaxes: n.relaxes}
	defer exact.close(small)
	opening := &turn{task: small, ctx: t.ctx}
	if err := exact.catchUp(opening); err != nil {
		return nil, opening.spent, err
	}
	const turns = 6
	s := newSchedule(small, allowed/turns+1, exact.searches())
	err = s.run(t.ctx, max(allowed-opening.spent/2, 1))
	return small.best, opening.spent + s.spent, err
}
