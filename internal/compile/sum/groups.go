package sum

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// Literals of which at most one holds can enter a sum as one integer. That makes the
// sum smaller, and its bounds tighter (Bofill and others, 2019).

// WithGroups returns a form with the same value, in which each literal has joined the
// group that has the most of the form's literals.
func (e *Encoder) WithGroups(f Form) Form {
	if !e.options.UseGroups || len(f.Terms) <= 2 {
		return f
	}
	groups, present := &e.views.Groups, map[integer.Group]int{}
	for _, t := range f.Terms {
		for group := range groups.Around(t.Lit) {
			present[group]++
		}
	}
	grouped, members := Form{Constant: f.Constant}, map[integer.Group][]Term{}
	for _, t := range f.Terms {
		best, lit := integer.Group(0), t.Lit
		for group, member := range groups.Around(t.Lit) {
			if present[group] > max(1, present[best]) {
				best, lit = group, member
			}
		}
		if best == 0 {
			grouped.Terms = append(grouped.Terms, t)
			continue
		}
		if lit != t.Lit {
			grouped.Constant += t.Weight
			t.Weight, t.Lit = -t.Weight, lit
		}
		members[best] = append(members[best], t)
	}
	for _, group := range slices.Sorted(maps.Keys(members)) {
		grouped.Add(1, e.weightOf(members[group], groups.OneHolds(group, len(members[group]))))
	}
	return grouped.Normal()
}

// weightOf returns the integer that has the weight of the member that holds, or 0 if none does.
func (e *Encoder) weightOf(members []Term, oneHolds bool) *integer.Integer {
	e.key = Form{Terms: members}.AppendKey(e.key[:0])
	if x := e.grouped[string(e.key)]; x != nil {
		return x
	}
	byWeight, all := map[int][]cnf.Lit{}, []cnf.Lit(nil)
	for _, t := range members {
		byWeight[t.Weight], all = append(byWeight[t.Weight], t.Lit), append(all, t.Lit)
	}
	if !oneHolds {
		byWeight[0] = []cnf.Lit{-e.w.Or(emit.Exact, all...)}
	}
	weights := slices.Sorted(maps.Keys(byWeight))
	direct := lists.Map(weights, func(weight int) cnf.Lit { return e.w.Or(emit.Exact, byWeight[weight]...) })
	if e.grouped == nil {
		e.grouped = map[string]*integer.Integer{}
	}
	x := e.views.NewOneHot(model.Among(weights...), direct, func() string { return e.spellForm(Form{Terms: members}) })
	e.grouped[string(e.key)] = x
	return x
}
