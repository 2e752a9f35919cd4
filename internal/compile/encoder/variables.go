package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/atmostone"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// numberVariables gives the first Booleans of the formula to the model's own Booleans and
// to its one-hot integers, in order. Any other variable waits for a rule to ask for a view.
func (e *Encoder) numberVariables() {
	const bytesPerBoolean = 64 // for its Code
	abort.On(limit.Reserve(e.w.Context, e.stated.NumVars(), bytesPerBoolean))
	isOneHot, pairs := e.oneHotVariables(), 0
	e.isGeneral = e.options.Encoding == Compact && (bounds.General(e.stated) || e.stated.Objective().Expr != nil)
	for i, values := range e.stated.Domains() {
		switch v := model.Var(i); {
		case isOneHot[v]:
			e.views.NumberOneHot(v)
			pairs += values.Len() * (values.Len() - 1) / 2
		case e.stated.IsBool(v) && values.Len() == 2 && !e.stated.IsHelper(v):
			e.views.NumberBool(v)
		}
	}
	if e.extras.Selectors {
		for _, clue := range e.stated.Clues() {
			e.Selectors = append(e.Selectors, e.w.NewLit(func() string { return "the clue " + clue + " counts" }))
		}
	}
	e.planPairs(pairs)
	singleAnyway := e.singleByPigeonhole()
	for i, values := range e.stated.Domains() {
		v := model.Var(i)
		if e.isRefuted() || !isOneHot[v] && values.Len() > 0 {
			continue
		}
		e.w.Begin(emit.Origin{Kind: emit.ForVariable, Number: int32(v)})
		e.group = e.views.AppendIn(e.group[:0], v, values)
		e.w.Clause(e.group...)
		switch {
		case singleAnyway[v]:
		case e.isGeneral && values.Len() > 2:
			e.mayBeOrdered = append(e.mayBeOrdered, v)
		default:
			e.atMostOneValue(e.group)
		}
		e.hasEmptyDomain = values.Len() == 0
	}
}

// limitUnordered gives one value at most to the one-hot variables that have got no ladder.
// A ladder sees to that itself.
func (e *Encoder) limitUnordered() {
	for _, v := range e.mayBeOrdered {
		if e.views.IsOnlyOneHot(v) {
			e.w.Begin(emit.Origin{Kind: emit.ForVariable, Number: int32(v)})
			e.atMostOneValue(e.views.AppendIn(e.group[:0], v, e.domain(v)))
		}
	}
}

// oneHotVariables returns which variables get a Boolean for each value. In a textbook
// encoding, that is every integer that is not wide. In the compact one, it is those that
// must differ from others and have a choice left, as the open cells of a grid do.
func (e *Encoder) oneHotVariables() []bool {
	isOneHot := make([]bool, e.stated.NumVars())
	take := func(v model.Var, fewestValues int) {
		values := e.domain(v)
		isOneHot[v] = !e.stated.IsBool(v) && !values.IsWide() && values.Len() >= fewestValues
	}
	if e.options.Encoding.Textbook() {
		for v := range isOneHot {
			take(model.Var(v), 1)
		}
		return isOneHot
	}
	rules := e.stated.Rules()
	for i := range rules {
		var differing []model.Var
		switch c := rules[i].Constraint.(type) {
		case model.AllDifferent:
			differing = c.Vars
		case model.DistinctSum:
			differing = c.Vars
		}
		for _, v := range differing {
			take(v, 2)
		}
	}
	return isOneHot
}

// pairwiseBudget is how many clauses may go into pairwise at-most-ones over values. Those
// solve fastest, but gini takes about 100 bytes a clause.
const pairwiseBudget = 2_000_000

// generalBudget is the same for a model that is no plain puzzle. Most of its work is elsewhere.
const generalBudget = 100_000

// planPairs takes the number of pairs among the values of each variable. It supposes that
// three all-different rules on each have as many again, as in a Sudoku.
func (e *Encoder) planPairs(pairs int) {
	e.crowded = 4*pairs > pairwiseBudget || e.isGeneral && 4*pairs > generalBudget
	if e.crowded || e.isGeneral {
		pairs = 0
	}
	if e.Formula != nil {
		e.Formula.Grow(4*pairs + len(e.stated.Rules()))
	}
}

// atMostOneValue is at-most-one over the values of a variable, or the takers of a value.
func (e *Encoder) atMostOneValue(lits []cnf.Lit) {
	if e.crowded {
		e.atMostOne.Require(lits, atmostone.FewPairs)
	} else {
		e.atMostOne.Require(lits, model.MaxSpan)
	}
}

// singleByPigeonhole finds the variables whose at-most-one the minimal encoding
// leaves out: if n variables share n values and no value is used twice, none of
// them can have two.
func (e *Encoder) singleByPigeonhole() map[model.Var]bool {
	if e.options.Encoding != Minimal {
		return nil
	}
	single := map[model.Var]bool{}
	isNarrow := func(v model.Var) bool { return !e.domain(v).IsWide() }
	for _, rule := range e.stated.Rules() {
		c, ok := rule.Constraint.(model.AllDifferent)
		if ok && !rule.Implied && !e.hasSelector(&rule) && all(c.Vars, isNarrow) && len(e.valuesOf(c.Vars)) == len(c.Vars) {
			for _, v := range c.Vars {
				single[v] = true
			}
		}
	}
	return single
}
