package api

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/setter/generate"
)

// classic is the kind of game that has no further rule.
const classic = "classic"

type generateRequest struct {
	// Kind is classic, or a name that "clausal generate --rules" takes.
	Kind       string        `json:"kind"`
	Size       int           `json:"size"`
	Difficulty explain.Level `json:"difficulty"`
	Seed       *uint64       `json:"seed"`
}

// A textAnswer carries a puzzle as text.
type textAnswer struct {
	Puzzle string `json:"puzzle"`
}

func serveGenerate(ctx context.Context, r generateRequest) (textAnswer, error) {
	// Making a game takes seconds, so it must not keep the share that a request has for reading.
	size := min(max(r.Size, 9), generate.MaxSize)
	if err := reserve(ctx, workingBase+size*size*size*perGeneratedChoice); err != nil {
		return textAnswer{}, err
	}
	o := generate.Options{Batch: generate.Batch{Seed: rand.Uint64()}, Size: r.Size, Difficulty: r.Difficulty}
	if r.Seed != nil {
		o.Seed = *r.Seed
	}
	if r.Kind != classic && r.Kind != "" {
		o.Rules = []string{r.Kind}
	}
	for made, err := range generate.Sudoku(ctx, o) {
		if err != nil {
			return textAnswer{}, err
		}
		return textAnswer{made.Puzzle.String()}, nil
	}
	return textAnswer{}, errors.New("no puzzle was made")
}
