// Package conquer decides a formula case by case. A case is a cube, as package lookahead
// makes them: a list of literals to assume.
package conquer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/limit"
)

// A Job is the cubes of a formula that one machine works through.
type Job struct {
	Formula *cnf.Formula
	Cubes   [][]cnf.Lit
	Workers int
	// Stats, if not nil, is added to.
	Stats *engine.Stats
	// Progress, if not nil, is called after each cube that has no model, never twice at once.
	Progress func(done, total int)
}

// Share returns the kth of n shares, counted from 1. Neighbours tend to be equally hard, so the
// cubes are dealt out in turn. But what a solver learns on one also helps with the next, so a
// turn has several, if that leaves some turns for each share.
func Share(cubes [][]cnf.Lit, k, n int) (share [][]cnf.Lit) {
	const fewestTurns, mostPerTurn = 4, 8
	perTurn := max(min(len(cubes)/n/fewestTurns, mostPerTurn), 1)
	for i, cube := range cubes {
		if i/perTurn%n == k-1 {
			share = append(share, cube)
		}
	}
	return share
}

var errFound = errors.New("a cube has a model")

// Solve returns a model of some cube, or Unsatisfiable if none has one. Each worker takes
// the next cube when it is free.
func (j Job) Solve(ctx context.Context, choice choose.Choice) (cnf.Answer, error) {
	const bytesPerClause = 48 // to hand one to a solver, which asks for the rest itself
	count := min(max(j.Workers, 1), len(j.Cubes))
	if err := limit.Reserve(ctx, count*j.Formula.NumClauses(), bytesPerClause); err != nil {
		return cnf.Answer{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		workers sync.WaitGroup
		taken   atomic.Int64
		mutex   sync.Mutex // for the rest
		done    int
		found   cnf.Answer
	)
	for range count {
		workers.Go(func() {
			decide := j.newDecider(choice)
			for i := int(taken.Add(1)); i <= len(j.Cubes) && ctx.Err() == nil; i = int(taken.Add(1)) {
				var stats engine.Stats
				answer, err := decide(ctx, j.Cubes[i-1], &stats)
				mutex.Lock()
				switch j.Stats.Add(stats); {
				case err != nil:
					stop(err)
				case answer.Verdict == cnf.Satisfiable:
					found = answer
					stop(errFound)
				default:
					if done++; j.Progress != nil {
						j.Progress(done, len(j.Cubes))
					}
				}
				mutex.Unlock()
			}
		})
	}
	switch workers.Wait(); {
	case found.Verdict == cnf.Satisfiable:
		return found, nil
	case done < len(j.Cubes):
		return cnf.Answer{}, context.Cause(ctx)
	}
	return cnf.Answer{Verdict: cnf.Unsatisfiable}, nil
}

// A decider answers for one cube after another.
type decider func(ctx context.Context, cube []cnf.Lit, stats *engine.Stats) (cnf.Answer, error)

// newDecider returns one solver that keeps what it learns. To certify, it instead proves each
// cube afresh, as the formula with a clause for each literal: a claim that any checker takes.
func (j Job) newDecider(choice choose.Choice) decider {
	if choice.Certifies() {
		return func(ctx context.Context, cube []cnf.Lit, stats *engine.Stats) (cnf.Answer, error) {
			claim := j.Formula.Clone()
			for _, lit := range cube {
				claim.Add(lit)
			}
			return choice.Certifier().Checked()(ctx, claim, io.Discard, stats)
		}
	}
	session := choice.SolverOn(max(j.Workers/len(j.Cubes), 1)).Load(j.Formula)
	return func(ctx context.Context, cube []cnf.Lit, stats *engine.Stats) (cnf.Answer, error) {
		result, err := stats.Solve(ctx, session, cube...)
		return result.Answer, err
	}
}

// ProveCover returns nil only if a checked proof shows that each model of the formula agrees
// with one of the cubes. The choice must certify.
func ProveCover(ctx context.Context, choice choose.Choice, f *cnf.Formula, cubes [][]cnf.Lit, stats *engine.Stats) error {
	defer stats.Start(engine.Certify).Stop()
	// The formula is needed only where a splitter has left out the cases that it has refuted.
	for _, outside := range []*cnf.Formula{new(cnf.Formula), f.Clone()} {
		for _, cube := range cubes {
			outside.Add(emit.Negated(slices.Clone(cube))...)
		}
		if answer, err := choice.Certifier().Checked()(ctx, outside, io.Discard, nil); err != nil || answer.Verdict == cnf.Unsatisfiable {
			return err
		}
	}
	return fmt.Errorf("not certified: the %d cubes do not cover every case, and the formula has a model outside them", len(cubes))
}
