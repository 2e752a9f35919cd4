package propagate

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A filter is a compiled rule. It keeps no state, so that propagators can share
// it and Undo has only domains to restore. It never removes a value that a
// solution uses, and it rejects fixed variables that break its rule.
type filter interface {
	// stages returns a bit for each Stage at which run has work.
	stages() uint
	// run narrows the domains. Fixed values have been taken from their peers.
	run(*Propagator, Stage) outcome
	// revise is like run, but neither relies on other rules nor draws on them. It
	// returns false if the rule cannot hold.
	revise(*Propagator) bool
}

// An outcome is how the run of a filter ended.
type outcome int

const (
	failed  outcome = iota // the rule cannot hold
	unsure                 // what the run has narrowed wakes the rule again
	settled                // only what others narrow needs to wake it
)

// provided returns o, or failed.
func (o outcome) provided(ok bool) outcome {
	if !ok {
		return failed
	}
	return o
}

// afterOnePass returns the outcome for a filter that judges each place of a
// sequence exactly. That leaves work only if a variable has several places.
func afterOnePass(vars []model.Var) outcome {
	sorted := slices.Clone(vars)
	if slices.Sort(sorted); len(slices.Compact(sorted)) < len(vars) {
		return unsure
	}
	return settled
}
