package sat

import (
	"context"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// This file is cube and conquer (Heule and others, 2011), for models that give
// a SplitOrder. Clause learning is poor at weighing one heavy term against many
// light ones, and bounds are good at it. So propagation tries the values of the
// advised variables, and the solver is asked only about the cases that survive.

// A cube is a case: a value for each variable of the SplitOrder.
type cube []model.In

// cubesPerFormula is how many cubes share one formula. With more, each would be
// answered from a larger formula; with fewer, encoding would take the time.
const cubesPerFormula = 64

// splits reports whether m is solved by cases. A textbook encoding states a
// model as it stands, and leaves all the work to the solver.
func (e Engine) splits(m *model.Model) bool {
	return len(m.SplitOrder()) > 0 && !e.Options.Encoding.Textbook() && !bounds.General(m)
}

// cubes yields the cubes that propagation cannot refute. Every solution lies in
// one of them.
func cubes(ctx context.Context, m *model.Model) iter.Seq2[cube, error] {
	return func(yield func(cube, error) bool) {
		p, err := propagate.New(ctx, m)
		if err != nil {
			yield(nil, err)
			return
		}
		defer p.Release()
		p.StopAfter(propagate.Rules)
		order := m.SplitOrder()
		path := make(cube, len(order))
		var descend func(depth int) bool
		descend = func(depth int) bool {
			if err := ctx.Err(); err != nil {
				yield(nil, err)
				return false
			}
			if depth == len(order) {
				return yield(slices.Clone(path), nil)
			}
			v, mark := order[depth], p.Mark()
			for value := range p.Domain(v).Values() {
				path[depth] = model.In{Var: v, Values: model.Of(value)}
				if p.Narrow(v, path[depth].Values) && p.Propagate() && !descend(depth+1) {
					return false
				}
				p.Undo(mark)
			}
			return true
		}
		if p.Propagate() {
			descend(0)
		}
	}
}

// split yields the solutions of m, cube by cube. It does not look further ahead
// than the limit, if there is one.
func (r *enumeration) split(m *model.Model, limit int) bool {
	if slices.ContainsFunc(m.SplitOrder(), m.IsHelper) {
		r.yield = once(m, r.yield) // cubes that differ in a helper alone may share a solution
	}
	var batch []cube
	watch := r.stats.Start(engine.Propagate)
	for c, err := range cubes(r.ctx, m) {
		if err != nil {
			watch.Stop()
			return r.fail(err)
		}
		if batch = append(batch, c); len(batch) != limit && len(batch) < cubesPerFormula {
			continue
		}
		watch.Stop()
		if !r.conquer(m, batch) {
			return false
		}
		batch, watch = nil, r.stats.Start(engine.Propagate)
	}
	watch.Stop()
	return len(batch) == 0 || r.conquer(m, batch)
}

// conquer yields the solutions in the cubes. A cube that fixes every puzzle
// variable has at most one, so it costs a single question: one process, with an
// external solver.
func (r *enumeration) conquer(m *model.Model, batch []cube) bool {
	if !splitsFully(m) {
		for _, c := range batch {
			if !r.enumerate(m.Assuming(c...), nil) {
				return false
			}
		}
		return true
	}
	if len(batch) == cubesPerFormula {
		m = m.Assuming(hull(m, batch)...) // there are many more, so make the questions cheap
	}
	m, err := presolved(r.ctx, m, r.Options, r.stats)
	if err != nil {
		return r.fail(err)
	}
	encoded, err := r.load(r.ctx, m, r.stats)
	if err != nil {
		return r.fail(err)
	}
	defer encoded.release()
	cases, err := assumptionsOf(batch, encoded.Encoder)
	if err != nil {
		return r.fail(err)
	}
	for _, assumptions := range cases {
		values, err := r.solve(encoded, assumptions...)
		if err != nil {
			return r.fail(err)
		}
		if values != nil && !r.yield(values, nil) {
			return false
		}
	}
	return true
}

// once returns a yield that passes over the solutions it has had before.
func once(m *model.Model, yield func(model.Assignment, error) bool) func(model.Assignment, error) bool {
	seen := map[string]bool{}
	return func(values model.Assignment, err error) bool {
		key := engine.Key(m, values)
		if err == nil && seen[key] {
			return true
		}
		seen[key] = true
		return yield(values, err)
	}
}

// assumptionsOf returns the literals of each cube that propagation has not ruled out.
func assumptionsOf(batch []cube, encoded *encoder.Encoder) (cases [][]cnf.Lit, err error) {
	for _, c := range batch {
		if slices.ContainsFunc(c, func(in model.In) bool { return !encoded.Map[in.Var].Values.Has(in.Values.Min()) }) {
			continue
		}
		var lits []cnf.Lit
		for _, in := range c {
			if encoded.Map[in.Var].Values.Len() > 1 {
				lit, err := encoded.Literal(in)
				if err != nil {
					return nil, err
				}
				lits = append(lits, lit)
			}
		}
		cases = append(cases, lits)
	}
	return cases, nil
}

// splitsFully reports whether the SplitOrder has every puzzle variable.
func splitsFully(m *model.Model) bool {
	for v := range model.Var(m.NumVars()) {
		if !m.IsHelper(v) && !slices.Contains(m.SplitOrder(), v) {
			return false
		}
	}
	return true
}

// hull returns the values that each variable has in any of the cubes.
func hull(m *model.Model, batch []cube) []model.In {
	all := slices.Clone(batch[0])
	for i := range all {
		all[i].Values = m.Domains()[all[i].Var].Filter(func(value int) bool {
			return slices.ContainsFunc(batch, func(c cube) bool { return c[i].Values.Has(value) })
		})
	}
	return all
}
