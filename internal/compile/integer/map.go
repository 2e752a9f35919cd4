package integer

import (
	"slices"
	"sort"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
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
	DirectView View = "direct"
	OrderView  View = "order"
	BinaryView View = "binary"
)

// Lit returns the literal for one of the Values of a block that has a First.
func (b Block) Lit(value int) cnf.Lit {
	if b.Code != nil {
		return emit.Signed(b.First.Lit(), value)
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

// code prefers the view that gives the shortest clause against one value.
func (x *Integer) code(refuted bool) *Code {
	var code Code
	switch {
	case x.isOneHot:
		code = Code{DirectView, x.direct}
	case refuted:
		code = Code{BinaryView, slices.Repeat([]cnf.Lit{emit.False}, Width(x.Values))}
	case x.hasOrder() || x.alias != nil || x.Values.Len() == 2:
		code = Code{OrderView, x.Order().Rungs[1:x.Values.Len()]}
	case x.Values.Len() <= maxOneHot && !x.HasView():
		x.makeOneHot()
		code = Code{DirectView, x.direct}
	default:
		code = Code{BinaryView, x.Bits()}
	}
	code.Lits = slices.Clone(code.Lits)
	for i, lit := range code.Lits {
		code.Lits[i] = x.views.w.Real(lit)
	}
	return &code
}
