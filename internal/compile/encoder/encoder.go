// Package encoder walks the rules of a model and turns each into clauses, by its shape
// alone. Each kind of constraint has a file. The integers come from package integer, counts
// and sums from package sum, and all of them write through package emit.
//
// Package encode is the part of this that users need.
package encoder

import (
	"context"
	"errors"
	"fmt"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/atmostone"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/linear"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// An Encoder has encoded one model, and can add literals to the formula on request.
type Encoder struct {
	Result
	// Selectors, if they were asked for, is indexed by model.Clue.
	Selectors []cnf.Lit
	// Deferred has the rules that OnDemand has left to the search.
	Deferred []Deferred
	// Search is the model's order of decisions, if the search is to follow it.
	Search *meta.Search
	// Relaxation is nil unless it was asked for, and the model may have a solution.
	Relaxation *Relaxation

	task
	w         *emit.Writer
	atMostOne *atmostone.Encoder
	views     *integer.Views
	sums      *sum.Encoder
	rows      *linear.Collector // nil unless rows are being gathered

	// crowded is set when the pairs of all at-most-ones over values would take too much memory.
	crowded        bool
	hasEmptyDomain bool
	// isGeneral is set for the compact encoding of a model that is no plain puzzle. Its one-hot
	// variables, which mayBeOrdered lists, wait for their at-most-one.
	isGeneral    bool
	mayBeOrdered []model.Var
	// defines has the Boolean that a rule is the alias of, by the rule's number.
	defines map[int]*integer.Integer
	// results has the variable of each function that is encoded, by a key of its operands.
	results map[string]model.Var
	pieces  []piece
	cages   cageIndex
	// asked has what Literal was called with.
	asked     []model.In
	described description

	group []cnf.Lit // for one clause or at-most-one at a time
	stack []cnf.Lit // for the disjunctions that are being gathered
}

// A task is all that a formula depends on.
type task struct {
	stated  *model.Model
	options Options
	extras  Extras
	level   int // of the integer.Budget
}

// Extras are the options that only our own stages use.
type Extras struct {
	// Selectors gives each clue a literal. A rule binds only while those of all its clues
	// hold. Pass the model as stated, and not narrowed.
	Selectors bool
	// OnDemand leaves large rules to propagators, as deferred.go describes.
	OnDemand bool
	// Relax, with OnDemand, also states a model that has an objective as linear rows.
	Relax bool
}

// Run returns a formula whose solutions, read through its Map, are exactly those of the model.
func Run(ctx context.Context, m *model.Model, options Options, extras Extras) (*Encoder, error) {
	return task{stated: m, options: options, extras: extras}.run(ctx, true)
}

// Estimate returns the size of the formula that Encode would make, or its error. It
// keeps no clause, and does not spell out the pairs of an at-most-one.
func Estimate(ctx context.Context, m *model.Model, options Options) (emit.Size, error) {
	options.Describe = false
	e, err := task{stated: m, options: options}.run(ctx, false)
	if err != nil {
		return emit.Size{}, err
	}
	return e.w.Size, nil
}

// NewSums returns an encoder of sums that adds to a formula which has no model.
func NewSums(formula *cnf.Formula, options Options) (*sum.Encoder, error) {
	options, err := options.withDefaults()
	options.Describe = false
	e := task{stated: new(model.Model), options: options}.newEncoder(context.Background(), formula)
	e.views.Budget.Final = true
	return e.sums, err
}

// run encodes with each level of the budget in turn, until one fits.
func (t task) run(ctx context.Context, keepClauses bool) (_ *Encoder, err error) {
	if t.options, err = t.options.withDefaults(); err != nil {
		return nil, err
	}
	for ; ; t.level++ {
		var formula *cnf.Formula
		if keepClauses {
			formula = new(cnf.Formula)
		}
		e := t.newEncoder(ctx, formula)
		if keepClauses {
			e.w.OnLarge = e.makeRoom
		}
		switch err := abort.Catch(e.encodeModel); {
		case err == nil:
			e.w.Context, e.w.OnLarge, e.views.Budget.Final = context.WithoutCancel(ctx), nil, true // for Literal
			return e, nil
		case errors.Is(err, integer.ErrOverBudget):
		case errors.Is(err, emit.ErrTooManyClauses) || ctx.Err() != nil || e.w.Origin().Kind != emit.ForRule:
			return nil, err
		default:
			return nil, fmt.Errorf("cannot encode %s: %w", e.currentRule().Name, err)
		}
	}
}

// newEncoder returns an encoder that adds to the formula or, if that is nil, only counts.
func (t task) newEncoder(ctx context.Context, formula *cnf.Formula) *Encoder {
	compact := t.options.Encoding == Compact
	e := &Encoder{task: t, w: &emit.Writer{Context: ctx, Describe: t.options.Describe}}
	if formula != nil {
		e.w.Sink = formula
	}
	e.atMostOne = &atmostone.Encoder{Writer: e.w, Method: t.options.AtMostOne, SkipRepeats: compact}
	e.views = integer.New(t.stated, e.atMostOne)
	e.views.Budget.Level = t.level
	sums := sum.Options{Arithmetic: t.options.Arithmetic, Cardinality: t.options.Cardinality, UseGroups: compact}
	if e.views.OnDemand = t.extras.OnDemand; t.extras.OnDemand {
		sums.Defer = e.deferSum
		e.views.Budget = integer.Budget{Level: integer.OnDemandLevel, Final: true}
	}
	// The relaxation has each sum as a row, so clauses for it would mostly take memory.
	sums.DefersAll = t.extras.OnDemand && (t.extras.Relax || hasManySums(t.stated))
	e.sums = sum.New(e.views, e.atMostOne, sums)
	e.Result = Result{Formula: formula, Map: e.views.Map, model: t.stated, encoder: e}
	return e
}

// makeRoom counts all the clauses of a formula that has grown large. So one that is too
// large is refused before its memory is spent, and any other is not copied as it grows.
func (e *Encoder) makeRoom() {
	counting := e.task
	counting.options.Describe = false
	whole := counting.newEncoder(e.w.Context, nil)
	whole.encodeModel()
	e.views.Budget.Final = true
	const bytesEach = 4
	abort.On(limit.Reserve(e.w.Context, whole.w.Clauses+max(whole.w.Literals, whole.w.Clauses*5/2), bytesEach))
	// Grow reckons with two and a half literals a clause.
	e.Formula.Grow(max(whole.w.Clauses-e.w.Clauses, (whole.w.Literals-e.w.Literals)*2/5))
}

func (e *Encoder) encodeModel() {
	if e.numberVariables(); e.extras.OnDemand && hasManySums(e.stated) {
		e.views.ReuseBools()
	}
	if e.linksCages() {
		e.indexCages()
	}
	compact := e.options.Encoding == Compact
	if compact && !e.isRefuted() {
		e.findAliases()
	}
	e.collectRows(e.encodeRules)
	if e.options.Soft && !e.isRefuted() {
		e.objective()
	}
	if e.isRefuted() {
		e.Deferred = nil
	} else {
		e.holdSearched()
		e.tieHeldBits()
	}
	e.views.Finish(e.isRefuted())
	e.limitUnordered()
}

func (e *Encoder) encodeRules() {
	// A sum can only use the at-most-one groups that came before it.
	rules, compact := e.stated.Rules(), e.options.Encoding == Compact
	for _, groups := range [...]bool{true, false} {
		for i := range rules {
			if groups == (compact && e.isAtMostOne(rules[i].Constraint)) {
				e.encodeRule(i, &rules[i])
			}
		}
	}
}

// isRefuted reports whether the rules that remain can be left out. A textbook encoding
// states them all the same, unless a variable has no values to state them with.
func (e *Encoder) isRefuted() bool {
	return e.w.Refuted && (e.options.Encoding == Compact || e.hasEmptyDomain)
}

// isAtMostOne spots the usual ways to say that at most one of some literals holds.
func (e *Encoder) isAtMostOne(constraint model.Constraint) bool {
	switch c := constraint.(type) {
	case model.Linear:
		isLiteral := func(t model.Term) bool { return t.Coefficient == 1 && e.domain(t.Var).Len() <= 2 }
		return c.Total == 1 && all(c.Terms, isLiteral)
	case model.Compare:
		_, isSum := c.A.(model.Sum)
		most, _ := c.B.(model.Const)
		return isSum && most == 1 && (c.Op == model.Equal || c.Op == model.AtMost)
	}
	return false
}

// hasSelector reports whether the rule binds only while the selectors of its clues hold.
func (e *Encoder) hasSelector(rule *model.Rule) bool {
	return e.extras.Selectors && len(rule.Clues) > 0
}

func (e *Encoder) encodeRule(i int, rule *model.Rule) {
	if e.isRefuted() || rule.Implied && e.options.Encoding.Textbook() {
		return
	}
	e.w.Poll(i)
	e.w.Begin(emit.Origin{Kind: emit.ForRule, Number: int32(i)})
	if x := e.defines[i]; x != nil {
		x.Order()
		return
	}
	var switchedOff []cnf.Lit
	if e.extras.Selectors {
		for _, clue := range rule.Clues {
			switchedOff = append(switchedOff, -e.Selectors[clue])
		}
	}
	e.w.Unless(switchedOff, func() { e.require(rule.Constraint, true) })
}

// currentRule returns the rule that the clauses at hand are for, or the zero Rule.
func (e *Encoder) currentRule() model.Rule {
	if origin := e.w.Origin(); origin.Kind == emit.ForRule {
		return e.stated.Rules()[origin.Number]
	}
	return model.Rule{}
}

// Literal returns a literal that holds exactly when the constraint does, as for an
// assumption. It may add variables and clauses at the end of the Formula, so it is not
// safe for concurrent use.
func (e *Encoder) Literal(c model.In) (lit cnf.Lit, err error) {
	e.asked = append(e.asked, c)
	err = abort.Catch(func() {
		e.w.Begin(emit.Origin{Kind: emit.ForVariable, Number: int32(c.Var)})
		if lit = emit.False; !e.isRefuted() {
			lit = e.views.Of(c.Var).Among(c.Values, emit.Exact)
		}
		lit = e.w.Real(lit)
	})
	return lit, err
}

// Counter returns a literal for each count from 1 to len(lits), which must hold if at least
// that many of the literals do. It adds to the formula as Literal does.
func (e *Encoder) Counter(lits []cnf.Lit) (atLeast []cnf.Lit, err error) {
	err = abort.Catch(func() { atLeast = e.sums.Counter(lits) })
	return atLeast, err
}

func (e *Encoder) domain(v model.Var) model.Domain { return e.views.Domain(v) }

func all[T any](items []T, holds func(T) bool) bool {
	for _, item := range items {
		if !holds(item) {
			return false
		}
	}
	return true
}
