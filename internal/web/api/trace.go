package api

import (
	"context"
	"errors"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

// maxEvents is more than anyone steps through, and a few megabytes of JSON.
const maxEvents = 10_000

type traceRequest struct {
	compileRequest
	// Learn asks for clause learning in place of DPLL.
	Learn bool `json:"learn"`
}

type traceAnswer struct {
	Verdict string `json:"verdict"`
	// Candidates are the values that have a Boolean, before the first event.
	Candidates [][]int          `json:"candidates"`
	Events     []event          `json:"events"`
	Clauses    map[int]clause   `json:"clauses"`
	Meanings   meanings         `json:"meanings"`
	Solution   model.Assignment `json:"solution,omitzero"`
	Note       string           `json:"note,omitempty"`
}

type event struct {
	Kind    cdcl.Kind `json:"kind"`
	Literal cnf.Lit   `json:"literal"`
	// Clause is a clause's number, from 1, or 0 for none.
	Clause int `json:"clause"`
	Depth  int `json:"depth"`
}

func serveTrace(ctx context.Context, r traceRequest) (*traceAnswer, error) {
	f, _, err := r.compile(ctx, perSolvedClause)
	if err != nil {
		return nil, err
	}
	t := &traceAnswer{Candidates: f.candidates(), Events: []event{}, Clauses: map[int]clause{}, Meanings: meanings{}, Note: f.note()}
	options := cdcl.Options{Method: cdcl.DPLL, Observer: func(e cdcl.Event) bool {
		t.record(f, e)
		return len(t.Events) < maxEvents
	}}
	if r.Learn {
		options.Method = cdcl.Plain
	}
	answer, _, err := cdcl.New(f.cnf(), options).Solve(ctx)
	if err != nil && !errors.Is(err, cdcl.ErrStopped) {
		return nil, err
	}
	t.Verdict = strings.ToLower(answer.Verdict.String())
	if answer.Verdict != cnf.Satisfiable {
		return t, nil
	}
	t.Solution, err = f.solution(answer.Assignment)
	return t, err
}

func (t *traceAnswer) record(f formula, e cdcl.Event) {
	number := e.ID + 1
	switch _, known := t.Clauses[number]; {
	case e.Kind == cdcl.Learn:
		t.Meanings.add(f, e.Clause...)
		from := lists.Map(e.Antecedents, func(id int) int { return id + 1 })
		t.Clauses[number] = clause{number, e.Clause, "learnt", []model.Var{}, from}
	case e.ID != cdcl.NoClause && !known:
		t.Clauses[number] = t.Meanings.addClause(f, e.ID)
	case e.Kind == cdcl.Decide:
		e.Kind = "guess"
		t.Meanings.add(f, -e.Lit) // which a refutation states
	}
	if e.Lit != 0 {
		t.Meanings.add(f, e.Lit)
	}
	t.Events = append(t.Events, event{e.Kind, e.Lit, number, e.Level})
}
