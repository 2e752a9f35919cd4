package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

// An explanation is a position, and steps that lead on from it.
type explanation struct {
	Values     view.Values `json:"values"`
	Candidates [][]int     `json:"candidates"`
	Steps      []step      `json:"steps"`
	// Stopped says why the steps end before they should.
	Stopped string `json:"stopped,omitempty"`
}

type step struct {
	Technique string      `json:"technique"`
	Text      string      `json:"text"`
	Chain     []string    `json:"chain"`
	Where     region      `json:"where"`
	Because   []model.Var `json:"because"`
	Pattern   []choice    `json:"pattern"`
	Place     []choice    `json:"place"`
	Eliminate []choice    `json:"eliminate"`
}

type choice struct {
	Variable model.Var `json:"variable"`
	Value    int       `json:"value"`
}

type hintRequest struct {
	positionRequest
	// Removed are the candidates that earlier hints took out, so that none is given twice.
	Removed []choice `json:"removed"`
}

type hintAnswer struct {
	explanation
	// Offer takes a value from a solution, if the steps reach none.
	Offer *step `json:"offer,omitempty"`
}

// serveHint gives the steps up to the next value that the player can enter.
func serveHint(ctx context.Context, r hintRequest) (hintAnswer, error) {
	p, err := r.position(ctx)
	if err != nil {
		return hintAnswer{}, err
	}
	known, candidates := p.entries(), p.plainCandidates()
	for _, c := range r.Removed {
		if c.Variable < 0 || int(c.Variable) >= len(p.values) {
			return hintAnswer{}, fmt.Errorf("there is no variable %d", c.Variable)
		}
		if gone := model.Of(c.Value); p.values[c.Variable] == nil {
			known = append(known, model.In{Var: c.Variable, Values: p.model.Domains()[c.Variable].Minus(gone)})
			candidates[c.Variable] = candidates[c.Variable].Minus(gone)
		}
	}
	advice, err := explain.Hint(ctx, p.Puzzle, known, checking())
	steps := lists.Map(advice.Steps, func(s explain.Step) step { return stepOf(p.model, s) })
	if errors.Is(err, explain.ErrSolved) {
		err = nil
	}
	answer := hintAnswer{explanation: explanation{p.values, listDomains(candidates), steps, cmp.Or(whyStopped(err), advice.Remark)}}
	if advice.Offer != nil {
		answer.Offer = new(stepOf(p.model, *advice.Offer))
	}
	return answer, nil
}

func serveExplain(ctx context.Context, r positionRequest) (explanation, error) {
	p, err := r.position(ctx)
	if err != nil {
		return explanation{}, err
	}
	e := explanation{Values: p.values, Candidates: listDomains(p.plainCandidates()), Steps: []step{}}
	for s, err := range explain.Guide(ctx, p.Puzzle, p.entries(), checking()) {
		if e.Stopped = whyStopped(err); err != nil {
			break
		}
		e.Steps = append(e.Steps, stepOf(p.model, s))
	}
	return e, nil
}

func whyStopped(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, context.DeadlineExceeded):
		return "No further step follows: the time for one request ran out."
	}
	return "No further step follows: " + forPage(err.Error()) + "."
}

func stepOf(m *model.Model, s explain.Step) step {
	choiceOf := func(c explain.Candidate) choice { return choice{c.Var, c.Value} }
	return step{
		Technique: s.Technique,
		Text:      s.Text,
		Chain:     strings.Split(strings.TrimSpace(s.String()), "\n")[1:],
		Where:     regionOf(m, s),
		Because:   lists.Map(s.Cells, func(c explain.Cell) model.Var { return c.Var }),
		Pattern:   lists.Map(s.Candidates, choiceOf),
		Place:     lists.Map(s.Place, choiceOf),
		Eliminate: lists.Map(s.Eliminate, choiceOf),
	}
}
