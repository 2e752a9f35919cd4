package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/pb"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The exit statuses of sat are those of SAT solvers.
const (
	statusSatisfiable   status = 10
	statusUnsatisfiable status = 20
	statusOptimum       status = 30
)

type satFlags struct {
	theoryFlags
	listFlags
	proofFlags
	count, core bool
	part        part
}

func (a *app) satCommand() *cobra.Command {
	var f satFlags
	cmd := &cobra.Command{
		Use:   "sat [INPUT...]",
		Short: "Solve DIMACS, WCNF, OPB, iCNF, or formulas over named atoms",
		Long: `Sat reads DIMACS (compressed or not), or a file with a clause or formula on each line:

  kim -jim                 a clause: literals apart by spaces, v or |
  (kim & jim) -> -sarah    a formula: - & | -> <->, or ¬ ∧ ∨ → ↔

It prints an s line, and a v line for each model, in your own names. The exit
status is 10 for satisfiable and 20 for unsatisfiable. Several inputs are solved
one by one, and the status is 20 if any is unsatisfiable.

For MaxSAT (WCNF) and pseudo-Boolean problems (OPB) it prints an o line for each
improvement, and exits with 30 at the optimum. For iCNF, as split writes it, it
solves the cubes on all cores, or with --part one share of them.`,
		Example: `  clausal sat formula.cnf
  clausal sat docs/course/party.txt --all
  clausal sat '(a -> b) & a & -b' --core
  clausal sat formula.cnf --proof formula.drat
  clausal sat family/*.cnf --proof proofs/
  clausal sat docs/course/party.txt --trace
  clausal sat problem.wcnf --timeout 60s
  clausal sat formula.icnf --part 3/16`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.sat(cmd.Context(), &f, args) },
	}
	f.theoryFlags.add(cmd)
	f.proofFlags.add(cmd)
	cmd.Flags().BoolVar(&f.all, "all", false, "print every model")
	cmd.Flags().BoolVar(&f.count, "count", false, "print the number of models")
	cmd.Flags().Var(&f.most, "limit", "stop at this many models")
	cmd.Flags().BoolVar(&f.core, "core", false, "if there is no model, print a minimal set of lines that clash")
	cmd.Flags().Var(&f.part, "part", "solve only the Kth of N shares of the cubes of iCNF")
	refuseTogether(cmd, "all", "count")
	refuseTogether(cmd, "core", "count")
	return cmd
}

// A satRun is one call of sat.
type satRun struct {
	app *app
	*satFlags
	choice  choose.Choice
	total   *totals
	several bool
	rest    []input // those after the input at hand
	verdict status  // of all the inputs so far
	// keepAtSignal stops a signal from discarding the file of -o.
	keepAtSignal func() bool
}

func (a *app) sat(ctx context.Context, f *satFlags, args []string) error {
	if len(args) == 0 {
		args = []string{"-"}
	}
	choice, err := f.engine.choice()
	if err != nil {
		return err
	}
	inputs, err := a.findInputsOf(args, read.Theories)
	if err != nil {
		return err
	}
	f.input.options.Relatives = true
	f.input.certify, f.input.whole = choice.Certifies(), f.proofPath != ""
	r := satRun{app: a, satFlags: f, choice: choice, total: newTotals(), several: len(args) > 1}
	proofPaths, err := r.planProofs(inputs)
	if err != nil {
		return err
	}
	defer a.printStats(&f.theoryFlags, r.total)
	writing, discard := context.WithCancel(context.WithoutCancel(ctx))
	defer discard()
	r.keepAtSignal = context.AfterFunc(ctx, discard)
	err = a.withOutput(writing, f.output, func(out *output) error {
		for i, in := range inputs {
			r.rest = inputs[i+1:]
			if err := r.settle(ctx, out, in, r.answer(ctx, out, in, args[i], proofPaths[i])); err != nil {
				return err
			}
		}
		return nil
	})
	if a.status == statusYes { // a verdict's status is higher than a failure's, and must not hide it
		a.raise(r.verdict)
	}
	return err
}

