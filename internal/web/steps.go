package web

import (
	"context"
	"errors"
	"strings"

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
	Because   []model.Var `json:"because"`
	Pattern   []choice    `json:"pattern"`
	Place     []choice    `json:"place"`
	Eliminate []choice    `json:"eliminate"`
}

type choice struct {
	Variable model.Var `json:"variable"`
	Value    int       `json:"value"`
}

// serveHint gives the steps up to the next value that the player can enter.
// One step alone might only remove a candidate, and be given again and again.
func serveHint(ctx context.Context, r positionRequest) (explanation, error) {
	return explainUntil(ctx, r, func(m *model.Model, placed explain.Candidate) bool { return !m.IsHelper(placed.Var) })
}

func serveExplain(ctx context.Context, r positionRequest) (explanation, error) {
	return explainUntil(ctx, r, func(*model.Model, explain.Candidate) bool { return false })
}

func explainUntil(ctx context.Context, r positionRequest, enough func(*model.Model, explain.Candidate) bool) (explanation, error) {
	p, err := r.parse()
	if err != nil {
		return explanation{}, err
	}
	e := explanation{Values: p.values, Candidates: p.candidates(), Steps: []step{}}
	for s, err := range explain.Guide(ctx, p.puzzle, p.entries(), checking()) {
		if errors.Is(err, context.DeadlineExceeded) {
			err = errors.New("the time for one request ran out")
		}
		if err != nil {
			e.Stopped = "No further step follows: " + err.Error() + "."
			break
		}
		e.Steps = append(e.Steps, stepOf(s))
		for _, placed := range s.Place {
			if enough(p.model, placed) {
				return e, nil
			}
		}
	}
	return e, nil
}

func stepOf(s explain.Step) step {
	choiceOf := func(c explain.Candidate) choice { return choice{c.Var, c.Value} }
	return step{
		Technique: s.Technique,
		Text:      s.Text,
		Chain:     strings.Split(strings.TrimSpace(s.String()), "\n")[1:],
		Because:   listOf(s.Cells, func(c explain.Cell) model.Var { return c.Var }),
		Pattern:   listOf(s.Candidates, choiceOf),
		Place:     listOf(s.Place, choiceOf),
		Eliminate: listOf(s.Eliminate, choiceOf),
	}
}
