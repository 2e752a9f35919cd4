// Package certify backs a "no" with a checked proof. Every claim that is not a solution
// comes down to one: there is no solution, no other one, or no better one.
package certify

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/sat/proof"
)

// A Prover decides a formula. If it finds no model, it has written a proof of that.
type Prover func(ctx context.Context, f *cnf.Formula, proof io.Writer, stats *engine.Stats) (cnf.Answer, error)

// Refute returns nil only if a checked proof shows that f has no model.
func (p Prover) Refute(ctx context.Context, f *cnf.Formula, stats *engine.Stats) error {
	defer stats.Start(engine.Certify).Stop()
	var own engine.Stats // this is not the search that answers the user's question
	answer, err := p.Checked()(ctx, f, io.Discard, &own)
	stats.Add(engine.Stats{Work: own.Work})
	if err == nil && answer.Verdict != cnf.Unsatisfiable {
		return errors.New("not certified: the engine has missed a solution")
	}
	return err
}

// Checked returns a prover that fails unless its proof is right.
func (p Prover) Checked() Prover {
	return func(ctx context.Context, f *cnf.Formula, w io.Writer, stats *engine.Stats) (cnf.Answer, error) {
		return p.into(ctx, f, w, stats, func(r io.Reader) error { return proof.Check(ctx, f, proofName, r) })
	}
}

// Hinted returns a prover that checks the DRAT of p, and writes it as LRAT.
func (p Prover) Hinted() Prover {
	return func(ctx context.Context, f *cnf.Formula, w io.Writer, stats *engine.Stats) (cnf.Answer, error) {
		answer, refutation, err := p.Refutation(ctx, f, stats)
		if refutation != nil {
			err = refutation.WriteLRAT(w)
		}
		return answer, err
	}
}

// Refutation returns the answer of a prover that writes DRAT, and if there is no model,
// the checked steps that show it.
func (p Prover) Refutation(ctx context.Context, f *cnf.Formula, stats *engine.Stats) (answer cnf.Answer, steps *proof.Refutation, err error) {
	answer, err = p.into(ctx, f, io.Discard, stats, func(r io.Reader) (err error) {
		steps, err = proof.Refute(ctx, f, proofName, r)
		return err
	})
	if err != nil {
		return answer, nil, err
	}
	return answer, steps, nil
}

const proofName = "the solver's proof"

// into gives the proof to check while it is being written, so it need not be stored.
func (p Prover) into(ctx context.Context, f *cnf.Formula, w io.Writer, stats *engine.Stats, check func(io.Reader) error) (cnf.Answer, error) {
	r, pipe := io.Pipe()
	checked := make(chan error)
	go func() {
		err := check(r)
		_, _ = io.Copy(io.Discard, r) // lets the prover finish; a pipe only ends
		checked <- err
	}()
	answer, err := p(ctx, f, io.MultiWriter(pipe, w), stats)
	if answer.Verdict != cnf.Unsatisfiable {
		_ = pipe.CloseWithError(errors.New("there is nothing to check")) // it cannot fail
	}
	_ = pipe.Close()
	switch fault := <-checked; {
	case err != nil:
		return cnf.Answer{}, err
	case answer.Verdict != cnf.Unsatisfiable || fault == nil:
		return answer, nil
	case ctx.Err() != nil:
		return cnf.Answer{}, ctx.Err()
	default:
		// The cause is not wrapped, so that it cannot pass for a fault of the user's input.
		return cnf.Answer{}, fmt.Errorf("not certified: %s is rejected: %s", proofName, fault.Error())
	}
}
