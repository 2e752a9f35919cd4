// Package proof checks proofs that a formula has no model. It shares no code with
// any solver, so a solver's "no" holds as long as this package is right.
//
// A proof is a list of steps that add or delete clauses, and ends in a contradiction.
// An added clause, or lemma, must pass one of two tests:
//
//   - It is implied by unit propagation (RUP): with all of its literals taken as
//     false, unit propagation reaches a conflict.
//   - It is a resolution asymmetric tautology (RAT): each of its resolvents on its
//     first literal, the pivot, passes the first test. Such a lemma may remove
//     models, but never the last one.
//
// DRAT (Wetzler, Heule and Hunt, 2014) gives only the lemmas, and the checker must
// find the propagations. LRAT (Cruz-Filipe and others, 2017) lists them as hints.
package proof

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// A Failure says why a proof is rejected.
type Failure struct {
	// Step counts additions and deletions from 1. It is 0 if no one step is at fault.
	Step int `json:"step,omitzero"`
	// Line is where the step starts in a text, and 0 in a binary proof.
	Line   int    `json:"line,omitzero"`
	Reason string `json:"reason"`
}

func (f *Failure) Error() string {
	switch {
	case f.Line > 0:
		return fmt.Sprintf("step %d, on line %d: %s", f.Step, f.Line, f.Reason)
	case f.Step > 0:
		return fmt.Sprintf("step %d: %s", f.Step, f.Reason)
	}
	return f.Reason
}

// A place is where a step stands in the proof.
type place struct{ step, line int32 }

func (p place) fail(format string, args ...any) error {
	return &Failure{int(p.step), int(p.line), fmt.Sprintf(format, args...)}
}

func errNoContradiction() error {
	return &Failure{Reason: "the proof ends before it reaches a contradiction"}
}

// Check returns nil if r holds a proof that f has no model, in DRAT or LRAT, as text
// or binary. It returns a *Failure if a step does not follow or the contradiction is not
// reached, and a *source.Error if r cannot be parsed. The name is for messages.
func Check(ctx context.Context, f *cnf.Formula, name string, r io.Reader) error {
	in, err := newReader(f, name, r)
	if err != nil {
		return err
	}
	if in.hinted {
		return checkLRAT(ctx, f, in)
	}
	return new(dratChecker).check(ctx, f, in)
}

// Refute is Check for DRAT alone. It returns the steps that the contradiction needs,
// with their hints.
func Refute(ctx context.Context, f *cnf.Formula, name string, r io.Reader) (*Refutation, error) {
	in, err := newReader(f, name, r)
	if err != nil {
		return nil, err
	}
	if in.hinted {
		return nil, &Failure{Reason: "expected DRAT, but the proof is LRAT"}
	}
	c := dratChecker{analysis: analysis{hints: map[ref][]hint{}}}
	if err := c.check(ctx, f, in); err != nil {
		return nil, err
	}
	return c.refutation(f.NumClauses()), nil
}

// pollEvery is how many steps pass between checks of the time and the memory.
const pollEvery = 256

func poll[N int | int32](ctx context.Context, step N) error {
	if step%pollEvery != 0 {
		return nil
	}
	return limit.Check(ctx)
}

// grow makes room in s for n more elements of so many bytes, if there is the memory. It
// at least doubles a full slice, where append would copy a large one too often.
func grow[T any](ctx context.Context, s *[]T, n, bytesEach int) error {
	if cap(*s)-len(*s) >= n {
		return nil
	}
	err := limit.Reserve(ctx, 2*len(*s)+n, bytesEach)
	if err == nil {
		*s = slices.Grow(*s, len(*s)+n)
	}
	return err
}
