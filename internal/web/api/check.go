package api

import (
	"context"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

// mostSuspects is how many likely typos are named.
const mostSuspects = 3

// checking is how every question about solutions is asked: in this process,
// and on one core, since other requests want the rest.
func checking() check.Options { return check.Options{Engine: choose.InProcess(choose.Effort{})} }

type checkAnswer struct {
	Verdict check.Verdict `json:"verdict"`
	// Values are those that all solutions share, or the givens if there is none.
	Values    view.Values        `json:"values"`
	Solutions []model.Assignment `json:"solutions"`
	Open      []model.Var        `json:"open"`
	Conflict  []clue             `json:"conflict"`
	Advice    []string           `json:"advice"`
	// Possible has the values that each variable takes in some solution, and
	// Complete says that they are all. They are set only on request.
	Possible [][]int `json:"possible,omitzero"`
	Complete bool    `json:"complete,omitempty"`
}

type checkRequest struct {
	problemRequest
	Possible bool `json:"possible"`
}

type clue struct {
	Clue      string      `json:"clue"`
	Variables []model.Var `json:"variables"`
}

func serveCheck(ctx context.Context, r checkRequest) (checkAnswer, error) {
	p, err := r.parsePuzzle(ctx)
	if err != nil {
		return checkAnswer{}, err
	}
	m := p.model
	if err := answer.Admit(ctx, checking().Engine, m); err != nil {
		return checkAnswer{}, err
	}
	report, err := check.Run(ctx, p.Puzzle, checking())
	if err != nil {
		return checkAnswer{}, err
	}
	summary, err := report.Summary()
	answer := checkAnswer{
		Verdict:   report.Verdict,
		Values:    view.Givens(m),
		Solutions: orEmpty(report.Solutions),
		Open:      []model.Var{},
		Conflict:  lists.Map(report.Conflict, func(c model.Clue) clue { return clue{m.Clues()[c], orEmpty(check.Scope(m, c))} }),
		Advice:    advise(summary),
	}
	for v := range model.Var(m.NumVars()) {
		switch {
		case report.Verdict == check.Unique || slices.Contains(report.Common, v):
			answer.Values[v] = &report.Solutions[0][v]
		case report.Verdict == check.Several && !m.IsHelper(v):
			answer.Open = append(answer.Open, v)
		}
	}
	if r.Possible {
		answer.Possible, answer.Complete = possibleValues(ctx, m, report.Solutions, answer.Open)
	}
	return answer, err
}

func advise(summary check.Summary) []string {
	advice := lists.Map(summary.Suspects[:min(len(summary.Suspects), mostSuspects)], func(s check.NamedSuspect) string {
		return "Is " + s.Clue + " a typo? The puzzle has " + s.Remedy() + "."
	})
	if len(summary.Additions) > 0 {
		names := lists.Map(summary.Additions, func(c check.NamedClue) string { return c.Clue })
		advice = append(advice, "To make it unique, add "+strings.Join(names, ", ")+".")
	}
	if len(summary.Unapplied) > 0 {
		advice = append(advice, "This takes no account of what is not applied: "+answer.Quote(summary.Unapplied)+".")
	}
	return advice
}
