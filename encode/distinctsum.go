package encode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/combination"
	"github.com/clausal-sat/clausal/model"
)

// maxCombinations is where a plain sum becomes the better encoding. A cage of
// the values 1 to 9 has at most 12.
const maxCombinations = 200

// A cage is a distinct sum while it is being encoded.
type cage struct {
	vars []model.Var
	// values are those that any of the variables may take.
	values model.Domain
	// uses has, for each of the values in order, the literal "a variable takes it".
	uses []cnf.Lit
}

func (c *cage) used(value int) cnf.Lit {
	if !c.values.Has(value) {
		return never
	}
	return c.uses[c.values.Index(value)]
}

// distinctSum reasons as a person does about a killer cage: not on running
// totals, but on which combination of values it holds. The solver then learns
// facts such as "this cage has a 7", which hold in whatever order it is filled.
func (e *encoder) distinctSum(sum model.DistinctSum, implied bool) error {
	if len(e.groupsAround(sum.Vars)) == 0 {
		e.allDifferent(sum.Vars)
	}
	values, combinations, ok := e.combinations(sum)
	if !ok {
		plain := model.Linear{Total: sum.Total}
		for _, v := range sum.Vars {
			plain.Terms = append(plain.Terms, model.Term{Coefficient: 1, Var: v})
		}
		return e.linear(plain, implied)
	}
	c := &cage{vars: sum.Vars, values: values}
	for value := range values.Values() {
		c.uses = append(c.uses, e.anyTakes(c.vars, value))
	}
	e.chooseCombination(c, combinations)
	if e.options.Encoding == Compact && !e.crowded {
		e.linkToGroups(c)
	}
	return nil
}

// combinations returns the values that the variables may take, and the sets of
// them that make the total. It reports false if those are too many to list.
func (e *encoder) combinations(sum model.DistinctSum) (values model.Domain, sets []model.Domain, ok bool) {
	list := e.valuesOf(sum.Vars)
	if len(list) > 0 && uint(list[len(list)-1]-list[0]) >= model.MaxSpan {
		return values, nil, false
	}
	values = model.Of(list...)
	origin, n := values.Min(), len(sum.Vars)
	found, ok := combination.Find(values.Bits(origin), n, sum.Total-n*origin, maxCombinations)
	for _, word := range found {
		set := model.FromBits(origin, word)
		if !slices.ContainsFunc(sum.Vars, func(v model.Var) bool { return e.domains[v].Intersect(set).Len() == 0 }) {
			sets = append(sets, set)
		}
	}
	return values, sets, ok
}

// appendTakers appends the literals that say that one of the variables has the value.
func (e *encoder) appendTakers(lits []cnf.Lit, vars []model.Var, value int) []cnf.Lit {
	for _, v := range vars {
		if lit := e.is(v, value); lit != never {
			lits = append(lits, lit)
		}
	}
	return lits
}

// anyTakes returns a literal that holds exactly when one of the variables has the value.
func (e *encoder) anyTakes(vars []model.Var, value int) cnf.Lit {
	takers := e.appendTakers(nil, vars, value)
	switch {
	case slices.Contains(takers, always):
		return always
	case len(takers) == 1:
		return takers[0]
	}
	used := e.fresh(func() string { return fmt.Sprintf("%d is in %s", value, e.spell(vars)) })
	e.implies(used, takers...)
	for _, taker := range takers {
		e.clause(-taker, used)
	}
	return used
}

// chooseCombination says that the values used are one of the combinations.
func (e *encoder) chooseCombination(c *cage, combinations []model.Domain) {
	chosen := make([]cnf.Lit, len(combinations))
	for i, set := range combinations {
		chosen[i] = always
		if len(combinations) > 1 {
			chosen[i] = e.fresh(func() string { return fmt.Sprintf("%s hold %v", e.spell(c.vars), set) })
		}
		// This follows, but only through clauses that are much longer.
		for _, v := range c.vars {
			if e.domains[v].Minus(set).Len() > 0 {
				e.group = e.appendIn(append(e.group[:0], -chosen[i]), v, set)
				e.clause(e.group...)
			}
		}
	}
	e.clause(chosen...)
	for value := range c.values.Values() {
		for _, has := range []bool{true, false} {
			fact := c.used(value)
			if !has {
				fact = -fact
			}
			e.group = append(e.group[:0], -fact)
			for i, set := range combinations {
				if set.Has(value) == has {
					e.clause(-chosen[i], fact)
					e.group = append(e.group, chosen[i])
				}
			}
			e.clause(e.group...)
		}
	}
}

func (e *encoder) spell(vars []model.Var) string {
	names := make([]string, len(vars))
	for i, v := range vars {
		names[i] = e.model.Name(v)
	}
	return strings.Join(names, " ")
}
