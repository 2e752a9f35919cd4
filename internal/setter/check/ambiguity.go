package check

import (
	"context"
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

const (
	// maxAdditions is enough to make a proper puzzle of an empty 9x9 grid. More
	// would be no advice, and on a large grid the last ones are very slow to find.
	maxAdditions = 48
	// maxPruned is the most additions that are then tried for being needless.
	maxPruned = 12
	// sample is how many solutions each question asks for. The second comes cheap.
	sample = 8
)

// A rivalSearch collects the solutions that differ from one target solution.
type rivalSearch struct {
	*checker
	target model.Assignment
	rivals []model.Assignment
	vars   []model.Var // the puzzle variables
}

func (c *checker) newRivalSearch(known []model.Assignment) *rivalSearch {
	r := &rivalSearch{checker: c, target: known[0], rivals: slices.Clone(known[1:])}
	for v := range model.Var(c.model.NumVars()) {
		if !c.model.IsHelper(v) {
			r.vars = append(r.vars, v)
		}
	}
	return r
}

// Common returns the puzzle variables that are the same in all of m's solutions,
// of which one or more are given.
func Common(ctx context.Context, m *model.Model, known []model.Assignment, o Options) ([]model.Var, error) {
	return (&checker{Options: o, model: m}).newRivalSearch(known).common(ctx)
}

// ambiguity leaves nil what it has not shown within Patience. That goes by the clock, since one
// question can be far harder than the verdict, and not every solver can be stopped by its work.
func (c *checker) ambiguity(ctx context.Context, two []model.Assignment) (common, additions []model.Var, err error) {
	r, short := c.newRivalSearch(two), ctx
	if c.Patience > 0 {
		var cancel context.CancelFunc
		short, cancel = context.WithTimeout(ctx, c.Patience)
		defer cancel()
	}
	if additions, err = r.additions(short); err == nil {
		common, err = r.common(short)
	}
	if errors.Is(err, context.DeadlineExceeded) && short.Err() != nil && ctx.Err() == nil {
		return nil, additions, nil
	}
	return common, additions, err
}

// seek looks for solutions that agree with the target on all of same and differ
// from it on one of different. It reports whether there are any.
func (r *rivalSearch) seek(ctx context.Context, same, different []model.Var) (bool, error) {
	givens := lists.Map(same, func(v model.Var) model.In { return v.Is(r.target[v]) })
	var differs model.AnyOf
	for _, v := range different {
		differs.Options = append(differs.Options, model.In{Var: v, Values: r.model.Domains()[v].Minus(model.Of(r.target[v]))})
	}
	m := r.model.Assuming(givens...)
	m.Require("another solution", differs)
	found, err := r.solutions(ctx, m, sample)
	r.rivals = append(r.rivals, found...)
	return len(found) > 0, err
}

// differing counts the rivals that differ from the target at v.
func (r *rivalSearch) differing(rivals []model.Assignment, v model.Var) (n int) {
	for _, rival := range rivals {
		if rival[v] != r.target[v] {
			n++
		}
	}
	return n
}

// survivors returns the known rivals that the givens would not rule out.
func (r *rivalSearch) survivors(givens []model.Var) []model.Assignment {
	return slices.DeleteFunc(slices.Clone(r.rivals), func(rival model.Assignment) bool {
		return slices.ContainsFunc(givens, func(v model.Var) bool { return rival[v] != r.target[v] })
	})
}

// settles reports whether the givens leave the target as the only solution.
func (r *rivalSearch) settles(ctx context.Context, givens []model.Var) (bool, error) {
	if len(r.survivors(givens)) > 0 {
		return false, nil
	}
	found, err := r.seek(ctx, givens, r.vars)
	return !found, err
}

// additions adds the given that rules out the most rivals until none is left.
func (r *rivalSearch) additions(ctx context.Context) ([]model.Var, error) {
	var givens []model.Var
	for len(givens) < maxAdditions {
		left := r.survivors(givens)
		givens = append(givens, slices.MaxFunc(r.vars, func(a, b model.Var) int { return r.differing(left, a) - r.differing(left, b) }))
		if settled, err := r.settles(ctx, givens); err != nil {
			return nil, err
		} else if settled {
			return r.prune(ctx, givens)
		}
	}
	return []model.Var{}, nil
}

// prune drops the givens that later ones made needless.
func (r *rivalSearch) prune(ctx context.Context, givens []model.Var) ([]model.Var, error) {
	for i := len(givens) - 2; i >= 0 && len(givens) <= maxPruned; i-- {
		fewer := slices.Delete(slices.Clone(givens), i, i+1)
		if settled, err := r.settles(ctx, fewer); err != nil {
			return nil, err
		} else if settled {
			givens = fewer
		}
	}
	slices.Sort(givens)
	return givens, nil
}

// common asks for a solution that differs where no rival has yet, until there is none.
func (r *rivalSearch) common(ctx context.Context) ([]model.Var, error) {
	common := slices.Clone(r.vars)
	for {
		common = slices.DeleteFunc(common, func(v model.Var) bool { return r.differing(r.rivals, v) > 0 })
		if found, err := r.seek(ctx, nil, common); err != nil || !found {
			return common, err
		}
	}
}
