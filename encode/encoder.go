package encode

import (
	"context"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// Constants that may stand wherever a literal may. They never reach the formula.
const (
	always cnf.Lit = math.MaxInt32
	never          = -always
)

// An encoder builds one Result.
type encoder struct {
	Result
	budget
	options Options
	// stated is the model as it came. Result.model has the encoder's helpers too.
	stated  *model.Model
	domains []model.Domain
	// current is what the clauses at hand are for.
	current section
	// general is set for a model that has more than puzzles do. Its variables get
	// their Booleans when a rule needs them, in the view that the rule needs.
	general bool
	// unless is the condition of the rule at hand: the rule need not hold if one of
	// these does.
	unless []cnf.Lit
	// crowded is set when pairwise at-most-one would take too much memory.
	crowded bool
	// histories, by variable, and pairwiseGroups are newPairs' memory.
	histories      []history
	pairwiseGroups int32
	// refuted is set once a compact formula holds a contradiction, which is enough.
	refuted bool
	// sealed is set once all rules are encoded.
	sealed  bool
	truth   cnf.Lit   // a variable that is always true, once one is needed
	scratch []cnf.Lit // for clause
	group   []cnf.Lit // for one call of atMostOne at a time
	stack   []cnf.Lit // for the disjunctions that are being gathered
	key     []byte    // for one look-up at a time

	// The rest is what rules share.
	integers []*integer
	members  map[model.In]cnf.Lit
	gates    map[string]node
	results  map[string]model.Var
	groups   groupIndex
	cages    cageIndex
}

func newEncoder(ctx context.Context, m *model.Model, options Options) *encoder {
	e := &encoder{
		Result:  Result{Formula: new(cnf.Formula), model: m},
		budget:  budget{ctx: ctx},
		options: options,
		stated:  m,
		domains: m.Domains(),
		general: bounds.General(m) || options.Soft && m.Objective().Expr != nil,
	}
	e.encoder = e
	return e
}

// is returns the literal that says v has the value.
func (e *encoder) is(v model.Var, value int) cnf.Lit {
	if e.general {
		return e.equals(e.integer(v), value)
	}
	block := &e.Map[v]
	switch {
	case !block.Values.Has(value):
		return never
	case block.First == 0:
		return always
	default:
		return block.First.Lit() + cnf.Lit(block.Values.Index(value))
	}
}

// appendIn appends literals, one of which holds exactly when v is among values.
func (e *encoder) appendIn(lits []cnf.Lit, v model.Var, values model.Domain) []cnf.Lit {
	for value := range values.Intersect(e.domains[v]).Values() {
		lits = append(lits, e.is(v, value))
	}
	return lits
}

// fresh returns a new auxiliary variable. Its meaning is only spelled out for
// Options.Describe, and may be nil where the rule's name says enough.
func (e *encoder) fresh(meaning func() string) cnf.Lit {
	v := e.Formula.NewVars(1)
	e.describe(v.Lit(), meaning)
	return v.Lit()
}

func (e *encoder) describe(lit cnf.Lit, meaning func() string) {
	if !e.options.Describe || meaning == nil || lit.Var() == always.Var() || e.meanings[lit.Var()] != "" {
		return
	}
	if e.meanings == nil {
		e.meanings = map[cnf.Var]string{}
	}
	if e.meanings[lit.Var()] = meaning(); lit < 0 {
		e.meanings[lit.Var()] = "not (" + meaning() + ")"
	}
}

// newHelper adds an integer of the encoder's own to the model.
func (e *encoder) newHelper(name string, values model.Domain) model.Var {
	v := e.extended().NewHelper(name, values)
	e.domains = e.model.Domains()
	return v
}

// extended returns a model that the encoder may add helpers to.
func (e *encoder) extended() *model.Model {
	if e.model == e.stated {
		e.model = e.stated.Extend()
	}
	return e.model
}

// clause adds a clause of the rule at hand, which binds only under its condition.
func (e *encoder) clause(lits ...cnf.Lit) {
	e.scratch = append(e.scratch[:0], e.unless...)
	e.finish(lits)
}

// define adds a clause that binds under no condition. It may only say what a new
// variable stands for, and so can be shared by all rules.
func (e *encoder) define(lits ...cnf.Lit) {
	e.scratch = e.scratch[:0]
	e.finish(lits)
}

// finish adds the clause that scratch begins, with the constants in it worked out.
func (e *encoder) finish(lits []cnf.Lit) {
	for _, lit := range lits {
		if lit == always {
			return
		}
		if lit != never {
			e.scratch = append(e.scratch, lit)
		}
	}
	if len(e.scratch) == 0 {
		// Not every reader of DIMACS takes the empty clause.
		contradiction := e.fresh(func() string { return "a contradiction" })
		e.add(contradiction)
		e.refuted = e.options.Encoding == Compact
		e.scratch = append(e.scratch, -contradiction)
	}
	e.add(e.scratch...)
}

// implies adds the clause "if condition, then one of options".
func (e *encoder) implies(condition cnf.Lit, options ...cnf.Lit) {
	e.clause(append([]cnf.Lit{-condition}, options...)...)
}

// under runs encode with another condition. With none, every clause is a definition.
func (e *encoder) under(unless []cnf.Lit, encode func()) {
	outer := e.unless
	e.unless = unless
	encode()
	e.unless = outer
}

// when runs encode with one more literal in the condition.
func (e *encoder) when(condition cnf.Lit, encode func()) {
	switch condition {
	case never:
	case always:
		encode()
	default:
		e.under(append(slices.Clip(e.unless), -condition), encode)
	}
}

// solid returns a literal of the formula, also for a constant.
func (e *encoder) solid(lit cnf.Lit) cnf.Lit {
	if lit != always && lit != never {
		return lit
	}
	if e.truth == 0 {
		e.truth = e.fresh(func() string { return "true" })
		e.define(e.truth)
	}
	return e.truth * (lit / always)
}
