package encode

import (
	"sort"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// A Map has a Block for each variable of the model, indexed by model.Var.
type Map []Block

// A Block is the run of Booleans of one variable: First stands for the least of
// Values, First+1 for the next, and so on. A variable that needs none, because
// it has one value or none, has First 0.
type Block struct {
	Values model.Domain
	First  cnf.Var
}

// Lit returns the literal for one of the Values of a block that has Booleans.
func (b Block) Lit(value int) cnf.Lit { return b.First.Lit() + cnf.Lit(b.Values.Index(value)) }

// Lookup returns the variable and value that a Boolean stands for. It reports
// false for an auxiliary one.
func (m Map) Lookup(boolean cnf.Var) (v model.Var, value int, ok bool) {
	// Blocks without Booleans count as the nearest block before them.
	after := sort.Search(len(m), func(i int) bool { return m[m.lastNumbered(i)].First > boolean })
	if after == 0 {
		return 0, 0, false
	}
	v = model.Var(m.lastNumbered(after - 1))
	for value := range m[v].Values.Values() {
		if m[v].First != 0 && m[v].Lit(value) == boolean.Lit() {
			return v, value, true
		}
	}
	return 0, 0, false
}

func (m Map) lastNumbered(i int) int {
	for i > 0 && m[i].First == 0 {
		i--
	}
	return i
}

// variables numbers the Booleans, and says that each variable has one value.
func (e *encoder) variables() {
	e.Map = make(Map, len(e.domains))
	for v, domain := range e.domains {
		e.Map[v].Values = domain
		if domain.Len() > 1 || domain.Len() == 1 && e.options.Encoding.Textbook() {
			e.Map[v].First = e.Formula.NewVars(domain.Len())
		}
	}
	singleAnyway := e.singleByPigeonhole()
	for i, domain := range e.domains {
		v := model.Var(i)
		if e.refuted || domain.Len() == 1 && e.Map[v].First == 0 {
			continue
		}
		e.begin(noRule, v)
		e.group = e.appendIn(e.group[:0], v, domain)
		e.clause(e.group...)
		if !singleAnyway[v] {
			e.atMostOne(e.group)
		}
	}
}

// singleByPigeonhole finds the variables whose at-most-one the minimal encoding
// leaves out: if n variables share n values and no value is used twice, none of
// them can have two.
func (e *encoder) singleByPigeonhole() map[model.Var]bool {
	if e.options.Encoding != Minimal {
		return nil
	}
	single := map[model.Var]bool{}
	for _, rule := range e.model.Rules() {
		if c, ok := rule.Constraint.(model.AllDifferent); ok && !rule.Implied && len(e.valuesOf(c.Vars)) == len(c.Vars) {
			for _, v := range c.Vars {
				single[v] = true
			}
		}
	}
	return single
}