// settle lets the other inputs go on after one has failed.
func (r *satRun) settle(ctx context.Context, out *output, in input, err error) error {
	if _, unused := errors.AsType[unusedFlag](err); unused || !r.several || ctx.Err() != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if _, gaveUp := errors.AsType[gaveUpError](err); gaveUp {
		r.app.fail(statusGaveUp, source.Position{File: in.name}.Errorf("%v", err))
	} else if err != nil {
		r.app.fail(statusBadInput, err)
	}
	return nil
}

// refuseUnusedFlags refuses a flag that applies neither to the inputs so far nor to the rest.
func (r *satRun) refuseUnusedFlags(ctx context.Context) error {
	return r.app.unused.lookAhead(r.rest, func(name string, text io.Reader) (any, error) {
		options := r.input.options
		ctx, cancel := r.limit(ctx)
		defer cancel()
		options.Context = ctx
		return read.Formula(name, text, options)
	})
}

func (r *satRun) answer(ctx context.Context, out *output, in input, arg, proofPath string) error {
	d := r.newDeadline(ctx)
	defer func() { d.stop() }()
	parsing := r.total.Start(engine.Parse)
	item, err := r.app.readFormula(d, in, r.input)
	if parsing.Stop(); err == nil {
		err = cmp.Or(refuseMistypedName(arg, nil), r.refuseQuestion(item))
	}
	if err == nil {
		if err := r.refuseUnusedFlags(ctx); err != nil {
			return err
		}
	}
	t := item.Theory
	report, q := logic.NewReport(out, t, r.output.format == jsonFormat), logic.Question{Limit: r.wanted(), Count: r.count, Core: r.core}
	if r.count {
		q.Limit = int(r.most)
	}
	if r.several {
		report.Title(arg)
	}
	if err != nil {
		if r.several || errors.Is(err, context.DeadlineExceeded) {
			report.GiveUp(q)
		}
		return r.explain(err)
	}
	if p, ok := item.Puzzle.(*pb.Problem); ok {
		return r.gaveUp(out, r.optimise(d, out, p, arg))
	}
	r.total.add(&engine.Stats{Variables: t.Formula.NumVars(), Clauses: t.Formula.NumClauses()})
	proof, err := r.app.beginProof(ctx, out, proofPath)
	if err != nil {
		return err
	}
	defer proof.discard()
	if q.First = r.first(t.Formula, report, proof.Writer); item.Cubes != nil {
		q.First = r.conquer(item.Cubes)
	}
	defer r.total.CreditByDefault(r.choice.Name())()
	satisfiable, err := report.Ask(d, r.solver(r.choice, r.total), q)
	if err != nil {
		return r.gaveUp(out, err)
	}
	if satisfiable {
		if t.Problem.HasObjective() {
			r.app.note("%s: %s", in.name, objectiveIgnored)
		}
		r.record(statusSatisfiable)
		return nil
	}
	r.record(statusUnsatisfiable)
	return cmp.Or(r.remarkOnShare(out), proof.commit())
}

// refuseQuestion returns an error if the flags ask what has no answer for the item.
func (r *satRun) refuseQuestion(item read.Item) error {
	isPlain := item.Theory != nil && item.Cubes == nil
	switch {
	case r.part != part{} && item.Cubes == nil:
		return item.At.Errorf("--part needs a file with cubes; make one with: clausal split")
	case isPlain && r.count:
		return item.Theory.Weighted
	case !isPlain && (r.wanted() != 1 || r.count || r.core || r.given()):
		return item.At.Errorf("--all, --limit, --count, --core, --proof, --trace and --no-learning are not for WCNF, OPB or iCNF; --certify checks a proof")
	}
	return nil
}

// record takes in the verdict on one input. Over several, the worst news stands.
func (r *satRun) record(verdict status) {
	ranks := []status{statusOptimum, statusSatisfiable, statusUnsatisfiable}
	if slices.Index(ranks, verdict) > slices.Index(ranks, r.verdict) {
		r.verdict = verdict
	}
}
