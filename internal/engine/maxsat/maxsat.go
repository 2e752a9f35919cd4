// Package maxsat solves MaxSAT problems that have too many soft clauses for each to be a term of
// an objective, which takes a kilobyte or two.
//
// The optimiser gets a coarser problem, in which a whole group of soft clauses costs its least
// weight if any of them is false. Nothing costs more there than it really does, so its lower
// bounds hold. Its solutions are improved by local search (climb.go). If its optimum is no
// optimum of the real problem, the groups that hid some of the cost are broken up.
package maxsat

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// How many groups there are at first, and at most. Tests lower them.
var firstGroups, mostGroups = 10_000, 60_000

// ErrTooManyGroups ends a search that could only go on with more memory.
var ErrTooManyGroups = errors.New("a better solution may exist, but looking for it takes a kilobyte or two for each soft clause")

// A Problem has a weight for each of its soft clauses. Hard has all the variables.
type Problem struct {
	Hard, Soft *cnf.Formula
	Weights    []int
}

// Best is answer.Best for the problem, where the variable v is model.Var(v-1). It takes one
// core, since each further one would need a copy of the clauses.
func (p Problem) Best(ctx context.Context, e engine.Incremental, stats *engine.Stats, improved func(optimize.Improvement)) (optimize.Improvement, error) {
	s := &search{Problem: p, improved: improved}
	err := s.run(ctx, e, stats)
	s.best.Optimal = s.isProved()
	return s.best, err
}

// A group lists soft clauses, the lightest first.
type group []int32

type search struct {
	Problem
	climber  *climber
	best     optimize.Improvement
	improved func(optimize.Improvement)
}

func (s *search) isProved() bool { return s.best.Values != nil && s.best.Objective == s.best.Bound }

func (s *search) run(ctx context.Context, e engine.Incremental, stats *engine.Stats) (err error) {
	if s.climber, err = newClimber(ctx, s.Problem); err != nil {
		return err
	}
	if allFalse := make(cnf.Assignment, s.Hard.NumVars()+1); s.Hard.Falsified(allFalse) < 0 {
		if err := s.climb(ctx, allFalse); err != nil || s.isProved() {
			return err
		}
	}
	for groups := s.byWeight(); len(groups) <= mostGroups; {
		m, err := s.coarse(ctx, groups)
		if err != nil {
			return err
		}
		optimum, err := s.optimize(ctx, e, engine.Query{Model: m, Stats: stats})
		if err != nil || optimum == nil || s.isProved() {
			return err
		}
		groups = s.breakUp(groups, optimum)
	}
	return ErrTooManyGroups
}

// byWeight returns the first groups. They hide least if their clauses weigh alike.
func (p Problem) byWeight() []group {
	all := make(group, 0, len(p.Weights))
	for i, weight := range p.Weights {
		if weight > 0 {
			all = append(all, int32(i))
		}
	}
	slices.SortFunc(all, func(a, b int32) int { return cmp.Or(p.Weights[a]-p.Weights[b], int(a-b)) })
	return slices.Collect(slices.Chunk(all, len(all)/firstGroups+1))
}

// coarse returns the model in which a Boolean for each group excuses all of its clauses.
func (s *search) coarse(ctx context.Context, groups []group) (*model.Model, error) {
	const bytesPerVariable = 120
	if err := limit.Reserve(ctx, s.Hard.NumVars()+len(groups), bytesPerVariable); err != nil {
		return nil, err
	}
	m := new(model.Model)
	for range s.Hard.NumVars() {
		m.NewBool("a variable")
	}
	clauses := make(model.Clauses, 0, len(s.climber.clauses)+s.Hard.NumClauses()+2*len(s.Weights))
	add := func(clause cnf.Clause, end ...int32) {
		for _, lit := range clause {
			clauses = append(clauses, int32(lit))
		}
		clauses = append(clauses, end...)
	}
	for _, clause := range s.Hard.Clauses() {
		add(clause, 0)
	}
	cost := model.Sum{model.Const(0)}
	for _, g := range groups {
		excuse := m.NewHelperBool("a group is excused")
		cost = append(cost, excuse.Times(s.Weights[g[0]]))
		for _, i := range g {
			add(s.Soft.Clause(int(i)), int32(excuse)+1, 0)
		}
	}
	m.Require("the clauses", clauses)
	m.Minimize(cost)
	return m, nil
}

// optimize returns the optimum of a coarse model, or nil if it has no solution. It stops early
// once the best solution is proved.
func (s *search) optimize(ctx context.Context, e engine.Incremental, q engine.Query) (values cnf.Assignment, err error) {
	cheapest := math.MaxInt
	for next, err := range optimize.Improvements(ctx, e, q) {
		if err != nil {
			return nil, err
		}
		s.best.Bound, values = max(s.best.Bound, next.Bound), make(cnf.Assignment, s.Hard.NumVars()+1)
		for v := range s.Hard.NumVars() {
			values[v+1] = next.Values[v] == 1
		}
		if cost := s.cost(values); cost < cheapest || next.Optimal { // a climb takes too long to start from each
			cheapest, err = cost, s.climb(ctx, slices.Clone(values))
		}
		if err != nil || s.isProved() {
			return values, err
		}
	}
	return values, nil
}

// breakUp gives a group of its own to each clause of the groups in which the values make one false.
func (p Problem) breakUp(groups []group, values cnf.Assignment) (finer []group) {
	for _, g := range groups {
		if len(finer) <= mostGroups && slices.ContainsFunc(g, func(i int32) bool { return p.isFalse(int(i), values) }) {
			finer = slices.AppendSeq(finer, slices.Chunk(g, 1))
		} else {
			finer = append(finer, g)
		}
	}
	return finer
}

func (p Problem) isFalse(soft int, values cnf.Assignment) bool {
	return !slices.ContainsFunc(p.Soft.Clause(soft), values.Holds)
}

func (p Problem) cost(values cnf.Assignment) (cost int) {
	for i, weight := range p.Weights {
		if p.isFalse(i, values) {
			cost += weight
		}
	}
	return cost
}

// climb improves a solution for as long as that pays, and offers each stage.
func (s *search) climb(ctx context.Context, values cnf.Assignment) error {
	const leastShare = 2000 // a sweep must gain one part in so many
	s.climber.start(values)
	for gain := math.MaxInt; ; {
		cost := s.cost(values)
		if err := s.offer(values, cost); err != nil || gain <= cost/leastShare || s.isProved() {
			return err
		}
		var err error
		if gain, err = s.climber.sweep(ctx); err != nil {
			return err
		}
	}
}

// offer checks a solution, and reports it if it is the best.
func (s *search) offer(values cnf.Assignment, cost int) error {
	switch {
	case s.best.Values != nil && cost >= s.best.Objective:
		return nil
	case s.Hard.Falsified(values) >= 0 || cost < s.best.Bound:
		return errors.New("the solver's answer is wrong: it breaks a hard clause, or beats the lower bound")
	}
	s.best.Objective, s.best.Values = cost, make(model.Assignment, len(values)-1)
	for v, holds := range values[1:] {
		if holds {
			s.best.Values[v] = 1
		}
	}
	s.improved(s.best)
	return nil
}
