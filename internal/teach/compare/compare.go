// Package compare measures encodings against solvers: the size of each formula,
// how much unit propagation alone solves, and the time to solve it.
package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/presolve"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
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
	// Cardinalities and Arithmetics, if nil, leave the choice to the encoder.
	Cardinalities []encode.Cardinality
	Arithmetics   []encode.Arithmetic
	Solvers       []Solver
	// Timeout, if positive, bounds each solver on each puzzle.
	Timeout time.Duration
}

// Methods say how a model was encoded.
type Methods struct {
	Encoding    encode.Encoding    `json:"encoding,omitempty"`
	AtMostOne   encode.AtMostOne   `json:"amo,omitempty"`
	Cardinality encode.Cardinality `json:"cardinality,omitempty"`
	Arithmetic  encode.Arithmetic  `json:"arithmetic,omitempty"`
}

func (m Methods) names() []string {
	return []string{string(m.Encoding), string(m.AtMostOne), string(m.Cardinality), string(m.Arithmetic)}
}

// A Row is one combination. Its figures are means over the puzzles.
type Row struct {
	Methods
	Solver    string  `json:"solver"`
	Variables float64 `json:"variables"`
	Clauses   float64 `json:"clauses"`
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
		hasIntegers := func(m *model.Model) bool { return !presolve.IsFormula(m) }
		if !slices.ContainsFunc(models, hasIntegers) { // the textbook encodings differ only in those
			plan.Encodings = []encode.Encoding{encode.Extended, encode.Compact}
		}
	}
	if plan.AtMostOnes == nil {
		plan.AtMostOnes = encode.AtMostOnes()
	}
	for _, methods := range plan.combinations() {
		rows, err := plan.measure(ctx, models, methods)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// combinations lists the methods to try. An empty list stands for the encoder's own choice.
func (p Plan) combinations() (all []Methods) {
	for _, encoding := range p.Encodings {
		for _, method := range orDefault(p.AtMostOnes) {
			for _, cardinality := range orDefault(p.Cardinalities) {
				for _, arithmetic := range orDefault(p.Arithmetics) {
					all = append(all, Methods{encoding, method, cardinality, arithmetic})
				}
			}
		}
	}
	return all
}

func orDefault[T any](list []T) []T {
	if len(list) == 0 {
		return make([]T, 1)
	}
	return list
}

func (p Plan) measure(ctx context.Context, models []*model.Model, methods Methods) ([]Row, error) {
	rows, share := make([]Row, len(p.Solvers)), 1/float64(len(models))
	for _, m := range models {
		encoded, trials, err := p.tryModel(ctx, Trial{Methods: methods}, m)
		if err != nil {
			return nil, err
		}
		propagated := propagatedShare(ctx, m, &encoded.Result)
		for i, trial := range trials {
			row := &rows[i]
			row.Methods, row.Solver = methods, trial.Solver
			row.Variables += share * float64(trial.Variables)
			row.Clauses += share * float64(trial.Clauses)
			row.Propagated += share * 100 * propagated
			if row.Milliseconds += share * trial.Milliseconds; trial.Result == timedOut {
				row.Timeouts++
			}
		}
	}
	return rows, nil
}

// solve times one run, and checks any solution. At the timeout the verdict is Unknown.
func (p Plan) solve(ctx context.Context, s Solver, f *cnf.Formula, check func(cnf.Assignment) error) (cnf.Verdict, time.Duration, error) {
	limited, cancel := ctx, func() {}
	if p.Timeout > 0 {
		limited, cancel = context.WithTimeout(ctx, p.Timeout)
	}
	defer cancel()
	start := time.Now()
	result, err := s.Load(f).Solve(limited)
	took := time.Since(start)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return cnf.Unknown, took, nil
	}
	if result.Verdict == cnf.Satisfiable {
		if err := check(result.Assignment); err != nil {
			return cnf.Unknown, took, fmt.Errorf("the answer of %s is wrong: %w", s.Name, err)
		}
	}
	return result.Verdict, took, err
}

// propagatedShare counts a refutation as solving the whole puzzle.
func propagatedShare(ctx context.Context, m *model.Model, encoded *encode.Result) float64 {
	isTrue := map[cnf.Lit]bool{}
	untilAGuess := func(e cdcl.Event) bool {
		isTrue[e.Lit] = isTrue[e.Lit] || e.Kind == cdcl.Propagate
		return e.Kind != cdcl.Decide
	}
	answer, _, _ := cdcl.New(encoded.Formula, cdcl.Options{Method: cdcl.DPLL, Observer: untilAGuess}).Solve(ctx) // it is stopped on purpose
	if answer.Verdict == cnf.Unsatisfiable {
		return 1
	}
	isKnown := func(block encode.Block) bool {
		if block.Code != nil {
			return !slices.ContainsFunc(block.Code.Lits, func(lit cnf.Lit) bool { return !isTrue[lit] && !isTrue[-lit] })
		}
		return block.First == 0 || block.Values.Filter(func(value int) bool { return isTrue[block.Lit(value)] }).Len() > 0
	}
	solved, total := 0, 0
	for v, block := range encoded.Map {
		if m.IsHelper(model.Var(v)) {
			continue
		}
		if total++; isKnown(block) {
			solved++
		}
	}
	return float64(solved) / float64(max(total, 1))
}
