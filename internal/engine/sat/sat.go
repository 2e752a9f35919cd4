// Package sat is the engine that goes through CNF: presolve, encode, solve, decode.
package sat

import (
	"context"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/presolve"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// An Engine puts each question to a SAT solver.
// The zero Engine uses gini on the compact encoding.
type Engine struct {
	Solver  solver.Solver
	Options encode.Options
	// Shortcut lets a model that propagation settles do without the solver. It is
	// taken for granted where there is no Solver.
	Shortcut bool
	// relaxes is set for a session that has the linear relaxation.
	relaxes bool
}

// maxExcluded bounds the solutions that one formula rules out. Each is a long
// clause that slows every later answer, so past this the model is split.
const (
	maxExcluded        = 200
	clausesPerExcluded = 20
)

// Compile returns the formula for m. A textbook encoding states m as it stands;
// the compact one only what presolve leaves open, so its solutions are read with [Decode].
func Compile(ctx context.Context, m *model.Model, options encode.Options) (*encoder.Encoder, error) {
	m, err := presolved(ctx, m, options, nil)
	if err != nil {
		return nil, err
	}
	return encoder.Run(ctx, m, options, encoder.Extras{})
}

// Decode reads a solution of m from an answer to the formula of Compile, and checks it.
func Decode(m *model.Model, variables encode.Map, answer cnf.Assignment) (model.Assignment, error) {
	values, err := decode.Values(variables, answer)
	if err != nil {
		return nil, err
	}
	presolve.DefinitionsOf(m).Restore(values)
	return values, m.Check(values)
}

// presolved returns m simplified, unless the options ask for m as it stands.
func presolved(ctx context.Context, m *model.Model, options encode.Options, stats *engine.Stats) (*model.Model, error) {
	if options.Encoding.Textbook() {
		return m, nil
	}
	defer stats.Start(engine.Propagate).Stop()
	return presolve.Run(ctx, m)
}

// Enumerate implements engine.Engine.
func (e Engine) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	if e.Solver == nil {
		e.Solver, e.Shortcut = solver.Gini{}, true
	}
	return func(yield func(model.Assignment, error) bool) {
		run := enumeration{e, ctx, q.Stats, yield}
		if e.splits(q.Model) {
			run.split(q.Model, q.Limit)
		} else {
			run.enumerate(q.Model, nil)
		}
	}
}

// An enumeration is one call of Enumerate. Its methods report whether to go on.
type enumeration struct {
	Engine
	ctx   context.Context
	stats *engine.Stats
	yield func(model.Assignment, error) bool
}

func (r *enumeration) fail(err error) bool {
	r.yield(nil, err)
	return false
}

// enumerate yields the solutions of m other than those seen, ruling each out
// before it asks for the next.
func (r *enumeration) enumerate(m *model.Model, seen []model.Assignment) bool {
	narrowed, err := presolved(r.ctx, m, r.Options, r.stats)
	if err != nil {
		return r.fail(err)
	}
	if values := r.settled(narrowed); values != nil && len(seen) == 0 {
		return r.yield(values, nil)
	}
	encoded, err := r.load(r.ctx, narrowed, r.stats)
	if err != nil {
		return r.fail(err)
	}
	defer encoded.release()
	definitions, most := presolve.DefinitionsOf(m), maxExcluded
	if bounds.General(m) { // propagation will not make the formulas of the cases much smaller
		most += encoded.clauses / clausesPerExcluded
	}
	for excluded := 0; len(seen) < most; {
		for ; excluded < len(seen); excluded++ {
			encoded.exclude(m, seen[excluded])
		}
		values, err := r.solve(encoded)
		if err != nil {
			return r.fail(err)
		}
		if values == nil {
			return true
		}
		definitions.Restore(values)
		seen = append(seen, values)
		if !r.yield(slices.Clone(values), nil) {
			return false
		}
	}
	return r.byCases(m, seen)
}

// settled returns the solution if propagation has left nothing open, as it does for
// most easy puzzles. Whoever chose another solver or encoding wants it to run.
func (r *enumeration) settled(m *model.Model) model.Assignment {
	isOpen := func(d model.Domain) bool { return d.Len() != 1 }
	if !r.Shortcut || r.Options != (encode.Options{}) || slices.ContainsFunc(m.Domains(), isOpen) {
		return nil
	}
	if m.NumVars() == 0 || presolve.IsFormula(m) { // propagation has not run, or as in 1 + 1 = 3 had no domain to empty
		return nil
	}
	return lists.Map(m.Domains(), model.Domain.Min)
}

// solve returns the next solution, or nil if there is none.
func (r *enumeration) solve(encoded loaded, assumptions ...cnf.Lit) (model.Assignment, error) {
	result, err := r.stats.Solve(r.ctx, encoded.solver, assumptions...)
	if err != nil || result.Verdict != cnf.Satisfiable {
		return nil, err
	}
	defer r.stats.Start(engine.Decode).Stop()
	return encoded.values(result.Assignment)
}

// byCases goes on with a fresh formula for each case of a variable on which the seen
// solutions differ. So memory stays flat however many solutions there are.
func (r *enumeration) byCases(m *model.Model, seen []model.Assignment) bool {
	v := mostDivisive(m, seen)
	for _, values := range engine.Cases(v, m.Domains()[v], seen) {
		inCase := slices.DeleteFunc(slices.Clone(seen), func(solution model.Assignment) bool { return !values.Has(solution[v]) })
		if !r.enumerate(m.Assuming(model.In{Var: v, Values: values}), inCase) {
			return false
		}
	}
	return true
}

// mostDivisive returns the puzzle variable whose commonest value is the rarest.
func mostDivisive(m *model.Model, solutions []model.Assignment) model.Var {
	best, bestShare := model.Var(0), len(solutions)+1
	uses := map[int]int{}
	for v := range model.Var(m.NumVars()) {
		if m.IsHelper(v) {
			continue
		}
		clear(uses)
		share := 0
		for _, values := range solutions {
			uses[values[v]]++
			share = max(share, uses[values[v]])
		}
		if share < bestShare {
			best, bestShare = v, share
		}
	}
	return best
}
