package choose

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

// A provingProgram is an external solver, which may be able to write DRAT.
type provingProgram interface {
	Proves() bool
	Prove(ctx context.Context, f *cnf.Formula, proof io.Writer) (cnf.Answer, error)
}

// Prover returns the chosen solver as one that writes proofs, or an error if it cannot.
// The options' Proof is ignored.
func (c Choice) Prover(o cdcl.Options) (certify.Prover, error) {
	if _, ok := c.situation.solver.(ownSolver); ok {
		return OwnProver(o), nil
	}
	program, ok := c.situation.solver.(provingProgram)
	switch {
	case o.Observer != nil || o.Method != cdcl.Full:
		return nil, fmt.Errorf("%s does not show its steps; use --engine cdcl", c.Name())
	case !ok || !program.Proves():
		return nil, fmt.Errorf("%s gives us no proof; use --engine cdcl, cadical or kissat", c.Name())
	}
	var p certify.Prover = func(ctx context.Context, f *cnf.Formula, w io.Writer, stats *engine.Stats) (cnf.Answer, error) {
		defer stats.Start(engine.Search).Stop()
		return program.Prove(ctx, f, w)
	}
	if o.LRAT {
		p = p.Hinted()
	}
	return p, nil
}

// OwnProver returns cdcl as a prover.
func OwnProver(o cdcl.Options) certify.Prover {
	return func(ctx context.Context, f *cnf.Formula, w io.Writer, stats *engine.Stats) (cnf.Answer, error) {
		options := o
		if options.Proof = w; w == io.Discard {
			options.Proof = nil
		}
		session, controls := loadCDCL(f, options)
		defer controls.Release()
		result, err := stats.Solve(ctx, session)
		return result.Answer, err
	}
}

// newCertifier leaves the proofs to the chosen solver if it can write them, and else to
// cdcl. That writes LRAT, which is checked as it comes and need not be kept.
func (c Choice) newCertifier(options encode.Options) *certify.Engine {
	_, own := c.situation.solver.(ownSolver)
	prover, err := c.Prover(cdcl.Options{})
	if own || err != nil {
		prover = OwnProver(cdcl.Options{LRAT: true})
	}
	if !options.Encoding.Textbook() {
		options.Encoding = encode.Extended
	}
	return &certify.Engine{Prover: prover, Options: options}
}

func (c Choice) certified(finder engine.Engine) engine.Engine {
	if c.certifier == nil {
		return finder
	}
	e := *c.certifier
	e.Finder = finder
	return e
}

// Certifies reports whether the request asked for proofs.
func (c Choice) Certifies() bool { return c.certifier != nil }

// Certifier returns who proves for a choice that Certifies, and else nil.
func (c Choice) Certifier() certify.Prover {
	if c.certifier == nil {
		return nil
	}
	return c.certifier.Prover
}

// Uncertified returns Engine without its proofs, for questions on the side.
func (c Choice) Uncertified() engine.Engine { return c.situation }

// Refute returns nil only if a checked proof shows that m has no solution.
func (c Choice) Refute(ctx context.Context, m *model.Model, stats *engine.Stats) error {
	if c.certifier == nil {
		return errors.New("no proofs were asked for")
	}
	return c.certifier.Refute(ctx, m, stats)
}
