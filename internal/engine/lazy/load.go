package lazy

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

// A Model is what the encoder has left to the search, in a store.
type Model struct {
	*Store
	encoded *encoder.Encoder
	ints    map[model.Var]Int
	// spelled is the encoder's Map, in which each unspelled variable counts as fixed. Those
	// have no Booleans that tell their values apart.
	spelled   integer.Map
	unspelled []model.Var
}

// Load gives a fresh solver, which has the encoder's formula, the rules that the encoder
// has deferred.
func Load(solver *cdcl.Solver, encoded *encoder.Encoder) *Model {
	m := &Model{Store: New(solver), encoded: encoded, ints: map[model.Var]Int{}, spelled: slices.Clone(encoded.Map)}
	for v, block := range m.spelled {
		if block.First == 0 && block.Code == nil && block.Values.Len() > 1 {
			m.spelled[v].Values, m.unspelled = model.Of(block.Values.Min()), append(m.unspelled, model.Var(v))
		}
	}
	for v := range encoded.Unspelled() {
		m.Int(v)
	}
	for rule := range encoded.TakeDeferred {
		post(m.Store, rule.Constraint, m.Ints(rule.When), m.Int)
	}
	if encoded.Search != nil {
		m.follow(encoded.Search)
	}
	return m
}

// post adds the propagator of a constraint whose parts are all variables.
func post(s *Store, constraint any, when []Int, intOf func(model.Var) Int) {
	switch c := constraint.(type) {
	case model.Linear:
		weights, xs := make([]int, len(c.Terms)), make([]Int, len(c.Terms))
		for i, t := range c.Terms {
			weights[i], xs[i] = t.Coefficient, intOf(t.Var)
		}
		s.AddLinear(weights, xs, c.Total, when)
	case model.Compare:
		signed := func(e model.Expr) Int { return intOf(e.(model.Term).Var).times(e.(model.Term).Coefficient) }
		factors := c.A.(model.Product)
		s.AddProduct(signed(factors.A), signed(factors.B), signed(c.B), when)
	case encoder.Choice:
		options := intsOf(c.Options, func(v model.Var) Int { return intOf(v).times(c.Sign) })
		s.AddChoice(intOf(c.Result).times(c.Sign), options, intsOf(c.Chosen, intOf), when)
	case encoder.Table:
		s.AddTable(columnsOf(c.Vars, c.Is, intOf), c.Rows, when)
	case encoder.Circuit:
		s.AddCircuit(columnsOf(c.Next, c.Is, intOf), c.First, when)
	case model.Cumulative:
		tasks := make([]Task, len(c.Tasks))
		for i, t := range c.Tasks {
			tasks[i] = Task{intOf(t.Start.(model.Var)), intOf(t.Length.(model.Var)), intOf(c.Demands[i].(model.Var))}
		}
		s.AddCumulative(tasks, intOf(c.Capacity.(model.Var)), when)
	case model.Connected:
		s.AddConnected(intsOf(c.Chosen, intOf), c.Edges, when)
	default:
		panic(fmt.Sprintf("lazy: the encoder has deferred a %T, which has no propagator", c))
	}
}

func columnsOf(vars []model.Var, is [][]model.Var, intOf func(model.Var) Int) []Column {
	columns := make([]Column, len(vars))
	for i, v := range vars {
		columns[i] = Column{intOf(v), intsOf(is[i], intOf)}
	}
	return columns
}

// intsOf takes constraints or expressions that are all variables.
func intsOf[T any](parts []T, intOf func(model.Var) Int) []Int {
	xs := slices.Grow([]Int(nil), len(parts))
	for _, part := range parts {
		xs = append(xs, intOf(any(part).(model.Var)))
	}
	return xs
}

// Int returns the store's integer for a variable that the encoder holds for it. A new one
// may only be asked for before the search.
func (m *Model) Int(v model.Var) Int {
	x, ok := m.ints[v]
	if !ok {
		domain, values, lits := m.encoded.Rungs(v)
		x = m.NewInt(domain)
		m.Tie(x, values, lits)
		m.ints[v] = x
	}
	return x
}

// Ints is Int for each of the variables.
func (m *Model) Ints(vars []model.Var) []Int { return intsOf(vars, m.Int) }

// AtLeast is that of the store, for a variable.
func (m *Model) AtLeast(v model.Var, value int) cnf.Lit { return m.Store.AtLeast(m.Int(v), value) }

// Values reads the solution that the solver has just found.
func (m *Model) Values(assignment cnf.Assignment) (model.Assignment, error) {
	values, err := decode.Values(m.spelled, assignment)
	if err != nil {
		return nil, err
	}
	for _, v := range m.unspelled {
		values[v] = m.Value(m.Int(v))
	}
	return values, nil
}

// Exclude is decode.Exclude. The clause may have emit.False in it.
func (m *Model) Exclude(stated *model.Model, values model.Assignment) cnf.Clause {
	clause := decode.Exclude(stated, m.spelled, values)
	for _, v := range m.unspelled {
		if !stated.IsHelper(v) {
			clause = append(clause, -m.AtLeast(v, values[v]), m.AtLeast(v, values[v]+1))
		}
	}
	return clause
}
