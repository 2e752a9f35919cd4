package flatzinc

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/compile/partition"
	"github.com/clausal-sat/clausal/model"
)

// placeVariables drafts the model's variables. It uses up the calls that make two
// variables one, as bool2int does, or that only narrow a domain, and returns the others.
func (t *translator) placeVariables() (rest []*call) {
	groups := partition.New(len(t.variables))
	for i := range t.calls {
		if c := &t.calls[i]; !t.absorb(c, groups) {
			rest = append(rest, c)
		}
	}
	t.places = make([]model.Var, len(t.variables))
	for i, v := range t.variables {
		switch leader := groups.Leader(i); {
		case v.sort == setSort:
			t.places[i] = t.placeSet(v)
		case leader == i:
			t.places[i] = t.add(draft{name: v.name, at: v.at, domain: v.domain})
		default:
			t.places[i] = t.places[leader]
			shared := &t.drafts[t.places[i]].domain
			*shared = shared.Intersect(v.domain)
		}
	}
	return rest
}

func (t *translator) absorb(c *call, groups partition.Sets) bool {
	if len(c.args) != 2 || !c.args[0].isVar {
		return false
	}
	a, b := c.args[0], c.args[1]
	switch c.name {
	case "bool2int", "int_eq", "bool_eq":
		if lookUp(c); b.isVar {
			groups.Join(a.n, b.n)
			return true
		}
	case "set_in":
		if lookUp(c); !b.isVar {
			domain := &t.variables[a.n].domain
			*domain = domain.Intersect(t.sets[b.n])
			return true
		}
	}
	return false
}

func (t *translator) placeSet(v variable) (first model.Var) {
	if v.domain.Len() > mostMembers {
		fail(v.at, "the set %.40s needs a range of at most %d possible members", v.name, mostMembers)
	}
	first = model.Var(len(t.drafts))
	for member := range v.domain.Values() {
		t.add(draft{name: fmt.Sprintf("%s{%d}", v.name, member), at: v.at, domain: model.Range(0, 1)})
	}
	return first
}
