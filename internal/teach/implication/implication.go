// Package implication decides whether one model allows values that another forbids.
//
// It puts the first model, the premises, together with the negation of the second, the
// conclusion, and solves that as one model. Integers stay integers, so the two may give
// a variable different domains.
//
// The conclusion's helpers are the difficulty. Values are forbidden only if no choice of
// helpers meets its rules, and a solver can ask for some choice but not for all. So each
// helper is guessed, as a function of the other variables (guess.go). If the guesses meet
// the rules in every solution of the premises, that is a proof. Where they fail, the
// solver looks for helpers that do work. If there are none, the values are a
// counterexample, and otherwise those helpers become one more guess.
package implication

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// A Question asks whether every solution of the premises is one of the conclusion.
type Question struct {
	Premises, Conclusion *model.Model
	// Shared has, for a variable of the conclusion, the same one in the premises. All
	// other variables of the conclusion count as its helpers.
	Shared map[model.Var]model.Var
	Solver solver.Solver
}

// A Counterexample is a solution of the premises that the conclusion forbids.
type Counterexample struct {
	Values model.Assignment
	// Rules are rules of the conclusion that cannot all hold with these values. If there
	// are none, the value of Outside is not in that variable's domain.
	Rules   []model.Rule
	Outside model.Var
}

// Refute returns a counterexample, or nil if it has proved that there is none.
func (q Question) Refute(ctx context.Context) (*Counterexample, error) {
	if found, err := q.RefuteDomains(ctx); found != nil || err != nil {
		return found, err
	}
	var within []model.In
	for v, same := range q.Shared {
		within = append(within, model.In{Var: same, Values: q.Conclusion.Domains()[v]})
	}
	q.Premises = q.Premises.Assuming(within...)
	return q.RefuteRules(ctx)
}

// RefuteDomains is Refute for the conclusion's domains alone.
func (q Question) RefuteDomains(ctx context.Context) (*Counterexample, error) {
	var outside model.AnyOf
	var owners []model.Var
	for _, v := range slices.Sorted(maps.Keys(q.Shared)) {
		if more := q.Premises.Domains()[q.Shared[v]].Minus(q.Conclusion.Domains()[v]); more.Len() > 0 {
			outside.Options, owners = append(outside.Options, model.In{Var: q.Shared[v], Values: more}), append(owners, v)
		}
	}
	if len(owners) == 0 {
		return nil, nil
	}
	values, err := q.solveWith(ctx, q.Premises, outside)
	if values == nil {
		return nil, err
	}
	first := slices.IndexFunc(outside.Options, func(option model.In) bool { return option.Holds(values) })
	return &Counterexample{Values: values, Outside: owners[first]}, nil
}

// RefuteRules is Refute for the conclusion's rules alone.
func (q Question) RefuteRules(ctx context.Context) (*Counterexample, error) {
	return q.refuteFrom(ctx, 0)
}

// refuteFrom passes over the parts that have no rule from the first on.
func (q Question) refuteFrom(ctx context.Context, first int) (_ *Counterexample, err error) {
	if slices.Contains(q.Premises.Domains(), model.Domain{}) {
		return nil, nil
	}
	defer catchOverflow(&err)
	parts, err := q.parts(ctx)
	if err != nil {
		return nil, err
	}
	parts = slices.DeleteFunc(parts, func(p *part) bool { return p.conjuncts[len(p.conjuncts)-1].rule < first })
	j, err := newJoint(ctx, q)
	for i := 0; err == nil && i < len(parts); i++ {
		if err = cmp.Or(limit.Step(ctx, i), parts[i].plan(ctx, q.Conclusion)); err == nil {
			err = j.guessAgain(ctx, parts[i], nil)
		}
	}
	if err != nil {
		return nil, err
	}
	for {
		if parts = slices.DeleteFunc(parts, func(p *part) bool { return p.proved }); len(parts) == 0 {
			return nil, nil
		}
		var claims model.And
		for _, p := range parts {
			claims = append(claims, p.guesses)
		}
		values, err := q.solveWith(ctx, j.Model, model.Not{Of: claims})
		if values == nil {
			return nil, err
		}
		for _, p := range parts {
			if p.guesses.Holds(values) {
				continue
			}
			helpers, broken, err := q.findHelpers(ctx, p, values)
			if err != nil {
				return nil, err
			} else if broken != nil {
				return &Counterexample{Values: values[:q.Premises.NumVars()], Rules: broken}, nil
			}
			if err := j.guessAgain(ctx, p, helpers); err != nil {
				return nil, err
			}
		}
	}
}

// catchOverflow turns the model's panic into an error. Arithmetic that was safe in one
// model may overflow with the domains of the other.
func catchOverflow(err *error) {
	if fault := recover(); fault != nil {
		if cause, _ := fault.(error); !errors.Is(cause, model.ErrOverflow) {
			panic(fault)
		}
		*err = fmt.Errorf("the numbers are too large to compare: %w", errors.ErrUnsupported)
	}
}

// findHelpers returns values of the part's helpers that meet its rules, beside the values
// of the premises. If there are none, it returns a minimal set of rules that clash.
func (q Question) findHelpers(ctx context.Context, p *part, values model.Assignment) (helpers map[model.Var]int, broken []model.Rule, err error) {
	alone, copies := new(model.Model), map[model.Var]model.Var{}
	copyOf := func(v model.Var) model.Var {
		if _, known := copies[v]; !known {
			domain := q.Conclusion.Domains()[v]
			if same, isShared := q.Shared[v]; isShared {
				domain = model.Among(values[same])
			}
			copies[v] = alone.NewVar("", domain)
		}
		return copies[v]
	}
	for i, c := range p.conjuncts {
		if i == 0 || c.rule != p.conjuncts[i-1].rule {
			alone.NewClue("")
			broken = append(broken, q.Conclusion.Rules()[c.rule])
		}
		alone.Require("", renamed(c.Constraint, copyOf), model.Clue(len(broken)-1))
	}
	if len(p.steps) == 0 { // with no helpers, the guess was the rule itself
		return nil, broken, nil
	}
	solution, err := Solve(ctx, q.Solver, alone)
	if err != nil {
		return nil, nil, err
	}
	if solution != nil {
		helpers = map[model.Var]int{}
		for _, s := range p.steps {
			helpers[s.helper] = solution[copies[s.helper]]
		}
		return helpers, nil, nil
	}
	var fewest []model.Rule
	clashing, _ := conflict.Clues(ctx, q.Solver, alone) // if time runs out, all of them will do
	for _, clue := range clashing {
		fewest = append(fewest, broken[clue])
	}
	if fewest == nil {
		return nil, broken, nil
	}
	return nil, fewest, nil
}

func (q Question) solveWith(ctx context.Context, m *model.Model, c model.Constraint) (model.Assignment, error) {
	m = m.Extend()
	m.Require("the conclusion fails", c)
	return Solve(ctx, q.Solver, m)
}

// Solve returns a solution of the model that is checked against its rules, or nil if it has none.
func Solve(ctx context.Context, s solver.Solver, m *model.Model) (model.Assignment, error) {
	if err := limit.Check(ctx); err != nil {
		return nil, err
	}
	choice, err := choose.Decide(choose.Request{Solver: s})
	if err != nil {
		return nil, err
	}
	return engine.Solve(ctx, choice.Engine, engine.Query{Model: m})
}
