// Package compare measures encodings against solvers: the size of each formula,
// how much unit propagation alone solves, and the time to solve it.
package compare

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/sat/dpll"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// A Solver is a solver under the name that the results give it.
type Solver struct {
	Name string
	solver.Solver
}

// A Plan lists what to try. Every combination is run, and a nil list of
// encodings or methods means them all.
type Plan struct {
	Encodings  []encode.Encoding
	AtMostOnes []encode.AtMostOne
	Solvers    []Solver
	// Timeout, if positive, bounds each solver on each puzzle.
	Timeout time.Duration
}

// A Row is one combination. Its figures are means over the puzzles.
type Row struct {
	Encoding  encode.Encoding  `json:"encoding"`
	AtMostOne encode.AtMostOne `json:"amo"`
	Solver    string           `json:"solver"`
	Variables float64          `json:"variables"`
	Clauses   float64          `json:"clauses"`
	// Propagated is the percentage of the puzzle's variables, givens included, that
	// have their value before the first guess.
	Propagated float64 `json:"propagated_percent"`
	// Milliseconds include starting an external solver, but not encoding.
	Milliseconds float64 `json:"milliseconds"`
	// Timeouts counts the puzzles given up on. Each adds its timeout to the time.
	Timeouts int `json:"timeouts"`
}

// Run returns a row for each combination. It runs one solver at a time, so that
// they do not slow each other down.
func Run(ctx context.Context, models []*model.Model, plan Plan) (all []Row, err error) {
	if plan.Encodings == nil {
		plan.Encodings = encode.Encodings()
	}
	if plan.AtMostOnes == nil {
		plan.AtMostOnes = encode.AtMostOnes()
	}
	for _, encoding := range plan.Encodings {
		for _, method := range plan.AtMostOnes {
			rows, err := plan.measure(ctx, models, encode.Options{Encoding: encoding, AtMostOne: method})
			if err != nil {
				return nil, err
			}
			all = append(all, rows...)
		}
	}
	return all, nil
}

func (p Plan) measure(ctx context.Context, models []*model.Model, options encode.Options) ([]Row, error) {
	rows, share := make([]Row, len(p.Solvers)), 1/float64(len(models))
	for _, m := range models {
		encoded, err := engine.Compile(ctx, m, options, nil)
		if err != nil {
			return nil, err
		}
		propagated := propagatedShare(m, encoded)
		for i, s := range p.Solvers {
			row := &rows[i]
			row.Encoding, row.AtMostOne, row.Solver = options.Encoding, options.AtMostOne, s.Name
			row.Variables += share * float64(encoded.Formula.NumVars())
			row.Clauses += share * float64(encoded.Formula.NumClauses())
			row.Propagated += share * 100 * propagated
			start := time.Now()
			err := p.solve(ctx, s, m, encoded)
			row.Milliseconds += share * 1000 * time.Since(start).Seconds()
			if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
				row.Timeouts++
			} else if err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

func (p Plan) solve(ctx context.Context, s Solver, m *model.Model, encoded *encode.Result) error {
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.Timeout)
		defer cancel()
	}
	result, err := s.Load(encoded.Formula).Solve(ctx)
	if result.Verdict != cnf.Satisfiable {
		return err
	}
	values, err := decode.Values(encoded.Map, result.Assignment)
	if err == nil {
		err = m.Check(values)
	}
	if err != nil {
		return fmt.Errorf("the answer of %s is wrong: %w", s.Name, err)
	}
	return nil
}

// propagatedShare counts a refutation as solving the whole puzzle.
func propagatedShare(m *model.Model, encoded *encode.Result) float64 {
	result := dpll.Propagate(encoded.Formula)
	if result.Verdict == cnf.Unsatisfiable {
		return 1
	}
	isTrue := map[cnf.Lit]bool{}
	for _, lit := range result.True {
		isTrue[lit] = true
	}
	solved, total := 0, 0
	for v, block := range encoded.Map {
		if m.IsHelper(model.Var(v)) {
			continue
		}
		total++
		if block.Values.Filter(func(value int) bool { return block.First == 0 || isTrue[block.Lit(value)] }).Len() > 0 {
			solved++
		}
	}
	return float64(solved) / float64(max(total, 1))
}
