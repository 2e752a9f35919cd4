package flatzinc

import (
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// mostMembers is the most possible members of a set that becomes Booleans.
const mostMembers = 1 << 20

// A set is a constant, or else has a Boolean for each possible member.
type set struct {
	possible model.Domain
	// first is the Boolean of the least possible member, or none for a constant.
	first model.Var
}

func (t *translator) set(x term) set {
	if x.isVar {
		return set{t.variables[x.n].domain, t.places[x.n]}
	}
	return set{t.sets[x.n], none}
}

func (s set) has(member int) model.Constraint {
	if s.first == none || !s.possible.Has(member) {
		return fixed(s.possible.Has(member))
	}
	return s.first + model.Var(s.possible.Index(member))
}

// members yields what any of the sets may hold, in increasing order.
func (t *translator) members(sets ...set) iter.Seq[int] {
	var all model.Domain
	for _, s := range sets {
		all = all.Union(s.possible)
	}
	if all.Len() > mostMembers {
		fail(t.current.at, "the sets of %s may have at most %d members", t.current.name, mostMembers)
	}
	t.reserve(all.Len()*len(sets), bytesPerPart)
	return all.Values()
}

func init() {
	register("set_in", setIn, intVar, setVar)
	register("set_card", func(t *translator, args []value) model.Constraint {
		s := t.set(args[0].term)
		return model.Eq(model.Count(lists.Map(slices.Collect(t.members(s)), s.has)...), t.expr(args[1].term))
	}, setVar, intVar)
	register("set_subset", subset, setVar, setVar)
	register("set_superset", swapped(subset), setVar, setVar)
	register("set_eq", sameSet, setVar, setVar)
	register("set_ne", negated(sameSet), setVar, setVar)
	register("set_le", setAtMost, setVar, setVar)
	register("set_lt", negated(swapped(setAtMost)), setVar, setVar)

	operator := func(name string, join func(a, b model.Constraint) model.Constraint) {
		register(name, func(t *translator, args []value) model.Constraint {
			a, b, result := t.set(args[0].term), t.set(args[1].term), t.set(args[2].term)
			var all model.And
			for member := range t.members(a, b, result) {
				all = append(all, model.Iff{A: result.has(member), B: join(a.has(member), b.has(member))})
			}
			return all
		}, setVar, setVar, setVar)
	}
	operator("set_union", func(a, b model.Constraint) model.Constraint { return model.Or{a, b} })
	operator("set_intersect", func(a, b model.Constraint) model.Constraint { return model.And{a, b} })
	operator("set_diff", func(a, b model.Constraint) model.Constraint { return model.And{a, model.Not{Of: b}} })
	operator("set_symdiff", func(a, b model.Constraint) model.Constraint { return model.Xor{a, b} })
	register("array_set_element array_var_set_element array_var_set_element_nonshifted", setElement, intVar, setVars, setVar)
}

func setIn(t *translator, args []value) model.Constraint {
	x, s := t.variable(args[0].term), t.set(args[1].term)
	if !args[0].isVar {
		return s.has(args[0].n)
	}
	possible := model.In{Var: x, Values: s.possible}
	if s.first == none {
		return possible
	}
	all := model.And{possible}
	for member := range t.members(set{possible: s.possible.Intersect(t.drafts[x].domain)}) {
		all = append(all, model.If{When: x.Is(member), Then: s.has(member)})
	}
	return all
}

func subset(t *translator, args []value) model.Constraint {
	a, b := t.set(args[0].term), t.set(args[1].term)
	var all model.And
	for member := range t.members(a) {
		all = append(all, model.If{When: a.has(member), Then: b.has(member)})
	}
	return all
}

func sameSet(t *translator, args []value) model.Constraint {
	a, b := t.set(args[0].term), t.set(args[1].term)
	var all model.And
	for member := range t.members(a, b) {
		all = append(all, model.Iff{A: a.has(member), B: b.has(member)})
	}
	return all
}

// setAtMost compares the sorted lists of members, as a dictionary does. The least member
// that is in one set alone decides: that set comes first, unless the other ends there.
func setAtMost(t *translator, args []value) model.Constraint {
	a, b := t.set(args[0].term), t.set(args[1].term)
	ordered, aGoesOn, bGoesOn := fixed(true), fixed(false), fixed(false)
	for _, member := range slices.Backward(slices.Collect(t.members(a, b))) {
		inA, inB := a.has(member), b.has(member)
		ordered = t.define(model.Or{
			model.And{model.Iff{A: inA, B: inB}, ordered},
			model.And{inA, model.Not{Of: inB}, bGoesOn},
			model.And{inB, model.Not{Of: inA}, model.Not{Of: aGoesOn}},
		})
		aGoesOn, bGoesOn = t.define(model.Or{inA, aGoesOn}), t.define(model.Or{inB, bGoesOn})
	}
	return ordered
}

func setElement(t *translator, args []value) model.Constraint {
	index, entries := t.variable(args[0].term), args[1].items
	all := model.And{model.In{Var: index, Values: model.Between(1, len(entries))}}
	for i, entry := range entries {
		all = append(all, model.If{When: index.Is(i + 1), Then: sameSet(t, []value{{term: entry}, args[2]})})
	}
	return all
}
