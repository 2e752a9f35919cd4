// Package propagate narrows the domains of a model by propagation: each rule
// removes the values that it cannot use, which may wake other rules. It never
// guesses, so it keeps every solution.
//
// A domain is one machine word here, and a rule is compiled into a filter over
// such words. Each kind of filter has a file.
package propagate

import (
	"context"

	"github.com/clausal-sat/clausal/model"
)

// Run returns m with narrower domains and the same solutions. If propagation
// shows that there is none, every domain is empty. If it leaves one value in
// each domain, those values are a solution.
func Run(ctx context.Context, m *model.Model) (*model.Model, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p, err := New(ctx, m)
	if err != nil {
		return nil, err
	}
	defer p.Release()
	if !p.Propagate() {
		return m.Narrow(make([]model.Domain, m.NumVars())), nil
	}
	return m.Narrow(p.Domains()), nil
}
