package api

import (
	"context"
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/model"
)

// An outcome is a solution of a model or of formulas, or the rules that clash.
type outcome struct {
	Verdict check.Verdict    `json:"verdict"`
	Values  model.Assignment `json:"values"`
	// Objective is a string, because JavaScript rounds large numbers.
	Objective *int    `json:"objective,string,omitempty"`
	Conflict  []clash `json:"conflict"`
}

// A clash is one of the rules that cannot all hold, with its instances at fault.
type clash struct {
	Name      string   `json:"name"`
	Line      int      `json:"line"`
	LastLine  int      `json:"lastLine"`
	Instances []string `json:"instances"`
}

func serveAnswer(ctx context.Context, r problemRequest) (outcome, error) {
	p, err := r.parse(ctx, read.Either)
	if err == nil {
		err = p.reserveClauses(ctx, encode.Options{}, perSolvedClause)
	}
	if err != nil {
		return outcome{}, err
	}
	if p.model == nil {
		return theoryOutcome(ctx, theoryFormula{p.Theory})
	}
	o, err := modelOutcome(ctx, p.model)
	if err == nil && o.Verdict == check.None {
		o.Conflict, err = clashesOf(ctx, p)
	}
	return o, err
}

func modelOutcome(ctx context.Context, m *model.Model) (outcome, error) {
	o := outcome{Verdict: check.None, Values: model.Assignment{}, Conflict: []clash{}}
	if m.Objective().Expr != nil {
		err := o.optimise(ctx, m)
		return o, err
	}
	if err := answer.Admit(ctx, checking().Engine, m); err != nil {
		return o, err
	}
	verdict, solutions, err := check.Decide(ctx, m, checking())
	if len(solutions) > 0 {
		o.Verdict, o.Values = verdict, solutions[0]
	}
	return o, err
}

// The further verdicts on a model with an objective.
const (
	optimal check.Verdict = "optimal"
	found   check.Verdict = "found"
)

// optimise finds the best solution. If the time runs out, the best so far is an answer too.
func (o *outcome) optimise(ctx context.Context, m *model.Model) error {
	choice, _ := choose.Decide(choose.Request{}) // the empty request is never refused
	best, err := answer.Best(ctx, choice, engine.Query{Model: m}, func(optimize.Improvement) {})
	if best.Values == nil || err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if o.Verdict, o.Values, o.Objective = found, best.Values, &best.Objective; best.Optimal {
		o.Verdict = optimal
	}
	return nil
}

// clashesOf gathers the clues that clash under the rules that they are instances of.
func clashesOf(ctx context.Context, p problem) ([]clash, error) {
	report, err := check.Run(ctx, p.Puzzle, checking())
	if err != nil {
		return nil, err
	}
	clashes := []clash{}
	for _, clue := range slices.Sorted(slices.Values(report.Conflict)) {
		instance := p.model.Clues()[clue]
		rule := ground.Rule{Name: instance}
		if stated, ok := kind.Can[modelfile.Ruled](p.Puzzle); ok {
			rule = stated.RuleAt(clue)
		}
		if n := len(clashes); n == 0 || clashes[n-1].Name != rule.Name || clashes[n-1].Line != rule.Line {
			clashes = append(clashes, clash{Name: rule.Name, Line: rule.Line, LastLine: rule.LastLine})
		}
		last := &clashes[len(clashes)-1]
		last.Instances = append(last.Instances, instance)
	}
	return clashes, nil
}

func theoryOutcome(ctx context.Context, f theoryFormula) (outcome, error) {
	o := outcome{Verdict: check.None, Values: model.Assignment{}, Conflict: []clash{}}
	for assignment, err := range logic.Models(ctx, f.Theory, choose.Embedded()) {
		if err != nil {
			return o, err
		}
		if o.Verdict == check.Unique {
			o.Verdict = check.Several
			break
		}
		o.Verdict = check.Unique
		o.Values, _ = f.solution(assignment)
	}
	if o.Verdict != check.None {
		return o, nil
	}
	core, err := logic.Core(ctx, f.Theory, choose.Embedded())
	o.Conflict = listOf(core, func(s theory.Statement) clash { return clash{f.nameOf(s), s.At.Line, s.At.Line, []string{}} })
	return o, err
}
