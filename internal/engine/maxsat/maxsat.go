// Package maxsat solves MaxSAT problems that have soft clauses by the hundred thousand. The
// optimiser finds solutions and lower bounds, and local search improves the solutions (climb.go).
//
// A term of an objective takes a kilobyte or two. Where there is no room for so many, the
// optimiser gets a coarser problem, in which a whole group of soft clauses costs its least weight
// if any of them is false. Nothing costs more there than it really does, so its lower bounds hold.
// If its optimum is no optimum of the real problem, the groups that hid some cost are broken up.
package maxsat

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// The optimiser has room for so many bytes, which leaves the rest of a gigabyte to a long search
// and the collector. It gets a few groups in any case. Tests lower both.
var room, fewGroups = 560 << 20, 10_000

// About how many bytes the optimiser takes, as measured.
const perVariable, perLiteral, perUnit, perGroup = 450, 50, 750, 1200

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
	numLiterals int
	best        optimize.Improvement
	improved    func(optimize.Improvement)
}

func (s *search) isProved() bool { return s.best.Values != nil && s.best.Objective == s.best.Bound }

func (s *search) run(ctx context.Context, e engine.Incremental, stats *engine.Stats) error {
	const bytesPerVariable = 120 // of the model
	if err := limit.Reserve(ctx, s.Hard.NumVars(), bytesPerVariable); err != nil {
		return err
	}
	for range s.literals {
		s.numLiterals++
	}
	for _, value := range []bool{false, true} { // a lucky guess need not wait for the solver
		if values := slices.Repeat([]bool{value}, s.Hard.NumVars()+1); s.Hard.Falsified(values) < 0 {
			if err := s.climb(ctx, values); err != nil || s.isProved() {
				return err
			}
		}
	}
	for groups := s.firstGroups(); s.fit(slices.Values(groups)); {
		optimum, err := s.optimize(ctx, e, engine.Query{Model: s.coarse(groups), Stats: stats})
		if err != nil || optimum == nil || s.isProved() {
			return err
		}
		groups = s.breakUp(groups, optimum)
	}
	return ErrTooManyGroups
}

// firstGroups are single clauses if those fit. Larger groups hide least if their clauses weigh alike.
func (s *search) firstGroups() []group {
	all := make(group, 0, len(s.Weights))
	for i, weight := range s.Weights {
		if weight > 0 {
			all = append(all, int32(i))
		}
	}
	if singles := slices.Chunk(all, 1); s.fit(singles) {
		return slices.Collect(singles)
	}
	slices.SortFunc(all, func(a, b int32) int { return cmp.Or(s.Weights[a]-s.Weights[b], int(a-b)) })
	return slices.Collect(slices.Chunk(all, len(all)/fewGroups+1))
}

// fit reports whether the optimiser has room for the groups.
func (s *search) fit(groups iter.Seq[group]) bool {
	size, count := perVariable*s.Hard.NumVars()+perLiteral*s.numLiterals, 0
	for g := range groups {
		if count++; s.unit(g) != 0 {
			size += perUnit
		} else {
			size += perGroup
		}
	}
	return size <= room || count <= 4*fewGroups
}

// unit returns the literal of a group that has only one, or else 0.
func (p Problem) unit(g group) cnf.Lit {
	if clause := p.Soft.Clause(int(g[0])); len(g) == 1 && len(clause) == 1 {
		return clause[0]
	}
	return 0
}

// coarse returns the model in which a Boolean for each group excuses all of its clauses.
func (s *search) coarse(groups []group) *model.Model {
	m := new(model.Model)
	for range s.Hard.NumVars() {
		m.NewBool("a variable")
	}
	clauses := make(model.Clauses, 0, s.numLiterals+s.Hard.NumClauses()+2*len(s.Weights))
	add := func(clause cnf.Clause, end ...int32) {
		for _, lit := range clause {
			clauses = append(clauses, int32(lit))
		}
		clauses = append(clauses, end...)
	}
	for _, clause := range s.Hard.Clauses() {
		add(clause, 0)
	}
	cost, most := model.Linear{Op: model.Equal}, 0
	for _, g := range groups {
		lit, weight := s.unit(g), s.Weights[g[0]]
		if lit == 0 {
			lit = -cnf.Lit(m.NewHelperBool("a group is excused") + 1)
			for _, i := range g {
				add(s.Soft.Clause(int(i)), int32(-lit), 0)
			}
		}
		if most += weight; lit > 0 {
			cost.Total, weight = cost.Total-weight, -weight
		}
		cost.Terms = append(cost.Terms, model.Var(lit.Var()-1).Times(weight))
	}
	// The optimiser would copy all the variables to add this one.
	total := m.NewHelper("the cost", model.Between(0, most))
	cost.Terms = append(cost.Terms, total.Times(-1))
	m.Require("the clauses", clauses)
	m.Require("the cost", cost)
	m.Minimize(total)
	return m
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
		if slices.ContainsFunc(g, func(i int32) bool { return p.isFalse(int(i), values) }) {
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
	c, err := newClimber(ctx, s.Problem, values)
	if err != nil {
		return cmp.Or(s.offer(values, s.cost(values)), err)
	}
	for gain := math.MaxInt; ; {
		cost := s.cost(values)
		if err := s.offer(values, cost); err != nil || gain <= cost/leastShare || s.isProved() {
			return err
		}
		if gain, err = c.sweep(ctx); err != nil {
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
