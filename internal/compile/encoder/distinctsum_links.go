package encoder

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// This file ties cages to the all-different rules that they meet, so that unit
// propagation can act on "the cage has a 7" before it knows where.

// linksCages reports whether the formula should spend clauses on that.
func (e *Encoder) linksCages() bool { return e.options.Encoding == Compact && !e.crowded }

// cagesWithin splits the variables into some cages that are proper parts of
// them, and the rest. Of two cages that overlap, the earlier rule wins.
func (e *Encoder) cagesWithin(vars []model.Var) (cages []*cage, rest []model.Var) {
	rest = vars
	for _, c := range e.cages.all {
		if len(c.vars) < 2 || len(c.vars) >= len(vars) || !subset(c.vars, rest) {
			continue
		}
		if others := without(rest, c.vars); len(others) == len(rest)-len(c.vars) { // or else one comes twice
			cages, rest = append(cages, c), others
		}
	}
	return cages, rest
}

// groupsOf returns the all-different rules on v that rest on no clue. A cage's
// clauses may rely on those, and still be charged to the cage alone.
func (e *Encoder) groupsOf(v model.Var) [][]model.Var {
	if e.cages.groups == nil {
		e.cages.groups = make([][][]model.Var, e.stated.NumVars())
		for _, rule := range e.stated.Rules() {
			if c, ok := rule.Constraint.(model.AllDifferent); ok && len(rule.Clues) == 0 && !rule.Implied {
				for _, member := range c.Vars {
					e.cages.groups[member] = append(e.cages.groups[member], c.Vars)
				}
			}
		}
	}
	if int(v) >= len(e.cages.groups) { // a helper of the encoder's own
		return nil
	}
	return e.cages.groups[v]
}

// inOneGroup reports whether a single one of those rules covers the variables.
func (e *Encoder) inOneGroup(vars []model.Var) bool {
	return len(vars) > 0 && slices.ContainsFunc(e.groupsOf(vars[0]), func(group []model.Var) bool { return subset(vars, group) })
}

// maxUnseen keeps to the short pointing clauses. Longer ones seldom propagate.
const maxUnseen = 2

// point says that a value which both the cage and an outsider have is in a part
// of the cage that the outsider does not see.
func (e *Encoder) point(c *cage, values model.Domain) {
	seenBy := map[model.Var][]model.Var{} // the cage's variables that another differs from
	for _, v := range c.vars {
		for _, group := range e.groupsOf(v) {
			for _, other := range group {
				if !slices.Contains(seenBy[other], v) {
					seenBy[other] = append(seenBy[other], v)
				}
			}
		}
	}
	for _, outsider := range without(slices.Sorted(maps.Keys(seenBy)), c.vars) {
		seen := seenBy[outsider]
		if len(seen) < max(2, len(c.vars)-maxUnseen) || e.inOneGroup(append(slices.Clip(c.vars), outsider)) {
			continue
		}
		unseen := without(c.vars, seen)
		for value := range e.domain(outsider).Intersect(values).Values() {
			both := []cnf.Lit{-e.uses(c, value), -e.views.Is(outsider, value)}
			e.w.Clause(e.appendTakers(both, unseen, value)...)
		}
	}
}

func subset(vars, others []model.Var) bool {
	return !slices.ContainsFunc(vars, func(v model.Var) bool { return !slices.Contains(others, v) })
}

func without(vars, others []model.Var) []model.Var {
	return slices.DeleteFunc(slices.Clone(vars), func(v model.Var) bool { return slices.Contains(others, v) })
}
