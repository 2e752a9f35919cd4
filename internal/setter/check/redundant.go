package check

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/model"
)

// redundant returns the clues without any one of which the puzzle still has this solution
// and no other, and the names of the rules that can go with all of their instances.
func (c *checker) redundant(ctx context.Context, solution model.Assignment) (clues []model.Clue, whole []string, err error) {
	isOnly := func(ctx context.Context, m *model.Model) (bool, error) {
		found, err := c.solutions(ctx, m, 2)
		return len(found) == 1 && sameAnswer(m, found[0], solution), err
	}
	clues, open := conflict.All(c.model), conflict.All(c.model)
	if rules, ok := kind.Can[Grouped](c.puzzle); ok {
		open = nil
		for _, instances := range byRule(rules, clues) {
			if canGo, err := isOnly(ctx, c.model.Without(instances...)); err != nil {
				return nil, nil, err
			} else if canGo { // and then so can each instance
				whole = append(whole, rules.RuleOf(instances[0]))
			} else {
				open = append(open, instances...)
			}
		}
	}
	needed := make([]bool, len(clues))
	_, err = forEach(ctx, c.Workers, open, func(ctx context.Context, clue model.Clue) (canGo bool, err error) {
		m, err := c.erase(clue)
		if err == nil {
			canGo, err = isOnly(ctx, m)
		}
		needed[clue] = !canGo
		return canGo, err
	})
	return slices.DeleteFunc(clues, func(clue model.Clue) bool { return needed[clue] }), whole, err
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
