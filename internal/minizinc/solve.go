package minizinc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/flatzinc"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// Options are the standard flags of a FlatZinc solver.
type Options struct {
	// Solutions is the most to print where there is no objective, or 0 for all.
	Solutions int
	// Intermediate prints each improvement of an objective, and not only the last.
	Intermediate bool
	// Free lets the solver take turns with the search annotation.
	Free       bool
	Statistics bool
	Workers    int
	Seed       uint64
}

// A run answers one file.
type run struct {
	Options
	out   io.Writer
	stats engine.Stats
	found int
	// objective is that of the best solution, if the problem has one.
	objective *int
	// bound is one that no solution can beat, if that is known.
	bound *int
	// held is the best solution, if it has not been printed.
	held string
	// printed has the solutions that came from a trial range, which a wider one has too.
	printed map[string]bool
}

// Solve reads a FlatZinc text, and writes its solutions and then the verdict. When the
// context is done it writes what it has, which is no error.
func Solve(ctx context.Context, out io.Writer, name string, text io.Reader, o Options) error {
	r := &run{Options: o, out: out, printed: map[string]bool{}}
	file, err := readFile(ctx, name, text, &r.stats)
	if err == nil {
		err = r.search(ctx, file)
	}
	verdict := ""
	switch {
	case err == nil && r.found > 0:
		verdict, r.bound = flatzinc.Complete+"\n", r.objective
	case err == nil:
		verdict = flatzinc.Unsatisfiable + "\n"
	case isUnbounded(err) && r.found > 0:
		verdict = "% The search is not complete. " + source.OneLine(err.Error()) + "\n"
	case !errors.Is(err, errEnough) && !isStop(ctx, err):
		_, _ = io.WriteString(out, r.held) // the first error is the one to report
		return err
	case r.found == 0:
		verdict = flatzinc.Unknown + "\n"
	}
	_, err = io.WriteString(out, r.held+verdict+r.statistics())
	return err
}

// errEnough ends a search that has printed as many solutions as were asked for.
var errEnough = errors.New("no more solutions are wanted")

func isStop(ctx context.Context, err error) bool {
	return ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx)))
}

func readFile(ctx context.Context, name string, text io.Reader, stats *engine.Stats) (file flatzinc.File, err error) {
	defer stats.Start(engine.Parse).Stop()
	if text, err = read.Open(ctx, name, text); err == nil {
		file, err = flatzinc.ReadFile(ctx, name, text)
	}
	return file, cmp.Or(ctx.Err(), err) // the end of the time shows as a text that cannot be read
}

// solve returns nil if it has seen every solution of the restricted file, or the best one.
func (r *run) solve(ctx context.Context, file flatzinc.File, trialRange int) error {
	reading := r.stats.Start(engine.Parse)
	p, err := file.Problem(ctx, flatzinc.Restriction{Range: trialRange, Beat: r.objective})
	if reading.Stop(); err != nil {
		return err
	}
	m, err := p.Model()
	if err != nil {
		return err
	}
	if search := meta.Of(m).Search; search != nil {
		search.Free = r.Free
	}
	choice, err := choose.Decide(choose.Request{Name: choose.CDCL, Seed: r.Seed})
	if err != nil {
		return err
	}
	e := sat.Engine{Solver: choice.SolverOn(r.Workers)}
	q := engine.Query{Model: m, Workers: r.Workers, Stats: &r.stats}
	if m.Objective().Expr != nil {
		return r.optimise(p, optimize.Improvements(ctx, e, q), trialRange != 0)
	}
	if trialRange == 0 {
		q.Limit = r.Solutions
	}
	return r.enumerate(p, engine.Solutions(ctx, e, q), trialRange != 0)
}

func (r *run) enumerate(p *flatzinc.Problem, solutions iter.Seq2[model.Assignment, error], isTrial bool) error {
	for values, err := range solutions {
		if err != nil {
			return err
		}
		block := p.Values(values).Block() + "\n"
		if r.printed[block] {
			continue
		}
		if isTrial {
			r.printed[block] = true
		}
		if _, err := io.WriteString(r.out, block); err != nil {
			return err
		}
		if r.found++; r.found == r.Solutions {
			return errEnough
		}
	}
	return nil
}

func (r *run) optimise(p *flatzinc.Problem, steps iter.Seq2[optimize.Improvement, error], isTrial bool) error {
	for step, err := range steps {
		if err != nil {
			return err
		}
		if !isTrial {
			r.bound = &step.Bound
		}
		if step.Repeat {
			continue
		}
		r.objective, r.held = &step.Objective, p.Values(step.Values).Block()+"\n"
		if r.Intermediate {
			_, err = io.WriteString(r.out, r.held)
			r.held = ""
		}
		if r.found++; err != nil {
			return err
		}
	}
	return nil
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
	if r.bound != nil {
		add("objectiveBound", *r.bound)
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
