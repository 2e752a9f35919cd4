package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/model"
)

func serveDIMACS(ctx context.Context, r compileRequest) (stream, error) {
	f, _, err := r.compile(ctx, perListedClause)
	if err != nil {
		return stream{}, err
	}
	return stream{"dimacs", f.WriteDIMACS}, nil
}

type decodeRequest struct {
	compileRequest
	Answer string `json:"answer"`
}

type decodeAnswer struct {
	// Values is nil if the solver says that there is no solution.
	Values model.Assignment `json:"values"`
	// Solvable is then our own answer, if we found one in time.
	Solvable *bool `json:"solvable,omitempty"`
}

func serveDecode(ctx context.Context, r decodeRequest) (decodeAnswer, error) {
	f, p, err := r.compile(ctx, perSolvedClause)
	if err != nil {
		return decodeAnswer{}, err
	}
	answer, err := cnf.ReadAnswer("", strings.NewReader(r.Answer), f.cnf().NumVars())
	switch {
	case err != nil:
		return decodeAnswer{}, err
	case answer.Verdict == cnf.Unknown:
		return decodeAnswer{}, clausal.ErrUndecided
	case answer.Verdict == cnf.Unsatisfiable:
		return decodeAnswer{Solvable: p.secondOpinion(ctx)}, nil
	}
	if i := f.cnf().Falsified(answer.Assignment); i >= 0 {
		rule, _ := f.origin(i)
		return decodeAnswer{}, fmt.Errorf("%w, or is for another encoding: it makes clause %d (%s) false", clausal.ErrWrongAnswer, i+1, rule)
	}
	values, err := f.solution(answer.Assignment)
	return decodeAnswer{Values: values}, err
}

// secondOpinion reports whether the problem has a solution, or returns nil if it cannot tell.
func (p problem) secondOpinion(ctx context.Context) *bool {
	var found bool
	var err error
	if p.model != nil {
		found, err = answer.Solvable(ctx, p.model)
	} else {
		var assignment cnf.Assignment
		assignment, err = logic.Solve(ctx, p.Theory, choose.Embedded())
		found = assignment != nil
	}
	if err != nil {
		return nil
	}
	return &found
}
