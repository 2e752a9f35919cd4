package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/maxsat"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read/pb"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
	"github.com/clausal-sat/clausal/model"
)

// An optimum is the answer to WCNF or OPB. Its JSON extends that of any other formula.
type optimum struct {
	File      string   `json:"file,omitzero"`
	Status    string   `json:"status"`
	Objective *int     `json:"objective,omitzero"`
	Bound     *int     `json:"bound,omitzero"`
	Optimal   *bool    `json:"optimal,omitzero"`
	Model     []string `json:"model,omitzero"`
	Certified bool     `json:"certified,omitzero"`
}

// optimise answers as the competitions ask. At a timeout, a signal or the end of memory, the best
// solution so far is the answer, and no failure, unless a proof was asked for.
func (r *satRun) optimise(ctx context.Context, out *output, p *pb.Problem, arg string) error {
	find, ranks, err := r.searchFor(ctx, p)
	if err != nil {
		return err
	}
	r.keepAtSignal()
	asJSON := r.output.format == jsonFormat
	r.total.add(nil)
	defer r.total.CreditByDefault(r.choice.Name())()
	best, err := r.await(ctx, find, func(next optimize.Improvement) {
		if r.app.hasBest.Store(true); ranks && !asJSON && !next.Repeat {
			fmt.Fprintln(out, "o", next.Objective) // the output keeps its first error
		}
	})
	result := optimum{Status: cnf.Unknown.String(), Certified: err == nil && r.choice.Certifies()}
	var solution pb.Solution
	switch {
	case best.Values != nil:
		solution, result.Status = p.SolutionOf(best.Values), cnf.Satisfiable.String()
		if ranks {
			result.Objective, result.Bound, result.Optimal = &best.Objective, &best.Bound, &best.Optimal
		}
		if ranks && best.Optimal {
			r.record(statusOptimum)
		} else {
			r.record(statusSatisfiable)
		}
		switch {
		case r.choice.Certifies():
		case ctx.Err() != nil && errors.Is(err, ctx.Err()):
			err = nil
		case errors.Is(err, maxsat.ErrTooManyGroups):
			r.app.note("%s: %v; --certify goes on, whatever the memory", arg, err)
			err = nil
		case errors.Is(err, limit.ErrMemory):
			r.app.note("%s: a better solution may exist: %v", arg, err)
			err = nil
		}
	case err == nil:
		result.Status = cnf.Unsatisfiable.String()
		r.record(statusUnsatisfiable)
	}
	switch {
	case asJSON:
		if result.Status = strings.ToLower(result.Status); best.Values != nil {
			result.Model = solution.Literals()
		}
		if r.several {
			result.File = arg
		}
		return cmp.Or(jsonl.Write(out, result), err)
	case ranks && best.Optimal:
		result.Status = "OPTIMUM FOUND"
	}
	if fmt.Fprintln(out, "s", result.Status); best.Values != nil {
		fmt.Fprintln(out, solution)
	}
	return err
}

// A bestSearch is answer.Best for one problem.
type bestSearch func(*engine.Stats, func(optimize.Improvement)) (optimize.Improvement, error)

// searchFor also reports whether the problem has an objective. A proof needs the whole model.
func (r *satRun) searchFor(ctx context.Context, p *pb.Problem) (find bestSearch, ranks bool, err error) {
	if file := p.Huge; file != nil && !r.choice.Certifies() {
		return func(stats *engine.Stats, improved func(optimize.Improvement)) (optimize.Improvement, error) {
			return maxsat.Problem{Hard: file.Formula, Soft: file.Soft, Weights: file.Weights}.Best(ctx, r.choice.IncrementalOn(1), stats, improved)
		}, true, nil
	}
	m, err := p.Model()
	if err != nil {
		return nil, false, err
	}
	p.ForgetText()
	if ranks = m.Objective().Expr != nil; !ranks { // the first solution is then the best
		m = m.Extend()
		m.Minimize(model.Const(0))
	}
	return func(stats *engine.Stats, improved func(optimize.Improvement)) (optimize.Improvement, error) {
		return answer.Best(ctx, r.choice, engine.Query{Model: m, Workers: r.workers(), Stats: stats}, improved)
	}, ranks, nil
}

// await runs a search, but does not wait long for the solver to notice that the context has
// ended. On a large file that can take seconds, and after a signal we have less than one.
func (r *satRun) await(ctx context.Context, find bestSearch, improved func(optimize.Improvement)) (best optimize.Improvement, err error) {
	type end struct {
		best  optimize.Improvement
		stats engine.Stats
		err   error
	}
	steps, ended := make(chan optimize.Improvement), make(chan end, 1)
	late, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(gracePeriod/3, giveUp) })()
	go func() {
		var e end
		e.best, e.err = find(&e.stats, func(next optimize.Improvement) {
			select {
			case steps <- next:
			case <-late.Done():
			}
		})
		ended <- e
	}()
	for {
		select {
		case best = <-steps:
			improved(best)
		case e := <-ended:
			r.total.Add(e.stats)
			return e.best, e.err
		case <-late.Done():
			return best, ctx.Err()
		}
	}
}
