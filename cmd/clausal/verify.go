package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/sat/proof"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

type verifyFlags struct {
	workFlags
	input  theoryInputFlags
	output outputFlags
}

func (a *app) verifyCommand() *cobra.Command {
	var f verifyFlags
	cmd := &cobra.Command{
		Use:   "verify CNF PROOF",
		Short: "Check a proof that a formula has no model",
		Long: `Verify checks a proof from any solver: DRAT or LRAT, as text or binary. CNF is
a formula as sat reads it.

It prints s VERIFIED and exits with 0, or prints s NOT VERIFIED and the first
step that fails, and exits with 1. A proof that cannot be parsed is refused, with 2.`,
		Example: `  clausal sat formula.cnf --proof formula.drat
  clausal verify formula.cnf formula.drat`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.verify(cmd.Context(), &f, args[0], args[1]) },
	}
	cmd.Flags().Var(&f.timeout, "timeout", "give up after this long, such as 5s")
	f.input.add(cmd)
	f.output.addForReport(cmd)
	return cmd
}

func (a *app) verify(ctx context.Context, f *verifyFlags, formulaArg, proofArg string) error {
	if formulaArg == "-" && proofArg == "-" {
		return errors.New("only one of CNF and PROOF can be standard input")
	}
	in, err := a.findFile(proofArg)
	if err != nil {
		return err
	}
	formula, err := a.findInput(formulaArg, read.Theories)
	if err != nil {
		return err
	}
	if err := refuseMistypedName(formulaArg, nil); err != nil {
		return err
	}
	f.input.whole = true
	d := f.newDeadline(ctx)
	defer func() { d.stop() }()
	t, err := a.readTheory(d, formula, f.input)
	if err = cmp.Or(err, a.unused.refusal()); err != nil {
		return f.explain(err)
	}
	failure, err := parse(in, func(name string, r io.Reader) (*proof.Failure, error) {
		err := proof.Check(d, t.Formula, name, source.Until(d, r))
		if err != nil && d.Err() != nil {
			return nil, f.explain(d.Err())
		}
		if failure, ok := errors.AsType[*proof.Failure](err); ok {
			a.raise(statusNo)
			return failure, nil
		}
		return nil, err
	})
	if err != nil {
		return err
	}
	return a.withOutput(ctx, f.output, func(out *output) (err error) {
		switch {
		case f.output.format == jsonFormat:
			err = jsonl.Write(out, struct {
				Verified bool `json:"verified"`
				*proof.Failure
			}{failure == nil, failure})
		case failure == nil:
			_, err = fmt.Fprintln(out, "s VERIFIED")
		default:
			_, err = fmt.Fprintf(out, "s NOT VERIFIED\nc %v\n", failure)
		}
		return err
	})
}
