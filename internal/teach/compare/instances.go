package compare

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
)

// An Instance is one member of a family of benchmarks: a formula, or a model to encode.
type Instance struct {
	Name    string
	Formula *cnf.Formula
	Model   *model.Model
	// Usual is the model's encoding where the plan lists none.
	Usual encode.Encoding
}

// A Trial is one solver's run on one formula of an instance.
type Trial struct {
	Instance string `json:"instance"`
	Methods
	Solver    string `json:"solver"`
	Variables int    `json:"variables"`
	Clauses   int    `json:"clauses"`
	// Result is "satisfiable", "unsatisfiable" or "timeout".
	Result       string  `json:"result"`
	Milliseconds float64 `json:"milliseconds"`
}

const timedOut = "timeout"

// Try runs each solver on the instance. A list that the plan leaves nil means the usual
// choice here, and not all of them, as a family multiplies every run.
func (p Plan) Try(ctx context.Context, in Instance) (trials []Trial, err error) {
	if in.Model == nil {
		trials, err = p.tryFormula(ctx, Trial{Instance: in.Name}, in.Formula, func(answer cnf.Assignment) error {
			if i := in.Formula.Falsified(answer); i >= 0 {
				return fmt.Errorf("clause %d is false", i+1)
			}
			return nil
		})
		return trials, errors.Join(err, agree(trials))
	}
	if p.Encodings == nil {
		p.Encodings = []encode.Encoding{in.Usual}
	}
	for _, methods := range p.combinations() {
		_, more, err := p.tryModel(ctx, Trial{Instance: in.Name, Methods: methods}, in.Model)
		if trials = append(trials, more...); err != nil {
			return nil, err
		}
	}
	return trials, agree(trials)
}

func (p Plan) tryModel(ctx context.Context, t Trial, m *model.Model) (*encoder.Encoder, []Trial, error) {
	encoded, err := sat.Compile(ctx, m, encode.Options{Encoding: t.Encoding, AtMostOne: t.AtMostOne, Cardinality: t.Cardinality, Arithmetic: t.Arithmetic})
	if err != nil {
		return nil, nil, err
	}
	trials, err := p.tryFormula(ctx, t, encoded.Formula, func(answer cnf.Assignment) error {
		_, err := sat.Decode(m, encoded.Map, answer)
		return err
	})
	return encoded, trials, err
}

func (p Plan) tryFormula(ctx context.Context, trial Trial, f *cnf.Formula, check func(cnf.Assignment) error) (trials []Trial, err error) {
	trial.Variables, trial.Clauses = f.NumVars(), f.NumClauses()
	for _, s := range p.Solvers {
		verdict, took, err := p.solve(ctx, s, f, check)
		if err != nil {
			return nil, err
		}
		trial.Solver, trial.Result = s.Name, strings.ToLower(verdict.String())
		if trial.Milliseconds = float64(took/time.Microsecond) / 1000; verdict == cnf.Unknown {
			trial.Result = timedOut
		}
		trials = append(trials, trial)
	}
	return trials, nil
}

// agree finds an "unsatisfiable" that another's checked solution shows to be wrong.
func agree(trials []Trial) error {
	by := map[string]string{}
	for _, trial := range trials {
		by[trial.Result] = trial.Solver
	}
	if yes, no := by["satisfiable"], by["unsatisfiable"]; yes != "" && no != "" {
		return fmt.Errorf("the answer of %s is wrong: it says unsatisfiable, but %s found a solution", no, yes)
	}
	return nil
}
