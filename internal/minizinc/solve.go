package minizinc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/read/flatzinc"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// Options are the standard flags of a FlatZinc solver.
type Options struct {
	// Solutions is the most to print where there is no objective, or 0 for all.
	Solutions int
	// Intermediate prints each improvement of an objective, and not only the last.
	Intermediate bool
	Statistics   bool
	Workers      int
	Seed         uint64
}

// A run answers one problem.
type run struct {
	Options
	out     io.Writer
	problem *flatzinc.Problem
	stats   engine.Stats
	found   int
	// objective is that of the best solution, if the problem has one.
	objective *int
}

// Solve reads a FlatZinc text, and writes its solutions and then the verdict. When the
// context is done it writes what it has, which is no error.
func Solve(ctx context.Context, out io.Writer, name string, text io.Reader, o Options) error {
	r := &run{Options: o, out: out}
	complete, err := r.search(ctx, name, text)
	if err != nil && (ctx.Err() == nil || !errors.Is(err, ctx.Err()) && !errors.Is(err, context.Cause(ctx))) {
		return err
	}
	verdict := ""
	switch complete = complete && err == nil; {
	case complete && r.found > 0:
		verdict = flatzinc.Complete + "\n"
	case complete:
		verdict = flatzinc.Unsatisfiable + "\n"
	case r.found == 0:
		verdict = flatzinc.Unknown + "\n"
	}
	_, err = io.WriteString(out, verdict+r.statistics())
	return err
}

// search reports whether it has seen every solution, or the best one.
func (r *run) search(ctx context.Context, name string, text io.Reader) (complete bool, err error) {
	choice, err := choose.Decide(choose.Request{Name: choose.CDCL})
	if err != nil {
		return false, err
	}
	reading := r.stats.Start(engine.Parse)
	r.problem, err = flatzinc.LoadForBest(ctx, name, text, func(trial *model.Model) (model.Assignment, error) {
		return engine.Solve(ctx, choice.Engine, engine.Query{Model: trial, Workers: r.Workers})
	})
	if reading.Stop(); err != nil {
		return false, err
	}
	m, err := r.problem.Model()
	if err != nil {
		return false, err
	}
	s := configured{choice.SolverOn(r.Workers), cdcl.Options{Workers: r.Workers, Seed: r.Seed}}
	q := engine.Query{Model: m, Workers: r.Workers, Stats: &r.stats}
	if m.Objective().Expr != nil {
		return true, r.optimise(ctx, s, q)
	}
	return r.enumerate(ctx, s, q)
}

func (r *run) enumerate(ctx context.Context, s solver.Solver, q engine.Query) (complete bool, err error) {
	choice, err := choose.Decide(choose.Request{Solver: s})
	if err != nil {
		return false, err
	}
	q.Limit = r.Solutions
	for values, err := range engine.Solutions(ctx, choice.Engine, q) {
		if err == nil {
			r.found++
			err = r.print(values)
		}
		if err != nil {
			return false, err
		}
	}
	return r.Solutions == 0 || r.found < r.Solutions, nil
}

func (r *run) optimise(ctx context.Context, s solver.Solver, q engine.Query) (err error) {
	var best model.Assignment
	for step, failure := range optimize.Improvements(ctx, sat.Engine{Solver: s}, q) {
		if err = failure; err != nil || r.found > 0 && step.Objective == *r.objective {
			break // the best solution comes once more when it is proved optimal
		}
		best, r.objective, r.found = step.Values, &step.Objective, r.found+1
		if r.Intermediate {
			if err := r.print(best); err != nil {
				return err
			}
		}
	}
	if r.found > 0 && !r.Intermediate {
		if err := r.print(best); err != nil {
			return err
		}
	}
	return err
}

func (r *run) print(values model.Assignment) error {
	solution, err := r.problem.Solution(values)
	if err == nil {
		_, err = fmt.Fprintln(r.out, solution.(flatzinc.Solution).Block())
	}
	return err
}

func (r *run) statistics() (text string) {
	if !r.Statistics {
		return ""
	}
	add := func(name string, value any) { text += fmt.Sprintf("%%%%%%mzn-stat: %s=%v\n", name, value) }
	seconds := func(stages ...engine.Stage) string {
		var total time.Duration
		for _, stage := range stages {
			total += r.stats.Times[stage]
		}
		return fmt.Sprintf("%.3f", total.Seconds())
	}
	if r.objective != nil {
		add("objective", *r.objective)
	}
	add("nSolutions", r.found)
	add("boolVariables", r.stats.Variables)
	add("clauses", r.stats.Clauses)
	add("nodes", r.stats.Decisions)
	add("failures", r.stats.Conflicts)
	add("propagations", r.stats.Propagations)
	add("initTime", seconds(engine.Parse, engine.Propagate, engine.Encode))
	add("solveTime", seconds(engine.Search, engine.Decode, engine.Check))
	return text + "%%%mzn-stat-end\n"
}

// configured is our own SAT solver, with options for each of its sessions.
type configured struct {
	solver.Solver
	options cdcl.Options
}

func (c configured) Load(f *cnf.Formula) solver.Session {
	session := c.Solver.Load(f)
	session.(cdcl.Controls).Configure(c.options)
	return session
}
