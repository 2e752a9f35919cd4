package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// diagnose explains a puzzle with no solution. A suspect is in every conflict,
// so finding the suspects first spares the conflict their questions, and a
// conflict that is cheap to find spares the suspects all the other clues.
func (c *checker) diagnose(ctx context.Context) ([]model.Clue, []Suspect, error) {
	clash, err := c.plainClash(ctx)
	if err != nil {
		return nil, nil, err
	}
	suspects, err := c.suspects(ctx, clash)
	if err != nil {
		return nil, nil, err
	}
	needed := lists.Map(suspects, func(s Suspect) model.Clue { return s.Clue })
	board, err := c.switchboard(ctx)
	if err != nil {
		return nil, nil, err
	}
	clash, err = board.Clues(ctx, needed, nearestFirst(c.model, needed, except(clash, needed)))
	return clash, suspects, err
}

// switchboard returns one formula for all the questions, or if that would be slow, a
// fresh search for each.
func (c *checker) switchboard(ctx context.Context) (*conflict.Switchboard, error) {
	if suitsOneFormula(c.model) {
		return conflict.Encoded(ctx, c.solver(), c.model)
	}
	return conflict.Judged(c.model, func(ctx context.Context, without []model.Clue) (bool, error) {
		solutions, err := c.ask(ctx, c.Diagnoser, engine.Query{Model: c.without(without...), Limit: 1, Workers: c.Workers})
		return len(solutions) == 0, err
	}), nil
}

// maxEncodedValues admits a 16x16 grid.
const maxEncodedValues = 16 * 16 * 16

// suitsOneFormula reports whether a SAT solver does well on the model with many clues off
// and no help from propagation. It does not on a large grid, nor on a long sum, which needs
// its order of guesses, nor on a killer, whose implied sums change with the cages that are on.
func suitsOneFormula(m *model.Model) bool {
	values := 0
	for _, domain := range m.Domains() {
		values += min(domain.Len(), maxEncodedValues)
	}
	joinsClues := func(rule model.Rule) bool { return rule.Implied && len(rule.Clues) > 1 }
	return values <= maxEncodedValues && len(m.SplitOrder()) == 0 && !slices.ContainsFunc(m.Rules(), joinsClues)
}

// without returns the model less some clues, in the form that is quickest to solve.
func (c *checker) without(clues ...model.Clue) *model.Model {
	if p, ok := kind.Can[Restater](c.puzzle); ok {
		return p.Restated(c.model, clues)
	}
	return c.model.Without(clues...)
}

func (c *checker) solver() solver.Solver { return c.Stats.Meter(cmp.Or(c.Solver, choose.Embedded())) }

// diagnoseByRule explains a problem whose clues are the instances of its rules.
func (c *checker) diagnoseByRule(ctx context.Context, rules Grouped) ([]model.Clue, error) {
	board, err := conflict.Encoded(ctx, c.solver(), c.model)
	if err != nil {
		return nil, err
	}
	return board.Groups(ctx, byRule(rules, conflict.All(c.model)))
}

// plainClash returns clues that clash in a way that is easy to see: on one rule
// if possible, or else by propagation. Failing both, it returns all the clues.
func (c *checker) plainClash(ctx context.Context) ([]model.Clue, error) {
	if !propagate.Suits(c.model) {
		return conflict.All(c.model), nil
	}
	clues, err := cluesOfBrokenRule(ctx, c.model)
	if err != nil {
		return nil, err
	}
	clues, err = conflict.Judged(c.model, c.propagationFails).Clues(ctx, nil, clues)
	if errors.Is(err, conflict.ErrSatisfiable) {
		return conflict.All(c.model), nil
	}
	return clues, err
}

func (c *checker) propagationFails(ctx context.Context, without []model.Clue) (bool, error) {
	narrowed, err := propagate.Run(ctx, c.model.Without(without...))
	return err == nil && slices.Contains(narrowed.Domains(), model.Domain{}), err
}

// cluesOfBrokenRule looks for a rule that the givens break as they stand, and
// returns its clues and those givens. With no such rule it returns all the clues.
func cluesOfBrokenRule(ctx context.Context, m *model.Model) ([]model.Clue, error) {
	p, err := propagate.New(ctx, m)
	if err != nil {
		return nil, err
	}
	defer p.Release()
	givens := make([][]model.Clue, m.NumVars())
	for _, rule := range m.Rules() {
		if in, ok := rule.Constraint.(model.In); ok {
			givens[in.Var] = append(givens[in.Var], rule.Clues...)
		}
	}
	if emptied := slices.Index(p.Sets(), 0); emptied >= 0 {
		return givens[emptied], nil
	}
	for i, rule := range m.Rules() {
		mark := p.Mark()
		if !rule.Implied && !p.Revise(i) {
			clues := slices.Clone(rule.Clues)
			for _, v := range rule.Constraint.Scope() {
				clues = append(clues, except(givens[v], clues)...)
			}
			return clues, nil
		}
		p.Undo(mark)
	}
	return conflict.All(m), nil
}
