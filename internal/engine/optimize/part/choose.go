package part

import (
	"cmp"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// This file chooses the decisions to free.

// A Way is one way to choose.
type Way struct {
	// Most is how many variables there are to choose from.
	Most int
	// IsGuided keeps each chosen variable to its value and its Support (RINS; Danna and others, 2005).
	IsGuided bool
	group    *group
	choose   func(c *Cutter, g *group, size int) []model.Var
}

// A group is the decisions to choose from. The others are its followers, such as a slack or
// a second view of the same thing. They are free whenever a rule ties them to a free variable.
type group struct {
	shape.Family
	has []bool
	// follows is set for a follower, and for what is defined by one. It is nil if there are none.
	follows []bool
}

func (c *Cutter) newGroup(f shape.Family) *group {
	g := &group{Family: f, has: make([]bool, len(c.own)), follows: make([]bool, len(c.own))}
	for _, v := range f.Vars {
		g.has[v] = c.IsDecision(v)
	}
	for v := range model.Var(len(c.own)) {
		g.follows[v] = c.IsDecision(v) && !g.has[v] && v != c.Goal
	}
	for _, v := range c.Order {
		r := &c.rules[c.Definitions[v].Rule]
		g.follows[v] = !r.isTotal && slices.ContainsFunc(r.scope, func(input model.Var) bool { return g.follows[input] })
	}
	if !slices.Contains(g.follows, true) {
		g.follows = nil
	}
	return g
}

// Ways returns the ways that suit the model: some for each family, and then for all decisions
// together, unless one family has them all.
func (c *Cutter) Ways() (ways []Way) {
	families, hasAll := c.Families, false
	for i := 0; i <= len(families) && !hasAll; i++ {
		f := c.Decisions()
		if i < len(families) {
			f = families[i]
		}
		if len(f.Vars) == 0 {
			break
		}
		g := c.newGroup(f)
		add := func(choose func(*Cutter, *group, int) []model.Var) {
			ways = append(ways, Way{Most: len(f.Vars), group: g, choose: choose})
		}
		add((*Cutter).byTies)
		add((*Cutter).byCost)
		add(byIndices(noAxis))
		ways = append(ways, Way{Most: len(f.Vars), IsGuided: true, group: g, choose: byIndices(noAxis)})
		for axis := range f.Lengths {
			if len(f.Lengths) > 1 {
				add(byIndices(axis))
			}
		}
		if len(f.Lengths) == 1 && c.Domains[f.Vars[0]].Len() > 2 {
			add((*Cutter).byValues)
		}
		hasAll = g.follows == nil
	}
	return ways
}

const noAxis = -1

// byIndices chooses some indices on each axis of a family, and frees the box that they span.
// The box is thin along the given axis, as a few people over all days are. With noAxis it is
// alike on every axis.
func byIndices(thin int) func(*Cutter, *group, int) []model.Var {
	return func(c *Cutter, g *group, size int) []model.Var {
		counts, share := slices.Clone(g.Lengths), min(float64(size)/float64(len(g.Vars)), 1)
		narrow := func(axis int, by float64) {
			counts[axis] = min(max(int(by*float64(g.Lengths[axis])+c.random.Float64()), 2), g.Lengths[axis])
			share = min(share*float64(g.Lengths[axis])/float64(counts[axis]), 1)
		}
		others := c.random.Perm(len(counts))
		if thin != noAxis {
			narrow(thin, share)
			others = slices.DeleteFunc(others, func(axis int) bool { return axis == thin })
		}
		for i, axis := range others {
			narrow(axis, math.Pow(share, 1/float64(len(others)-i)))
		}
		places := []int{0}
		for axis, length := range g.Lengths {
			var longer []int
			for _, index := range c.indices(counts[axis], length, axis > 0) {
				for _, place := range places {
					longer = append(longer, place*length+index)
				}
			}
			places = longer
		}
		return lists.Map(places, func(place int) model.Var { return g.Vars[place] })
	}
}

// indices returns so many numbers below a length: scattered, or in a run. Time is most often
// on a later axis, so runs are likelier there.
func (c *Cutter) indices(count, length int, isLater bool) []int {
	chosen := make([]int, 0, count)
	if odds := c.random.IntN(6); odds == 0 || isLater && odds < 5 || !isLater && odds < 2 {
		first := min(max(c.random.IntN(length+1)-(count+1)/2, 0), length-count)
		for i := range count {
			chosen = append(chosen, first+i)
		}
		return chosen
	}
	taken := map[int]bool{} // by Floyd's sampling
	for last := length - count; last < length; last++ {
		index := c.random.IntN(last + 1)
		if taken[index] {
			index = last
		}
		chosen, taken[index] = append(chosen, index), true
	}
	return chosen
}

// byValues frees the variables whose values are nearest to those of two others: the items
// in two bins, or the tasks around two times.
func (c *Cutter) byValues(g *group, size int) []model.Var {
	a, b := c.values[c.among(g.Vars)], c.values[c.among(g.Vars)]
	if c.random.IntN(2) == 0 {
		b = a
	}
	distance := func(v model.Var) int { x := c.values[v]; return min(max(x-a, a-x), max(x-b, b-x)) }
	vars := slices.Clone(g.Vars)
	c.random.Shuffle(len(vars), func(i, j int) { vars[i], vars[j] = vars[j], vars[i] })
	slices.SortStableFunc(vars, func(v, w model.Var) int { return cmp.Compare(distance(v), distance(w)) })
	c.part.Work += int64(len(vars))
	return vars[:min(size, len(vars))]
}

func (c *Cutter) among(vars []model.Var) model.Var { return vars[c.random.IntN(len(vars))] }

// byTies frees variables that rules tie together.
func (c *Cutter) byTies(g *group, size int) []model.Var { return c.grow(g, size, g.Vars) }

// byCost is byTies from a term of the objective that is far from its best.
func (c *Cutter) byCost(g *group, size int) []model.Var {
	const tries = 12
	from, worst := g.Vars, 0
	for range min(tries, len(c.costs)) {
		term := c.costs[c.random.IntN(len(c.costs))]
		value, _ := term.Value(c.values)
		span := bounds.Of(bounds.Domains(c.Domains), term)
		loss := value - span.Low
		if c.Model.Objective().Maximize {
			loss = span.High - value
		}
		if scope := term.Scope(); loss > worst && len(scope) > 0 {
			from, worst = scope, loss
		}
	}
	return c.grow(g, size, from)
}

// grow collects members of the group by random steps from rule to rule. It starts at some of
// the given variables.
func (c *Cutter) grow(g *group, size int, from []model.Var) (chosen []model.Var) {
	const stepsEach, stepsPerStart = 12, 30
	var reached []model.Var
	for step := 0; len(chosen) < size && step < stepsEach*size; step++ {
		v := c.among(from)
		if step%stepsPerStart != 0 && len(reached) > 0 {
			v = c.neighbour(c.among(reached))
		}
		for c.Definitions[v].Value != nil && c.random.IntN(stepsPerStart) > 0 {
			v = c.among(c.rules[c.Definitions[v].Rule].scope)
		}
		if c.seen.set(int32(v)) {
			if reached = append(reached, v); g.has[v] {
				chosen = append(chosen, v)
			}
		}
		c.part.Work++
	}
	return chosen
}

// neighbour returns a variable that shares a rule with v, or with one that v helps to define.
func (c *Cutter) neighbour(v model.Var) model.Var {
	for len(c.uses[v]) > 0 {
		r := &c.rules[c.uses[v][c.random.IntN(len(c.uses[v]))].rule]
		switch {
		case r.isTotal:
			return v
		case r.defines == none || r.defines == v || len(r.scope) > 2 && c.random.IntN(2) == 0:
			return c.among(r.scope)
		}
		v = r.defines
	}
	return v
}
