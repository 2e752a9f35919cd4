package encoder

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/combination"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// maxCombinations is where a plain sum becomes the better encoding. A cage of
// the values 1 to 9 has at most 12.
const maxCombinations = 200

// A cage is the variables of a distinct sum.
type cage struct {
	vars []model.Var
	// used holds the literals "one of them has this value" that exist so far.
	used map[int]cnf.Lit
}

// A cageIndex is what the encoder knows of cages and their surroundings.
type cageIndex struct {
	// all is filled before any rule is encoded, and only if cages are linked.
	all    []*cage
	groups [][][]model.Var // by variable, once groupsOf has run
}

func newCage(vars []model.Var) *cage { return &cage{vars, map[int]cnf.Lit{}} }

func (e *Encoder) indexCages() {
	for _, rule := range e.stated.Rules() {
		if sum, ok := rule.Constraint.(model.DistinctSum); ok {
			e.cages.all = append(e.cages.all, newCage(sum.Vars))
		}
	}
}

func (e *Encoder) cageOf(vars []model.Var) *cage {
	if i := slices.IndexFunc(e.cages.all, func(c *cage) bool { return slices.Equal(c.vars, vars) }); i >= 0 {
		return e.cages.all[i]
	}
	return newCage(vars)
}

// distinctSum reasons as a person does about a killer cage: not on running
// totals, but on which combination of values it holds. The solver then learns
// facts such as "this cage has a 7", which hold in whatever order it is filled.
func (e *Encoder) distinctSum(sum model.DistinctSum) {
	if !e.inOneGroup(sum.Vars) {
		e.allDifferent(sum.Vars)
	}
	values, combinations, ok := e.combinations(sum)
	if !ok {
		terms := lists.Map(sum.Vars, func(v model.Var) model.Term { return v.Times(1) })
		e.require(model.Linear{Terms: terms, Total: sum.Total}, true)
		return
	}
	c := e.cageOf(sum.Vars)
	e.chooseCombination(c, values, combinations)
	if e.linksCages() {
		e.point(c, values)
	}
}

// combinations returns the values that the variables may take, and the sets of
// them that make the total. It reports false if those are too many to list.
func (e *Encoder) combinations(sum model.DistinctSum) (values model.Domain, sets []model.Domain, ok bool) {
	list := e.valuesOf(sum.Vars)
	if len(list) > 0 && uint(list[len(list)-1]-list[0]) >= model.MaxSpan {
		return values, nil, false
	}
	values = model.Of(list...)
	origin, n := values.Min(), len(sum.Vars)
	found, ok := combination.Find(values.Bits(origin), n, sum.Total-n*origin, maxCombinations)
	for _, word := range found {
		set := model.FromBits(origin, word)
		if !slices.ContainsFunc(sum.Vars, func(v model.Var) bool { return e.domain(v).Intersect(set).Len() == 0 }) {
			sets = append(sets, set)
		}
	}
	return values, sets, ok
}

// appendTakers appends the literals that say that one of the variables has the value.
func (e *Encoder) appendTakers(lits []cnf.Lit, vars []model.Var, value int) []cnf.Lit {
	for _, v := range vars {
		if lit := e.views.Is(v, value); lit != emit.False {
			lits = append(lits, lit)
		}
	}
	return lits
}

// uses returns a literal that holds exactly when the cage has the value.
func (e *Encoder) uses(c *cage, value int) cnf.Lit {
	if c.used[value] == 0 {
		c.used[value] = e.anyTakes(c.vars, value)
	}
	return c.used[value]
}

func (e *Encoder) anyTakes(vars []model.Var, value int) cnf.Lit {
	takers := e.appendTakers(nil, vars, value)
	switch {
	case len(takers) == 0:
		return emit.False
	case len(takers) == 1:
		return takers[0]
	case slices.Contains(takers, emit.True):
		return emit.True
	}
	used := e.w.NewLit(func() string { return fmt.Sprintf("%d is in %s", value, e.spell(vars)) })
	e.w.DefineAny(used, takers)
	return used
}

// chooseCombination says that the values used are one of the combinations.
func (e *Encoder) chooseCombination(c *cage, values model.Domain, combinations []model.Domain) {
	chosen := make([]cnf.Lit, len(combinations))
	for i, set := range combinations {
		chosen[i] = emit.True
		if len(combinations) > 1 {
			chosen[i] = e.w.NewLit(func() string { return fmt.Sprintf("%s hold %v", e.spell(c.vars), set) })
		}
		// This follows, but only through clauses that are much longer.
		for _, v := range c.vars {
			if e.domain(v).Minus(set).Len() > 0 {
				e.group = e.views.AppendIn(append(e.group[:0], -chosen[i]), v, set)
				e.w.Clause(e.group...)
			}
		}
	}
	e.w.Clause(chosen...)
	for value := range values.Values() {
		for _, has := range []bool{true, false} {
			fact := e.uses(c, value)
			if !has {
				fact = -fact
			}
			e.group = append(e.group[:0], -fact)
			for i, set := range combinations {
				if set.Has(value) == has {
					e.w.Clause(-chosen[i], fact)
					e.group = append(e.group, chosen[i])
				}
			}
			e.w.Clause(e.group...)
		}
	}
}

func (e *Encoder) spell(vars []model.Var) string {
	return strings.Join(lists.Map(vars, e.views.Name), " ")
}
