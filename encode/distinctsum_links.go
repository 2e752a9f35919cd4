package encode

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// The clauses of this file tie a cage to the all-different groups that it
// meets. They follow from the rest, and let unit propagation act on "the cage
// has a 7" before it knows where.

// A group is an all-different rule that rests on no clue. So a cage's clauses
// may rely on it, and still be charged to the cage alone.
type group struct {
	vars []model.Var
	// full is set if there are no values to spare, so that each is used.
	full bool
}

// groupsOf returns the groups that v is in.
func (e *encoder) groupsOf(v model.Var) []*group {
	if e.groups == nil {
		e.groups = make([][]*group, len(e.domains))
		for _, rule := range e.model.Rules() {
			if c, ok := rule.Constraint.(model.AllDifferent); ok && len(rule.Clues) == 0 && !rule.Implied {
				g := &group{c.Vars, len(e.valuesOf(c.Vars)) == len(c.Vars)}
				for _, member := range c.Vars {
					e.groups[member] = append(e.groups[member], g)
				}
			}
		}
	}
	return e.groups[v]
}

// groupsAround returns the groups that hold all of the variables.
func (e *encoder) groupsAround(vars []model.Var) []*group {
	if len(vars) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.groupsOf(vars[0])), func(g *group) bool { return len(without(vars, g.vars)) > 0 })
}

func without(vars, others []model.Var) []model.Var {
	return slices.DeleteFunc(slices.Clone(vars), func(v model.Var) bool { return slices.Contains(others, v) })
}

// maxUnseen keeps to the short pointing clauses. Longer ones seldom propagate.
const maxUnseen = 2

func (e *encoder) linkToGroups(c *cage) {
	for _, g := range e.groupsAround(c.vars) {
		if g.full {
			e.claim(c, without(g.vars, c.vars))
		}
	}
	seenBy := map[model.Var][]model.Var{} // the cage's variables that another differs from
	for _, v := range c.vars {
		for _, g := range e.groupsOf(v) {
			for _, other := range g.vars {
				if !slices.Contains(seenBy[other], v) {
					seenBy[other] = append(seenBy[other], v)
				}
			}
		}
	}
	for _, outsider := range without(slices.Sorted(maps.Keys(seenBy)), c.vars) {
		if seen := seenBy[outsider]; len(seen) > 1 && len(c.vars)-len(seen) <= maxUnseen {
			e.point(c, outsider, without(c.vars, seen))
		}
	}
}

// claim says that a value which is not in the rest of a full group is in the cage.
func (e *encoder) claim(c *cage, rest []model.Var) {
	for value := range c.values.Values() {
		e.group = e.appendTakers(append(e.group[:0], c.used(value)), rest, value)
		e.clause(e.group...)
	}
}

// point says that a value which both the cage and an outsider have is in a part
// of the cage that the outsider does not see.
func (e *encoder) point(c *cage, outsider model.Var, unseen []model.Var) {
	for value := range e.domains[outsider].Intersect(c.values).Values() {
		e.group = e.appendTakers(append(e.group[:0], -c.used(value), -e.is(outsider, value)), unseen, value)
		e.clause(e.group...)
	}
}
