package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	cmd.Flags().StringVar(&f.proofPath, "proof", "", "if there is no model, write a proof to this `FILE`: DRAT, or LRAT if it ends in .lrat; FOLDER/ gets one for each input")
	cmd.Flags().BoolVar(&f.trace, "trace", false, "print each decision, propagation, conflict, learnt clause and backjump")
	cmd.Flags().BoolVar(&f.noLearning, "no-learning", false, "search by DPLL, which learns nothing from a conflict")
}

func (f *proofFlags) given() bool { return *f != proofFlags{} }

// options leave out every technique that a trace would not explain.
func (f *proofFlags) options() cdcl.Options {
	o := cdcl.Options{LRAT: source.Extension(f.proofPath) == ".lrat" && !isFolder(f.proofPath)}
	if f.noLearning {
		o.Method = cdcl.DPLL
	} else if f.trace {
		o.Method = cdcl.Plain
	}
	return o
}

// planProofs returns where the proof for each input goes, and refuses before any work
// what would lose a proof or an input.
func (r *satRun) planProofs(inputs []input) (paths []string, err error) {
	paths = slices.Repeat([]string{r.proofPath}, len(inputs))
	if !r.given() {
		return paths, nil
	}
	if _, err := r.choice.Prover(r.options()); err != nil || r.proofPath == "" {
		return paths, err
	}
	if isFolder(r.proofPath) {
		if paths, err = proofsIn(r.proofPath, inputs); err != nil {
			return nil, err
		}
	} else if r.several {
		return nil, errors.New("a file holds one proof; give --proof FOLDER/ to get one for each input")
	}
	for _, path := range paths {
		if path == "-" {
			continue
		} else if err := r.app.refuseIfInput(path); err != nil {
			return nil, err
		} else if batch.IsSame(path, r.output.path) {
			return nil, errors.New("--proof and -o name the same file")
		}
	}
	return paths, nil
}

// proofsIn makes the folder, and names each proof in it after its input: a.cnf.gz gets a.drat.
func proofsIn(folder string, inputs []input) (paths []string, err error) {
	owners := map[string]string{}
	for _, in := range inputs {
		if in.name == stdinName || in.name == argumentName {
			return nil, errors.New("--proof FOLDER/ names each proof after its input, which must be a file")
		}
		name := filepath.Base(in.name)
		if at := strings.LastIndex(name, source.Extension(name)); at > 0 {
			name = name[:at]
		}
		path := filepath.Join(folder, name+".drat")
		if other, taken := owners[path]; taken {
			return nil, fmt.Errorf("%s and %s would both have their proof in %s", other, in.name, path)
		}
		owners[path], paths = in.name, append(paths, path)
	}
	return paths, os.MkdirAll(folder, 0o777)
}

// A proofOutput is where --proof goes. A file appears only if there is no model.
type proofOutput struct {
	io.Writer
	commit  func() error
	discard func()
}

func (a *app) beginProof(ctx context.Context, out *output, path string) (proofOutput, error) {
	p := proofOutput{io.Discard, func() error { return nil }, func() {}}
	switch path {
	case "":
	case "-":
		p.Writer = out
	default:
		file, err := a.create(path)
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
