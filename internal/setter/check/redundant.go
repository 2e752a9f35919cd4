package check

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/model"
)

// redundant returns the clues without any one of which the puzzle still has this
// solution and no other.
func (c *checker) redundant(ctx context.Context, solution model.Assignment) ([]model.Clue, error) {
	clues := conflict.All(c.model)
	if rules, ok := kind.Can[Grouped](c.puzzle); ok {
		return c.redundantRules(ctx, byRule(rules, clues))
	}
	canGo, err := forEach(ctx, c.Workers, clues, func(ctx context.Context, clue model.Clue) (bool, error) {
		m, err := c.erase(clue)
		if err != nil {
			return false, err
		}
		found, err := c.solutions(ctx, m, 2)
		return len(found) == 1 && sameAnswer(m, found[0], solution), err
	})
	return slices.DeleteFunc(clues, func(clue model.Clue) bool { return !canGo[clue] }), err
}

// redundantRules returns the instances of each rule that the problem could do without.
func (c *checker) redundantRules(ctx context.Context, rules [][]model.Clue) ([]model.Clue, error) {
	clues := []model.Clue{}
	for _, instances := range rules {
		found, err := c.solutions(ctx, c.model.Without(instances...), 2)
		if err != nil {
			return nil, err
		}
		if len(found) == 1 {
			clues = append(clues, instances...)
		}
	}
	return clues, nil
}

func (c *checker) erase(clue model.Clue) (*model.Model, error) {
	if p, ok := kind.Can[Editable](c.puzzle); ok {
		return p.Erased(c.model, clue)
	}
	return c.model.Without(clue), nil
}

// sameAnswer compares the puzzle variables of m, which b numbers in the same way.
func sameAnswer(m *model.Model, a, b model.Assignment) bool {
	for v := range a {
		if !m.IsHelper(model.Var(v)) && a[v] != b[v] {
			return false
		}
	}
	return true
}
