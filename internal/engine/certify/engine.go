package certify

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// An Engine lists the solutions that another finds, and then proves that there are no
// more. It trusts that engine in nothing, nor propagation: the proof is about the
// formula of the whole model, with a clause against each solution.
type Engine struct {
	Finder engine.Engine
	Prover Prover
	// Options should be those of an encoding that removes nothing.
	Options encode.Options
}

// maxExcluded bounds the literals of the clauses against solutions. It admits 200,000
// solutions of a 9x9 grid, whose proof takes minutes.
const maxExcluded = 1 << 24

// Enumerate implements engine.Engine. It holds the solutions back until the proof is
// checked, so that whoever gets one may call the list certified.
func (e Engine) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		solutions, err := e.list(ctx, q)
		if err != nil {
			yield(nil, err)
			return
		}
		for _, values := range solutions {
			if !yield(values, nil) {
				return
			}
		}
	}
}

// list returns q.Limit solutions, which claims nothing, or else all that there are.
func (e Engine) list(ctx context.Context, q engine.Query) (solutions []model.Assignment, err error) {
	x := exclusion{Engine: e, query: q, seen: map[string]bool{}}
	for values, err := range engine.Solutions(ctx, e.Finder, q) {
		if err == nil && q.Limit != 1 {
			err = x.exclude(ctx, values)
		}
		if solutions = append(solutions, values); err != nil || len(solutions) == q.Limit {
			return solutions, err
		}
	}
	return solutions, x.close(ctx)
}

// Refute returns nil only if a checked proof shows that m has no solution.
func (e Engine) Refute(ctx context.Context, m *model.Model, stats *engine.Stats) error {
	x := exclusion{Engine: e, query: engine.Query{Model: m, Stats: stats}}
	return x.close(ctx)
}

// An exclusion is the formula for "a solution other than those so far".
type exclusion struct {
	Engine
	query    engine.Query
	encoded  *encode.Result // nil until it is needed
	seen     map[string]bool
	literals int
}

func (x *exclusion) open(ctx context.Context) (err error) {
	if x.encoded == nil {
		defer x.query.Stats.Start(engine.Certify).Stop()
		x.encoded, err = encode.Encode(ctx, x.query.Model, x.Options)
	}
	if errors.Is(err, errors.ErrUnsupported) { // the input is fine, so this is giving up
		return fmt.Errorf("not certified: %s", err.Error())
	}
	return err
}

func (x *exclusion) exclude(ctx context.Context, values model.Assignment) error {
	if err := x.open(ctx); err != nil {
		return err
	}
	clause := decode.Exclude(x.query.Model, x.encoded.Map, values)
	key := clause.String()
	if x.seen[key] {
		return errors.New("not certified: the engine has given one solution twice")
	}
	if x.literals += len(clause); x.literals > maxExcluded {
		return fmt.Errorf("not certified: a proof cannot rule out more than %d solutions of this size; give --limit", len(x.seen))
	}
	x.seen[key] = true
	x.encoded.Formula.Add(clause...)
	return nil
}

// close proves that there is no further solution.
func (x *exclusion) close(ctx context.Context) error {
	if err := x.open(ctx); err != nil {
		return err
	}
	return x.Prover.Refute(ctx, x.encoded.Formula, x.query.Stats)
}
