package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

type proveFlags struct {
	theoryFlags
	negated, steps bool
}

func (a *app) proveCommand() *cobra.Command {
	var f proveFlags
	cmd := &cobra.Command{
		Use:   "prove [THEORY] GOAL",
		Short: "Decide whether a goal follows from a theory",
		Long: `Prove looks for a model of the theory in which the goal is false. If there is
none the goal follows, and it lists the premises that were needed. Otherwise it
prints that countermodel, and exits with 1.

THEORY and GOAL are files as sat reads them, or formulas. Put -- before a formula
that starts with a minus sign. A goal of several lines claims them all. With no
THEORY, the question is whether the goal is always true. If THEORY is a model,
GOAL is in its language, and the premises are instances of its rules.`,
		Example: `  clausal prove docs/course/spy.txt 'spy(kay)'
  clausal prove theory.txt negated-goal.txt --negated
  clausal prove 'a -> b' --steps -- '-b -> -a'`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.prove(cmd.Context(), &f, args) },
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&f.steps, "steps", false, "if the goal follows, print a refutation by resolution")
	cmd.Flags().BoolVar(&f.negated, "negated", false, "GOAL is the negation of the goal already")
	return cmd
}

func (a *app) prove(ctx context.Context, f *proveFlags, args []string) error {
	choice, err := f.engine.choice()
	if err != nil {
		return err
	}
	f.input.certify = choice.Certifies()
	total, d := newTotals(), f.newDeadline(ctx)
	defer func() { d.stop() }()
	premises, decide, err := a.readClaim(d, f, args)
	if err = cmp.Or(err, a.unused.refusal()); err != nil {
		return f.explain(err)
	}
	total.add(&engine.Stats{Variables: premises.Formula.NumVars(), Clauses: premises.Formula.NumClauses()})
	defer a.printStats(&f.theoryFlags, total)
	defer total.CreditByDefault(choice.Name())()
	return a.withOutput(ctx, f.output, func(out *output) error {
		proof, err := decide(d, f.solver(choice, total))
		if err == nil && f.steps && proof.Follows {
			err = proof.AddSteps(d, choose.OwnProver(cdcl.Options{}), &total.Stats)
		}
		if err != nil {
			return f.gaveUp(out, err)
		}
		if len(args) == 1 { // with no theory, every atom is new
			proof.Unknown = nil
		}
		a.warnOfProof(proof)
		if !proof.Follows {
			a.raise(statusNo)
		}
		if f.output.format == jsonFormat {
			return jsonl.Write(out, proof)
		}
		_, err = fmt.Fprintln(out, proof)
		return err
	})
}

// readClaim reads the theory, which is empty if it is left out, and the goal.
func (a *app) readClaim(d *deadline, f *proveFlags, args []string) (premises *theory.Theory, decide claim, err error) {
	premises = &theory.Theory{Formula: new(cnf.Formula)}
	goalFlags, goalArg := f.input, args[len(args)-1]
	if len(args) == 2 {
		if premises, err = a.readTheoryAt(d, args[0], f.input); err != nil {
			return nil, nil, err
		}
		goalFlags = theoryInputFlags{strict: f.input.strict, certify: f.input.certify, options: read.Options{Model: f.input.options.Model}}
	}
	if premises.Problem != nil {
		decide, err = a.readModelClaim(d, premises, goalArg, f.negated)
		return premises, decide, err
	}
	goal, err := a.readTheoryAt(d, goalArg, goalFlags)
	if err != nil {
		return nil, nil, err
	}
	if err := refuseMistypedName(goalArg, premises); err != nil {
		return nil, nil, err
	}
	if err := refuseMistypedName(args[0], goal); err != nil && len(args) == 2 {
		return nil, nil, err
	}
	decide, err = claimOf(premises, goal, f.negated)
	return premises, decide, err
}

func (a *app) readTheoryAt(d *deadline, arg string, f theoryInputFlags) (*theory.Theory, error) {
	in, err := a.findInput(arg, read.Theories)
	if err != nil {
		return nil, err
	}
	return a.readTheory(d, in, f)
}

func (a *app) warnOfProof(proof logic.Proof) {
	if proof.Inconsistent {
		a.note("clausal: warning: the theory contradicts itself, so anything follows from it; sat --core shows where")
	}
	if len(proof.Unknown) > 0 {
		a.note("clausal: warning: the theory never mentions %s", strings.Join(proof.Unknown, ", "))
	}
}
