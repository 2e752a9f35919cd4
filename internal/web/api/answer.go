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
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/model"
)

// An outcome is a solution of a model or of formulas, or the rules that clash.
type outcome struct {
	Verdict check.Verdict    `json:"verdict"`
	Values  model.Assignment `json:"values"`
	// Objective and Bound are strings, because JavaScript rounds large numbers.
	Objective *int    `json:"objective,string,omitempty"`
	Bound     *int    `json:"bound,string,omitempty"`
	Gap       string  `json:"gap,omitempty"`
	Conflict  []clash `json:"conflict"`
	report
}

func noSolution() outcome {
	return outcome{Verdict: check.None, Values: model.Assignment{}, Conflict: []clash{}}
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
	o, err := modelOutcome(ctx, p)
	if err == nil && o.Verdict == check.None {
		o.Conflict, err = clashesOf(ctx, p)
	}
	return o, err
}

// checkingClauses is checking for a model, whose Boolean rules may take the native search a
// hundred times as long as they take a SAT solver.
func checkingClauses() check.Options {
	choice, _ := choose.Decide(choose.Request{Name: choose.CDCL}) // one of our own is never refused
	return check.Options{Engine: choice.Engine}
}

func modelOutcome(ctx context.Context, p problem) (outcome, error) {
	o, m := noSolution(), p.model
	if m.Objective().Expr != nil {
		return bestOutcome(ctx, p)
	}
	if err := answer.Admit(ctx, checkingClauses().Engine, m); err != nil {
		return o, err
	}
	verdict, solutions, err := check.Decide(ctx, m, checkingClauses())
	if len(solutions) > 0 {
		o.Verdict, o.Values, o.report = verdict, solutions[0], reportOn(ctx, p.Puzzle, solutions[0])
	}
	return o, err
}

// The further verdicts on a model with an objective.
const (
	optimal check.Verdict = "optimal"
	found   check.Verdict = "found"
)

// bestOutcome finds the best solution. If the time runs out, the best so far is an answer too.
func bestOutcome(ctx context.Context, p problem) (outcome, error) {
	outcomeOf := func(best optimize.Improvement) outcome {
		o := outcome{found, best.Values, &best.Objective, &best.Bound, write.Gap(best.Objective, best.Bound), []clash{}, reportOn(ctx, p.Puzzle, best.Values)}
		if best.Optimal {
			o.Verdict = optimal
		}
		return o
	}
	offer, stop := startInterim(ctx)
	defer stop()
	choice, _ := choose.Decide(choose.Request{}) // the empty request is never refused
	best, err := answer.Best(ctx, choice, engine.Query{Model: p.model}, func(better optimize.Improvement) {
		offer(func() any { return outcomeOf(better) })
	})
	if best.Values == nil || err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return noSolution(), err
	}
	return outcomeOf(best), nil
}

// clashesOf gathers the clues that clash under the rules that they are instances of.
func clashesOf(ctx context.Context, p problem) ([]clash, error) {
	report, err := check.Run(ctx, p.Puzzle, checkingClauses())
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
	o := noSolution()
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
	o.Conflict = lists.Map(core, func(s theory.Statement) clash { return clash{f.nameOf(s), s.At.Line, s.At.Line, []string{}} })
	return o, err
}
