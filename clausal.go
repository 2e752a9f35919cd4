// Package clausal compiles puzzles to CNF, solves them, and decodes the answer.
//
// [SolveGrid] is the whole job in one call. [Parse] reads a puzzle of any kind
// from text, and [Solve] solves it. [Solutions] and [Count] work on any
// [model.Model], so also on problems of your own. So do [Optimize], which finds
// the best solution, and [Conflict], which says why there is none. [Compile] and [Decode] are the
// two halves of a trip through another SAT solver.
//
// Every solution, from any engine, is checked against the rules before it is
// returned.
package clausal

import (
	"context"
	"errors"
	"iter"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	_ "github.com/clausal-sat/clausal/internal/kind/builtin" // the kinds that Parse and Decode know
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
	"github.com/clausal-sat/clausal/solver"
)

// ErrNoSolution reports a puzzle whose rules cannot all hold.
var ErrNoSolution = errors.New("no solution")

// ErrUnapplied reports a puzzle that has rules only in words or drawings, such as the
// Unapplied of a sudoku.Puzzle, where the answer would depend on them: the other rules leave
// several solutions, or Certify is set. To go on without them, clear that field.
var ErrUnapplied = answer.ErrUnapplied

// Options say how to solve. The zero Options do what the command line does with no flag:
// a puzzle goes through CNF to gini, and a hard one is taken over by a faster engine.
type Options struct {
	// Engine names who solves, by a name that the command line's --engine takes.
	Engine string
	// Solver, if not nil, decides the formula, and Encode says how it is made.
	Solver solver.Solver
	Encode encode.Options
	// Limit, if positive, is the most solutions to list or count.
	Limit int
	// Certify backs each "no solution", count and optimum with a proof, as --certify
	// does. If the proof cannot be made or does not hold, the call fails.
	Certify bool
}

func (o Options) choice() (choose.Choice, error) {
	return choose.Decide(choose.Request{Name: o.Engine, Solver: o.Solver, Encode: o.Encode, Certify: o.Certify})
}

// choiceFor is choice for a model that may lack some of its puzzle's rules.
func (o Options) choiceFor(ctx context.Context, m *model.Model) (choose.Choice, error) {
	choice, err := o.choice()
	switch {
	case err != nil:
		return choice, err
	case o.Certify:
		return choice, answer.Certifiable(m)
	}
	return choice, answer.Admit(ctx, choice.Engine, m)
}

func (o Options) query(m *model.Model) engine.Query {
	return engine.Query{Model: m, Limit: max(o.Limit, 0)}
}

// SolveGrid solves a classic Sudoku of any size from 4x4 to 64x64, in which 0 is
// a blank. A grid with no solution comes back all zeros; only a malformed grid
// is an error. To bound the time, call Solve with a context.
func SolveGrid(givens [][]int) ([][]int, error) {
	puzzle, err := sudoku.FromGrid(givens)
	if err != nil {
		return nil, err
	}
	solution, err := Solve(context.Background(), puzzle, Options{})
	if errors.Is(err, ErrNoSolution) {
		return puzzle.Grid(nil), nil
	}
	if err != nil {
		return nil, err
	}
	return solution.(*sudoku.Solution).Grid, nil
}

// Solve returns one solution of the puzzle, or ErrNoSolution. If its model has an
// objective, that is the best solution; to keep the best so far at a timeout, call Optimize.
func Solve(ctx context.Context, p puzzles.Puzzle, o Options) (puzzles.Solution, error) {
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	if m.Objective().Expr != nil {
		best, err := Optimize(ctx, m, o, nil)
		if err != nil {
			return nil, err
		}
		return p.Solution(best.Values)
	}
	choice, err := o.choiceFor(ctx, m)
	if err != nil {
		return nil, err
	}
	values, err := engine.Solve(ctx, choice.For(p, 1), engine.Query{Model: m})
	if err != nil {
		return nil, err
	}
	if values == nil {
		return nil, ErrNoSolution
	}
	return p.Solution(values)
}

// Solutions yields each solution of the model once, in no fixed order. An error
// ends the sequence.
func Solutions(ctx context.Context, m *model.Model, o Options) iter.Seq2[model.Assignment, error] {
	choice, err := o.choiceFor(ctx, m)
	if err != nil {
		return func(yield func(model.Assignment, error) bool) { yield(nil, err) }
	}
	return engine.Solutions(ctx, choice.Engine, o.query(m))
}

// Count returns the number of solutions of the model, up to o.Limit. With an
// error, it returns how many it had found.
func Count(ctx context.Context, m *model.Model, o Options) (int, error) {
	choice, err := o.choiceFor(ctx, m)
	if err != nil {
		return 0, err
	}
	return engine.Count(ctx, choice.Engine, o.query(m))
}
