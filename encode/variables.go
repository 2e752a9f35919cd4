package encode

import (
	"slices"
	"sort"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// A Map has a Block for each variable of the model, indexed by model.Var.
type Map []Block

// A Block has the Booleans of one variable. Unless it has a Code, they are a run:
// First stands for the least of Values, First+1 for the next, and so on. A variable
// that needs none, because it has one value or none, has First 0 and no Code.
type Block struct {
	Values model.Domain
	First  cnf.Var
	// skip lets Lookup pass over that many blocks before this one, which have no run either.
	skip int32
	// Code is set only in a model with Booleans, wide integers or nested constraints.
	// A Boolean that has a variable of its own has both that as First, and a Code.
	Code *Code
}

// A Code spells a variable in literals, which it may share with others.
type Code struct {
	View View
	Lits []cnf.Lit
}

// A View is a way to spell an integer.
type View string

// The views.
const (
	// DirectView has a literal for each value.
	DirectView View = "direct"
	// OrderView has a literal for each value but the least: "it is at least this". So a
	// Boolean has one.
	OrderView View = "order"
	// BinaryView has the bits, lowest first. If a value is negative, the last is the sign.
	BinaryView View = "binary"
)

// Lit returns the literal for one of the Values of a block that has a First.
func (b Block) Lit(value int) cnf.Lit {
	if b.Code != nil {
		return signed(b.First.Lit(), value)
	}
	return b.First.Lit() + cnf.Lit(b.Values.Index(value))
}

// Lookup returns the variable and value that a Boolean stands for. It reports
// false for one that is not in the run of a block.
func (m Map) Lookup(boolean cnf.Var) (v model.Var, value int, ok bool) {
	// Blocks without a run count as the nearest block before them.
	after := sort.Search(len(m), func(i int) bool { return m[m.lastNumbered(i)].First > boolean })
	if after == 0 {
		return 0, 0, false
	}
	v = model.Var(m.lastNumbered(after - 1))
	if m[v].First == 0 {
		return 0, 0, false
	}
	for value := range m[v].Values.Values() {
		if m[v].Lit(value) == boolean.Lit() {
			return v, value, true
		}
	}
	return 0, 0, false
}

func (m Map) lastNumbered(i int) int {
	for i > 0 && m[i].First == 0 {
		i = max(0, i-1-int(m[i].skip))
	}
	return i
}

// variables numbers the Booleans that do not wait for a rule to need them, and says that
// each of their variables has one value.
func (e *encoder) variables() {
	e.Map = make(Map, len(e.domains))
	textbook := e.options.Encoding.Textbook()
	for i, domain := range e.domains {
		v, block := model.Var(i), &e.Map[i]
		switch block.Values = domain; {
		case e.general && e.stated.IsBool(v):
			if domain.Len() == 2 && !e.stated.IsHelper(v) {
				block.First = e.Formula.NewVars(1)
				block.Code = &Code{OrderView, []cnf.Lit{block.First.Lit()}}
			}
		case domain.IsWide():
		case domain.Len() > 1 && !e.general || domain.Len() > 0 && textbook:
			block.First = e.Formula.NewVars(domain.Len())
		}
	}
	if e.options.Selectors {
		e.Selectors = e.freshLits(len(e.stated.Clues()))
	}
	singleAnyway := e.singleByPigeonhole()
	for i, domain := range e.domains {
		v := model.Var(i)
		if e.refuted || e.Map[v].Code != nil || e.Map[v].First == 0 && domain.Len() > 0 {
			continue
		}
		e.begin(noRule, v)
		e.group = e.appendIn(e.group[:0], v, domain)
		e.clause(e.group...)
		if !singleAnyway[v] {
			e.atMostOne(e.group)
		}
		e.refuted = e.refuted || e.general && domain.Len() == 0 // there are no bounds to work with
	}
}

// completeMap gives a Code to each variable that has no run.
func (e *encoder) completeMap() {
	for v := range e.Map {
		block := &e.Map[v]
		if block.First == 0 && v > 0 && e.Map[v-1].First == 0 {
			block.skip = e.Map[v-1].skip + 1
		}
		if block.First == 0 && block.Values.Len() > 1 {
			e.begin(noRule, model.Var(v))
			block.Code = e.codeOf(e.integer(model.Var(v)))
		}
	}
}

// codeOf prefers the view that gives the shortest clause against one value.
func (e *encoder) codeOf(x *integer) *Code {
	var code Code
	switch {
	case x.isOneHot:
		code = Code{DirectView, x.direct}
	case e.refuted:
		code = Code{BinaryView, slices.Repeat([]cnf.Lit{never}, width(x.values))}
	case x.hasOrder() || x.alias != nil || x.values.Len() == 2:
		code = Code{OrderView, e.orderOf(x).rungs[1:x.values.Len()]}
	default:
		code = Code{BinaryView, e.bitsOf(x)}
	}
	code.Lits = slices.Clone(code.Lits)
	for i, lit := range code.Lits {
		code.Lits[i] = e.solid(lit)
	}
	return &code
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
		if c, ok := rule.Constraint.(model.AllDifferent); ok && !rule.Implied && !e.isSwitched(rule) && !e.general && len(e.valuesOf(c.Vars)) == len(c.Vars) {
			for _, v := range c.Vars {
				single[v] = true
			}
		}
	}
	return single
}
