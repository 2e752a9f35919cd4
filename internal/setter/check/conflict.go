package check

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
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
	var needed []model.Clue
	for _, s := range suspects {
		needed = append(needed, s.Clue)
	}
	conflict, err := minimise(needed, except(clash, needed), func(clues []model.Clue) (bool, error) {
		solutions, err := c.ask(ctx, engine.Query{Model: only(c.model, clues), Limit: 1, Workers: c.Workers})
		return len(solutions) == 0, err
	})
	return conflict, suspects, err
}

// plainClash returns clues that clash in a way that is easy to see: on one rule
// if possible, or else by propagation. Failing both, it returns all the clues.
func (c *checker) plainClash(ctx context.Context) ([]model.Clue, error) {
	propagationFails := func(clues []model.Clue) (bool, error) {
		narrowed, err := propagate.Run(ctx, only(c.model, clues))
		return err == nil && slices.Contains(narrowed.Domains(), model.Domain{}), err
	}
	clues, err := cluesOfBrokenRule(ctx, c.model)
	if err != nil {
		return nil, err
	}
	if fails, err := propagationFails(clues); err != nil || !fails {
		return allClues(c.model), err
	}
	return minimise(nil, clues, propagationFails)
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
	return allClues(m), nil
}

// minimise returns the needed clues and a minimal part of the optional ones that
// clashes with them. All of them together must clash. It halves the optional
// clues as Junker's QuickXplain does, so a small conflict takes few questions.
func minimise(needed, optional []model.Clue, clashes func([]model.Clue) (bool, error)) ([]model.Clue, error) {
	var shrink func(kept, rest []model.Clue, keptGrew bool) ([]model.Clue, error)
	shrink = func(kept, rest []model.Clue, keptGrew bool) ([]model.Clue, error) {
		if keptGrew && len(rest) > 0 {
			if enough, err := clashes(kept); enough || err != nil {
				return nil, err
			}
		}
		if len(rest) <= 1 {
			return rest, nil
		}
		first, second := rest[:len(rest)/2], rest[len(rest)/2:]
		second, err := shrink(slices.Concat(kept, first), second, true)
		if err != nil {
			return nil, err
		}
		first, err = shrink(slices.Concat(kept, second), first, len(second) > 0)
		return slices.Concat(first, second), err
	}
	part, err := shrink(needed, optional, true)
	conflict := append(append([]model.Clue{}, needed...), part...)
	slices.Sort(conflict)
	return conflict, err
}
