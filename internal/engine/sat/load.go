package sat

import (
	"cmp"
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/lazy"
	"github.com/clausal-sat/clausal/internal/engine/relax"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// A LazySolver is a solver whose sessions run on cdcl, and may be given propagators in place
// of the clauses of large rules. Any other solver gets the whole formula.
type LazySolver interface {
	solver.Solver
	TakesPropagators() bool
}

// IsLazy reports whether large rules are left to propagators. Whoever chooses an encoding
// wants it to run.
func IsLazy(s solver.Solver, options encode.Options) bool {
	own, ok := s.(LazySolver)
	return ok && own.TakesPropagators() && options == encode.Options{Soft: options.Soft}
}

// Load returns a session that has the encoder's formula, and propagators for what that
// leaves out. Those are nil if there is nothing.
func Load(s solver.Solver, encoded *encoder.Encoder) (solver.Session, *lazy.Model) {
	session := s.Load(encoded.Formula)
	if !encoded.NeedsPropagators() {
		return session, nil
	}
	return session, lazy.Load(engine.Own(session), encoded)
}

// A loaded is one model in a solver. Its encoder writes to that solver from now on.
type loaded struct {
	*encoder.Encoder
	solver      solver.Session
	propagators *lazy.Model
	// relaxation is nil unless it was asked for, and the model may have a solution.
	relaxation *relax.Relaxation
	clauses    int
}

// load encodes a presolved model, and hands it to the solver.
func (e Engine) load(ctx context.Context, m *model.Model, stats *engine.Stats) (l loaded, err error) {
	s := cmp.Or[solver.Solver](e.Solver, solver.Gini{})
	encoding := stats.Start(engine.Encode)
	l.Encoder, err = encoder.Run(ctx, m, e.Options, encoder.Extras{OnDemand: IsLazy(s, e.Options), Relax: e.relaxes})
	if encoding.Stop(); err != nil {
		return l, err
	}
	stats.Add(engine.Stats{Variables: l.Formula.NumVars(), Clauses: l.Formula.NumClauses()})
	l.solver, l.propagators = Load(s, l.Encoder)
	if own := engine.Own(l.solver); own != nil {
		l.Continue(own, l.propagators.AtLeast)
	} else {
		l.Continue(&sink{l.solver, cnf.Var(l.Formula.NumVars())}, nil)
	}
	if l.clauses = l.Formula.NumClauses(); l.Relaxation != nil {
		l.relaxation = relax.Add(l.propagators, l.Relaxation)
		l.Relaxation.Rows = nil // it has its own
	}
	l.Shed()
	return l, nil
}

// A sink is a session that keeps count of its variables.
type sink struct {
	solver.Session
	last cnf.Var
}

func (s *sink) NewVars(n int) cnf.Var {
	s.last += cnf.Var(n)
	return s.last - cnf.Var(n) + 1
}

// values reads the solution that the solver has just found.
func (l loaded) values(assignment cnf.Assignment) (model.Assignment, error) {
	if l.propagators != nil {
		return l.propagators.Values(assignment)
	}
	return decode.Values(l.Map, assignment)
}

// exclude rules out a solution of m.
func (l loaded) exclude(m *model.Model, values model.Assignment) {
	if l.propagators == nil {
		l.solver.Add(decode.Exclude(m, l.Map, values)...)
	} else if clause := l.propagators.Exclude(m, values); !slices.Contains(clause, emit.True) {
		l.solver.Add(slices.DeleteFunc(clause, func(lit cnf.Lit) bool { return lit == emit.False })...)
	}
}

// release lets a later session have the solver's memory.
func (l loaded) release() {
	if controls, ok := l.solver.(cdcl.Controls); ok {
		controls.Release()
	}
}
