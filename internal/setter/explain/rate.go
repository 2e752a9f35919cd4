package explain

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Rating says how hard a puzzle is: as hard as the hardest step that its
// solution cannot avoid.
type Rating struct {
	// Value is on a scale like Sukaku Explainer's, in tenths from 0 to MaxRating.
	Value float64 `json:"rating"`
	Level Level   `json:"level"`
	// Hardest is the technique of that step, or "none" for a full grid.
	Hardest string `json:"hardest"`
	// Techniques are all that the solution used, in the order of first use.
	Techniques []string `json:"techniques"`
}

// MaxRating is the top of the scale.
const MaxRating = float64(highest) / 10

// RateProper is Rate, but first has an engine see that the puzzle is proper. If
// it is not, the error is ErrNoSolution or ErrSeveral.
func RateProper(ctx context.Context, p puzzles.Puzzle, o check.Options) (Rating, error) {
	m, err := p.Model()
	if err != nil {
		return Rating{}, err
	}
	switch j, err := judge(ctx, m, nil, o); {
	case err != nil:
		return Rating{}, err
	case j.several:
		return Rating{}, ErrSeveral
	}
	return Rate(ctx, m)
}

// Rate rates a puzzle that is known to have one solution.
func Rate(ctx context.Context, m *model.Model) (Rating, error) {
	return RateUpTo(ctx, m, MaxRating)
}

// RateUpTo is Rate, but returns ErrTooHard as soon as the rating is known to
// exceed the ceiling.
//
// Each round applies every one of the easiest deductions at once. No choice is
// left to the order of the scan, so a puzzle turned, mirrored or relabelled
// passes through the same positions and gets the same rating.
func RateUpTo(ctx context.Context, m *model.Model, ceiling float64) (Rating, error) {
	s, err := newSolver(ctx, m, false)
	if err != nil {
		return Rating{}, err
	}
	var hardest difficulty
	rating := Rating{Hardest: "none", Techniques: []string{}}
	for !s.solved() {
		found, err := s.easiest(hardest, difficultyOf(ceiling))
		if err != nil {
			return Rating{}, err
		}
		if !slices.Contains(rating.Techniques, found.rung.name) {
			rating.Techniques = append(rating.Techniques, found.rung.name)
		}
		if found.difficulty > hardest {
			hardest, rating.Hardest = found.difficulty, found.rung.name
		}
		if found.rung.last {
			break // nothing is harder, so the rest cannot change the rating
		}
		if err := s.apply(found.deductions...); err != nil {
			return Rating{}, err
		}
	}
	if s.solved() {
		if err := s.confirm(); err != nil {
			return Rating{}, err
		}
	}
	rating.Value = hardest.rating()
	rating.Level = LevelOf(rating.Value)
	return rating, nil
}
