package web

import (
	"context"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/sat/dpll"
	"github.com/clausal-sat/clausal/model"
)

// maxEvents is more than anyone steps through, and about a megabyte of JSON.
const maxEvents = 10_000

type traceAnswer struct {
	Verdict string `json:"verdict"`
	// Candidates are the values that have a Boolean, before the first event.
	Candidates [][]int        `json:"candidates"`
	Events     []event        `json:"events"`
	Clauses    map[int]clause `json:"clauses"`
	Meanings   meanings       `json:"meanings"`
}

type event struct {
	Kind    dpll.Kind `json:"kind"`
	Literal cnf.Lit   `json:"literal"`
	// Clause is a clause's number, from 1, or 0 for none.
	Clause int `json:"clause"`
	Depth  int `json:"depth"`
}

func serveTrace(ctx context.Context, r compileRequest) (traceAnswer, error) {
	c, err := r.compile(ctx)
	if err != nil {
		return traceAnswer{}, err
	}
	result, err := dpll.Trace(ctx, c.Formula, maxEvents)
	if err != nil {
		return traceAnswer{}, err
	}
	answer := traceAnswer{
		Verdict:    strings.ToLower(result.Verdict.String()),
		Candidates: listDomains(listOf(c.Map, func(b encode.Block) model.Domain { return b.Values })),
		Clauses:    map[int]clause{},
		Meanings:   meanings{},
	}
	answer.Events = listOf(result.Events, func(e dpll.Event) event {
		if e.Clause == dpll.NoClause {
			answer.Meanings.add(c, e.Lit)
			return event{e.Kind, e.Lit, 0, e.Depth}
		}
		answer.Clauses[e.Clause+1] = answer.Meanings.addClause(c, e.Clause)
		return event{e.Kind, e.Lit, e.Clause + 1, e.Depth}
	})
	return answer, nil
}
