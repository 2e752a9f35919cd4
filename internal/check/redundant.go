package check

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// redundant returns the clues without any one of which the puzzle still has this
// solution and no other.
func (c *checker) redundant(ctx context.Context, solution model.Assignment) ([]model.Clue, error) {
	clues := allClues(c.model)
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

// erase returns the model of the puzzle with the clue rubbed out. That can say
// more than Without does: under "all-dots", a missing dot is itself a clue.
func (c *checker) erase(clue model.Clue) (*model.Model, error) {
	p, ok := c.puzzle.(*sudoku.Puzzle)
	if !ok || len(p.Rules) == 0 || c.markIndex(p, clue) < 0 {
		return c.model.Without(clue), nil
	}
	changed, i := *p, c.markIndex(p, clue)
	changed.Clues = slices.Concat(p.Clues[:i], p.Clues[i+1:])
	return changed.Model()
}

// markIndex returns the place of a clue in p.Clues. It is negative for a given.
func (c *checker) markIndex(p *sudoku.Puzzle, clue model.Clue) int {
	return len(p.Clues) - (len(c.model.Clues()) - int(clue))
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
