package check

import (
	"context"

	"github.com/clausal-sat/clausal/model"
)

// redundant returns the clues without any one of which the puzzle stays proper.
func (c *checker) redundant(ctx context.Context) ([]model.Clue, error) {
	clues := allClues(c.model)
	verdicts, err := forEach(ctx, c.Workers, clues, func(ctx context.Context, clue model.Clue) (Verdict, error) {
		solutions, err := c.solutions(ctx, c.model.Without(clue), 2)
		return verdictOf(solutions), err
	})
	redundant := []model.Clue{}
	for i, verdict := range verdicts {
		if verdict == Unique {
			redundant = append(redundant, clues[i])
		}
	}
	return redundant, err
}
