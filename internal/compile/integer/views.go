// Package integer spells the variables of a model in Booleans. There are three views of
// an integer: direct ("it is v"), order ("it is at least v") and binary. A variable gets
// a view when a rule first asks for it. Its first view says that it has exactly one value,
// and each later one is tied to an earlier one.
package integer

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/atmostone"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// Views holds the integers of one formula.
type Views struct {
	// Model is the encoder's own: it has the helpers that rules have added.
	Model *model.Model
	// Map has the stated variables alone. Only its runs are there before Finish.
	Map    Map
	Groups Groups
	Budget Budget
	// OnDemand is set if wide integers may be left unspelled (held.go). AtLeastInSearch then
	// gives their literals once the search has them.
	OnDemand        bool
	AtLeastInSearch func(v model.Var, value int) cnf.Lit

	w         *emit.Writer
	atMostOne *atmostone.Encoder
	integers  []*Integer // by variable, each made when it is first needed
	ofLits    map[cnf.Lit]model.Var
	finished  bool
}

// New returns the views of a model's variables, with no Boolean yet.
func New(m *model.Model, atMostOne *atmostone.Encoder) *Views {
	vs := &Views{Model: m.Extend(), Map: make(Map, m.NumVars()), w: atMostOne.Writer, atMostOne: atMostOne}
	for v, values := range m.Domains() {
		vs.Map[v].Values = values
	}
	return vs
}

// Domain returns the values that v may take.
func (vs *Views) Domain(v model.Var) model.Domain { return vs.Model.Domains()[v] }

// Name returns what the user calls v.
func (vs *Views) Name(v model.Var) string { return Name(vs.Model, v) }

// FitsOrder is that of the variable's Integer.
func (vs *Views) FitsOrder(v model.Var) bool {
	return vs.hasRun(v) || vs.Domain(v).Len() == 1 || vs.Of(v).FitsOrder()
}

// NumberOneHot gives v a run of Booleans, one for each value. Call it in the order of
// the variables, before any rule. The caller says that exactly one of them holds.
func (vs *Views) NumberOneHot(v model.Var) {
	block := &vs.Map[v]
	block.First = vs.w.NewVars(block.Values.Len())
	if vs.w.Describe {
		for value := range block.Values.Values() {
			vs.w.Name(block.Lit(value), func() string { return Says(vs.Model, v, "=", value) })
		}
	}
}

// NumberBool is NumberOneHot for a Boolean, which needs just one.
func (vs *Views) NumberBool(v model.Var) {
	lit := vs.w.NewLit(func() string { return vs.Name(v) })
	vs.Map[v].First, vs.Map[v].Code = lit.Var(), &Code{OrderView, []cnf.Lit{lit}}
}

// Is returns the literal that says v has the value.
func (vs *Views) Is(v model.Var, value int) cnf.Lit {
	switch values := vs.Domain(v); {
	case !values.Has(value):
		return emit.False
	case vs.hasRun(v):
		return vs.Map[v].Lit(value)
	case values.Len() == 1:
		return emit.True
	}
	return vs.Of(v).Equals(value)
}

func (vs *Views) hasRun(v model.Var) bool { return int(v) < len(vs.Map) && vs.Map[v].First != 0 }

// isOneRung reports whether the Map has all there is to know of v: the literal for the greater of its two values.
func (vs *Views) isOneRung(v model.Var) bool {
	return int(v) < len(vs.Map) && vs.Map[v].Code != nil && vs.Map[v].Code.View == OrderView && vs.Map[v].Values.Len() == 2
}

// AppendIn appends literals, one of which holds exactly when v is among the values.
func (vs *Views) AppendIn(lits []cnf.Lit, v model.Var, values model.Domain) []cnf.Lit {
	for value := range values.Intersect(vs.Domain(v)).Values() {
		lits = append(lits, vs.Is(v, value))
	}
	return lits
}

// IsOnlyOneHot reports whether v has a Boolean for each value, and no order view.
func (vs *Views) IsOnlyOneHot(v model.Var) bool {
	if int(v) < len(vs.integers) && vs.integers[v] != nil {
		return vs.integers[v].isOneHot && !vs.integers[v].hasOrder()
	}
	return vs.hasRun(v) && vs.Map[v].Code == nil
}

// Of returns the integer of a variable.
func (vs *Views) Of(v model.Var) *Integer {
	if int(v) >= len(vs.integers) {
		vs.integers = append(vs.integers, make([]*Integer, vs.Model.NumVars()-len(vs.integers))...)
	}
	if x := vs.integers[v]; x != nil {
		return x
	}
	abort.On(limit.Step(vs.w.Context, int(v))) // a long sum makes many before its first clause
	x := &Integer{Var: v, Values: vs.Domain(v), views: vs}
	switch {
	case vs.isOneRung(v):
		x.order = ladderOf(vs.Map[v].Code.Lits[0])
		x.order.Values[0], x.order.Values[1] = x.Values.Min(), x.Values.Max()
	case !vs.hasRun(v):
	default:
		x.setOneHot(vs.AppendIn(make([]cnf.Lit, 0, x.Values.Len()), v, x.Values))
	}
	vs.integers[v] = x
	return x
}

// OfLit returns the integer that is 1 if the literal holds, and otherwise 0. It is no
// variable of the model.
func (vs *Views) OfLit(lit cnf.Lit) *Integer {
	return &Integer{Var: -1, Values: model.Range(0, 1), views: vs, order: ladderOf(lit), bits: []cnf.Lit{lit}}
}

// NewHelper adds an integer of the encoder's own. Its name is asked for only if meanings are.
func (vs *Views) NewHelper(values model.Domain, name func() string) *Integer {
	text := ""
	if vs.w.Describe {
		text = "(" + emit.Shorten(name()) + ")"
	}
	return vs.Of(vs.Model.NewHelper(text, values))
}

// NewOneHot is NewHelper for an integer whose direct view exists: exactly one of the
// literals holds, and says which value it has.
func (vs *Views) NewOneHot(values model.Domain, lits []cnf.Lit, name func() string) *Integer {
	x := vs.NewHelper(values, name)
	x.direct, x.isOneHot = lits, true
	return x
}

// Finish completes the Map, once all rules are encoded. For a formula that is refuted
// already, any literals will do.
func (vs *Views) Finish(refuted bool) {
	vs.finished = true
	for v, block := range vs.Map {
		if block.First == 0 && block.Values.Len() > 1 {
			vs.Of(model.Var(v)) // no rule may have asked for it
		}
	}
	for _, x := range vs.integers {
		if x != nil && vs.OnDemand && !refuted {
			x.settleForSearch()
		}
		if x != nil && x.marks != nil && (!x.isUnspelled || x.bits != nil) {
			x.tieMarks()
		}
	}
	for v := range vs.Map {
		block := &vs.Map[v]
		if block.First == 0 && v > 0 && vs.Map[v-1].First == 0 {
			block.skip = vs.Map[v-1].skip + 1
		}
		if block.First == 0 && block.Values.Len() > 1 && !vs.Of(model.Var(v)).isUnspelled {
			vs.w.Begin(emit.Origin{Kind: emit.ForVariable, Number: int32(v)})
			block.Code = vs.Of(model.Var(v)).code(refuted)
		}
	}
}
