package flatzinc

import (
	"context"
	"errors"
	"io"

	"github.com/clausal-sat/clausal/model"
)

// A cost is often bounded from below alone, and so are its parts. But the best solution
// is no worse than any other, so one solution gives the objective its missing bound, and
// the rest may follow from that. It is sought in a range that we make up. That is safe,
// because nothing is concluded from a failure to find one there.

// trialSizes are the ranges that are tried, on both sides of 0.
var trialSizes = []int{1 << 20, 1 << 30}

// A narrowing is a change to the problem. The zero narrowing is none.
type narrowing struct {
	// trial, if not 0, stands in for each bound that is missing.
	trial int
	// worse has values of the objective that are ruled out.
	worse model.Domain
}

// LoadForBest is Load for a caller that wants only the best solution of a problem with
// an objective, so the Problem may lack others. Where that gives the missing bounds, it
// calls solve, which returns any solution of a model, or nil if there is none.
func LoadForBest(ctx context.Context, name string, r io.Reader, solve func(*model.Model) (model.Assignment, error)) (*Problem, error) {
	text, err := readText(name, r)
	if err != nil {
		return nil, err
	}
	p, refusal := compile(ctx, name, text, narrowing{})
	if !errors.As(refusal, new(unboundedError)) {
		return p, refusal
	}
	for _, size := range trialSizes {
		trial, err := compile(ctx, name, text, narrowing{trial: size})
		if err != nil || trial.model.Objective().Expr == nil {
			break
		}
		objective := trial.model.Objective()
		noWorseThan := func(value int) (*Problem, error) {
			if objective.Maximize {
				return compile(ctx, name, text, narrowing{worse: model.Between(-model.MaxValue, value-1)})
			}
			return compile(ctx, name, text, narrowing{worse: model.Between(value+1, model.MaxValue)})
		}
		// Whether the rest would follow hardly depends on the value, so ask before a long search.
		if _, err := noWorseThan(0); errors.As(err, new(unboundedError)) {
			return nil, err
		}
		values, err := solve(trial.model)
		if err != nil {
			return nil, err
		}
		if values != nil {
			value, _ := objective.Expr.Value(values) // it is a variable
			return noWorseThan(value)
		}
	}
	return nil, refusal
}
