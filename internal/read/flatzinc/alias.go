package flatzinc

import (
	"cmp"
	"fmt"

	"github.com/clausal-sat/clausal/internal/partition"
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
	t.places, t.drafts = make([]model.Var, len(t.variables)), make([]draft, 0, t.countVariables())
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

// countVariables returns the most variables that the declarations can make. It refuses
// sets that are too large before any has been spelled out.
func (t *translator) countVariables() (count int) {
	for _, v := range t.variables {
		if v.sort != setSort {
			count++
			continue
		}
		if v.domain.Len() > mostMembers {
			fail(v.at, "%.40s needs a range of at most %d possible members", cmp.Or(v.authorsName(), "this set"), mostMembers)
		}
		if count += v.domain.Len(); count > mostVariables {
			fail(v.at, "the model goes beyond the limit of %d variables", mostVariables)
		}
	}
	t.reserve(count, bytesPerItem)
	return count
}

func (t *translator) placeSet(v variable) (first model.Var) {
	first = model.Var(len(t.drafts))
	for member := range v.domain.Values() {
		t.add(draft{name: fmt.Sprintf("%s{%d}", v.name, member), at: v.at, domain: model.Range(0, 1)})
	}
	return first
}
