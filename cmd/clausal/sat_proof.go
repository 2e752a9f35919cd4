package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// proofFlags ask sat to show its work.
type proofFlags struct {
	proofPath         string
	trace, noLearning bool
}

func (f *proofFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.proofPath, "proof", "", "if there is no model, write a proof to this `FILE`: DRAT, or LRAT if it ends in .lrat")
	cmd.Flags().BoolVar(&f.trace, "trace", false, "print each decision, propagation, conflict, learnt clause and backjump")
	cmd.Flags().BoolVar(&f.noLearning, "no-learning", false, "search by DPLL, which learns nothing from a conflict")
}

func (f *proofFlags) given() bool { return *f != proofFlags{} }

// options leave out every technique that a trace would not explain.
func (f *proofFlags) options() cdcl.Options {
	o := cdcl.Options{LRAT: source.Extension(f.proofPath) == ".lrat"}
	if f.noLearning {
		o.Method = cdcl.DPLL
	} else if f.trace {
		o.Method = cdcl.Plain
	}
	return o
}

func (r *satRun) checkProofFlags() (err error) {
	switch {
	case r.proofPath != "" && r.several:
		return errors.New("--proof names one file, so it takes one input")
	case r.app.hasRead(r.proofPath):
		return fmt.Errorf("%s is the input; give --proof another name", r.proofPath)
	case r.proofPath != "" && r.proofPath != "-" && filepath.Clean(r.proofPath) == filepath.Clean(r.output.path):
		return errors.New("--proof and -o name the same file")
	case r.given():
		_, err = r.choice.Prover(r.options())
	}
	return err
}

// A proofOutput is where --proof goes. A file appears only if there is no model.
type proofOutput struct {
	io.Writer
	commit  func() error
	discard func()
}

func (r *satRun) beginProof(ctx context.Context, out *output) (proofOutput, error) {
	p := proofOutput{io.Discard, func() error { return nil }, func() {}}
	switch r.proofPath {
	case "":
	case "-":
		p.Writer = out
	default:
		file, err := batch.Create(r.proofPath)
		if err != nil {
			return p, err
		}
		context.AfterFunc(ctx, file.Discard) // even if the solver never returns
		p = proofOutput{file, file.Commit, file.Discard}
	}
	return p, nil
}

// first returns the search that is traced or writes a proof, or nil if there is none.
// With --certify alone, that search saves solving the formula twice.
func (r *satRun) first(f *cnf.Formula, report *logic.Report, proof io.Writer) func(context.Context) (cnf.Answer, error) {
	options := r.options()
	if r.trace {
		options.Observer = report.Trace
	}
	prover, err := r.choice.Prover(options)
	if err != nil || !r.given() && !r.choice.Certifies() {
		return nil
	}
	if !r.given() {
		prover = r.choice.Certifier()
	}
	if r.choice.Certifies() {
		prover = prover.Checked()
	}
	return func(ctx context.Context) (cnf.Answer, error) { return prover(ctx, f, proof, &r.total.Stats) }
}
