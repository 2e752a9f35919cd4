// Package local is local search: it changes a few variables of a whole assignment at a time.
// It proves nothing, but a move takes time only by the rules that it touches.
//
// It is simulated annealing (Kirkpatrick and others, 1983), in which rules may be broken at a
// price. The price of a rule rises while it stays broken (Morris, 1993).
package local

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// These were tuned on nurse rosters.
const (
	// A run starts at hotShare of what a move often costs, and ends at cold, where the least cost
	// is 1. It always cools to leastCooling of its start.
	hotShare     = 0.2
	cold         = 0.5
	leastCooling = 0.25
	// The first run has firstRun moves for each decision, and each later one twice as many.
	firstRun = 300
	// After each period of moves, the weight of a broken row is multiplied by rise. A quicker rise
	// has rules mended at any cost. If no more than fewBroken are broken, all weights lose the
	// share fall, down to floorShare of hot.
	period     = 500
	rise       = 1.01
	fewBroken  = 1
	fall       = 0.002
	floorShare = 2
	// A run must end with no rule broken. So from the share mendFrom of it on, all weights rise
	// together while any is, by at most mostFactor.
	mendFrom   = 0.7
	factorRise = 1.02
	mostFactor = 20
	// Of 100 moves, so many start at a broken row.
	atBroken = 50
	// longestStretch is the most neighbours that move together.
	longestStretch = 10
)

// A Search is not safe for concurrent use.
type Search struct {
	// Runs counts those that have cooled to the end.
	Runs int

	*shape.Shape
	*network
	sign   int // of the goal in the cost
	source *rand.PCG
	random *rand.Rand

	decisions  []model.Var
	isDecision []bool
	cells      []cell // by variable
	places     []int  // for one stretch at a time

	// A run cools from hot to cold in length moves, of which so many are made.
	hot, temperature float64
	moves, length    int
	// pendingFall is the share that all weights are yet to lose. To go through all rows takes long, so
	// it is saved up.
	pendingFall float64
	// weightFactor multiplies all weights.
	weightFactor float64
}

// New returns a search, or nil if the model leaves nothing to decide.
func New(ctx context.Context, of *shape.Shape) (s *Search, err error) {
	s = &Search{Shape: of, sign: 1, weightFactor: 1, source: rand.NewPCG(0, 3), decisions: of.Decisions().Vars}
	if len(s.decisions) == 0 {
		return nil, nil
	}
	if s.network, err = build(ctx, of); err != nil {
		return nil, err
	}
	if s.random = rand.New(s.source); s.Model.Objective().Maximize {
		s.sign = -1
	}
	s.isDecision, s.cells = make([]bool, len(s.Domains)), make([]cell, len(s.Domains))
	for _, v := range s.decisions {
		s.isDecision[v] = true
	}
	for _, stated := range s.Families {
		f, stride := &family{vars: stated.Vars}, len(stated.Vars)
		for _, length := range stated.Lengths {
			if stride /= length; length > 1 {
				f.axes = append(f.axes, axis{length, stride})
			}
		}
		for place, v := range f.vars {
			s.cells[v] = cell{f, place}
		}
	}
	if err := s.calibrate(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Search) cost() int { return s.sign * s.values[s.Goal] }

// calibrate takes the temperature and the first weights from what small moves do to the cost.
func (s *Search) calibrate(ctx context.Context) error {
	const samples, mostSteps = 300, 10_000_000
	sizes := []float64{1}
	for i, end := 0, s.steps+mostSteps; i < min(samples, 4*len(s.decisions)) && s.steps < end; i++ {
		if err := limit.Err(ctx); err != nil {
			return err
		}
		before, v := s.cost(), s.decisions[s.below(len(s.decisions))]
		s.assign(v, s.another(v))
		s.settle()
		if s.keep(); s.cost() != before {
			sizes = append(sizes, math.Abs(float64(s.cost()-before)))
		}
	}
	slices.Sort(sizes)
	large := sizes[len(sizes)*3/4]
	s.hot, s.length = max(large*hotShare, cold), firstRun*len(s.decisions)
	for i := range s.rows {
		s.rows[i].weight = large / float64(s.rows[i].unit)
	}
	return nil
}

// Run searches for so many steps, each of some nanoseconds. It returns the best solution
// that it has met with a cost of at most high, or nil.
func (s *Search) Run(steps int64, high int) (best model.Assignment) {
	const stepsPerMove, valuesPerStep = 30, 8
	for end := s.steps + steps; s.steps < end; {
		if s.moves%period == 0 {
			s.reweigh()
		}
		s.moves, s.steps = s.moves+1, s.steps+stepsPerMove
		if s.try(); len(s.broken) == 0 && s.cost() <= high {
			best, high = append(best[:0], s.values[:len(s.Domains)]...), s.cost()-1
			s.steps += int64(len(best) / valuesPerStep)
		}
	}
	return best
}

// try proposes a move, and makes it if it costs no more than the temperature allows.
func (s *Search) try() {
	before := s.cost()
	if s.propose(); len(s.changes) == 0 {
		return
	}
	s.settle()
	spare := (s.temperature*s.random.ExpFloat64() - float64(s.cost()-before)) / s.weightFactor
	if spare+s.penalty < 0 || spare < s.penaltyChange() { // the first test saves most of the second
		s.undo()
	} else {
		s.keep()
	}
}

// reweigh cools a little, and makes the broken rows dearer.
func (s *Search) reweigh() {
	const heaviest, worthPaying = 1e30, 0.1
	if s.moves >= s.length {
		s.weightFactor, s.Runs = 1, s.Runs+1
		s.moves, s.length = 0, 2*s.length
	}
	s.temperature = s.hot * math.Pow(min(cold/s.hot, leastCooling), float64(s.moves)/float64(s.length))
	if len(s.broken) == 0 {
		s.weightFactor = max(1, s.weightFactor/factorRise)
	} else if float64(s.moves) >= mendFrom*float64(s.length) {
		s.weightFactor = min(s.weightFactor*factorRise, mostFactor)
	}
	if len(s.broken) <= fewBroken {
		s.pendingFall += fall
	}
	if s.pendingFall >= worthPaying {
		for i := range s.rows {
			r := &s.rows[i]
			r.weight = max(r.weight*(1-s.pendingFall), s.hot*floorShare/float64(r.unit))
		}
		s.pendingFall, s.steps = 0, s.steps+int64(len(s.rows))
	}
	s.penalty = 0
	for _, i := range s.broken {
		r := &s.rows[i]
		r.weight = min(r.weight*rise, heaviest)
		s.penalty += r.weight * float64(r.excess(r.sum))
	}
	s.steps += int64(len(s.broken))
}
