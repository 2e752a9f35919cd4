package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/roundtrip"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/write"
)

const cnfFormat, wcnfFormat = "cnf", "wcnf"

type encodeFlags struct {
	batchFlags
	options encode.Options
	names   bool
}

func (a *app) encodeCommand() *cobra.Command {
	var f encodeFlags
	cmd := &cobra.Command{
		Use:   "encode [INPUT]",
		Short: "Write a puzzle, a model or a formula as DIMACS CNF",
		Long: `Encode writes a formula for any SAT solver. Its comments hold the puzzle and the
meaning of the variables, so decode needs only this file and the solver's answer.

The textbook encodings (minimal, efficient, extended) number "row i, column j
holds n" as N*N*i + N*j + n, with i and j from 0. The compact one encodes only
what propagation leaves open. The default is extended, which removes nothing;
only a grid above 25x25 gets compact.

INPUT may also be sudoku-N or queens-N for the bare rules, or clauses and
formulas as sat reads them.

A model of atoms alone is written as it stands: its atoms are variables 1, 2, ...
in the order of their declaration. --format wcnf adds its objective, for MaxSAT.

With -o FOLDER/, any number of puzzles are written as 00001.cnf, 00002.cnf, ...,
and the models of a sweep as n=4.cnf, n=5.cnf, ...`,
		Example: `  clausal encode puzzle.txt -o puzzle.cnf
  clausal encode 'SEND + MORE = MONEY' --annotate
  clausal encode puzzles.txt --encoding minimal --amo sequential -o instances/
  clausal encode queens.clausal -D n=4..20 -o instances/`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.encode(cmd.Context(), &f, args) },
	}
	f.input.want = read.Either
	f.add(cmd)
	f.output.add(cmd, cnfFormat, wcnfFormat)
	addEncodeFlags(cmd, &f.options)
	cmd.Flags().BoolVar(&f.options.Describe, "annotate", false, "name the rule above each group of clauses, and each auxiliary variable")
	cmd.Flags().BoolVar(&f.names, "names", false, "write the clauses over their atoms' names, as sat reads them, and not DIMACS")
	addChoiceOrFirst(cmd, &f.input.options.Method, "cnf", []theory.Method{theory.Tseitin, theory.Distribute}, "how formulas become clauses")
	return cmd
}

func (a *app) encode(ctx context.Context, f *encodeFlags, args []string) error {
	if f.options.Soft = f.output.format == wcnfFormat; f.options.Soft && f.names {
		return errors.New("--names writes clauses alone, and --format wcnf an objective too; give one of them")
	}
	if isFolder(f.output.path) {
		return a.encodeEach(ctx, f, args)
	}
	limited := ctx
	if len(args) > 0 || !isTerminal(a.stdin) { // the time that a person takes to type does not count
		var cancel context.CancelFunc
		limited, cancel = f.limit(ctx)
		defer cancel()
	}
	total := newTotals()
	parsing := total.Start(engine.Parse)
	item, err := a.readSubject(limited, args, &f.input, "a DIMACS file holds one, so give -o FOLDER/ to get a file for each")
	if parsing.Stop(); err == nil {
		ctx, cancel := f.limit(limited)
		defer cancel()
		err = a.encodeItem(ctx, f, item, f.output, &total.Stats)
	}
	if err != nil {
		return f.explain(err)
	}
	total.add(nil)
	if f.stats {
		a.say(total.String())
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || path != "" && os.IsPathSeparator(path[len(path)-1])
}

func (a *app) encodeEach(ctx context.Context, f *encodeFlags, args []string) error {
	inputs, err := a.findInputsOf(args, read.Either)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(f.output.path, 0o777); err != nil {
		return err
	}
	f.input.options.Want = read.Either
	written := map[string]bool{}
	var mutex sync.Mutex
	claim := func(name string) (isNew bool) {
		mutex.Lock()
		defer mutex.Unlock()
		isNew, written[name] = !written[name], true
		return isNew
	}
	defer a.warnOfLeftovers(f.output.path, written)
	return a.withOutput(ctx, outputFlags{}, func(out *output) error {
		out.terminal = false // nothing is printed, so there is room for progress
		work := func(ctx context.Context, j *job) error {
			name := fileStem(j, len(inputs) > 1) + "." + cmp.Or(f.output.format, cnfFormat)
			if !claim(name) {
				return j.At.Errorf("a second instance would be written to %s", name)
			}
			return a.encodeItem(ctx, f, j.Item, outputFlags{path: filepath.Join(f.output.path, name)}, j.stats)
		}
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, func(write.Result) error { return nil }})
	})
}

// fileStem names a model of a sweep by its values, and anything else by its number.
func fileStem(j *job, severalInputs bool) string {
	point := write.SweepOf(j.Puzzle)
	if point == "" {
		return fmt.Sprintf("%05d", j.number)
	}
	if base := filepath.Base(strings.TrimSuffix(j.At.File, " "+point)); severalInputs {
		return strings.TrimSuffix(base, filepath.Ext(base)) + "-" + point
	}
	return point
}

var errNoObjective = fmt.Errorf("--format wcnf needs a model that has minimize or maximize: %w", errors.ErrUnsupported)

func (a *app) encodeItem(ctx context.Context, f *encodeFlags, item read.Item, to outputFlags, stats *engine.Stats) error {
	var formula *cnf.Formula
	var fill func(*output) error
	if t := item.Theory; t != nil {
		if f.options.Soft {
			return errNoObjective
		}
		formula, fill = t.Formula, func(out *output) error { return f.writeTheory(out, t) }
	} else {
		options := f.options
		options.Describe = options.Describe || f.names // helpers have names too
		watch := stats.Start(engine.Encode)
		compiled, err := roundtrip.Compile(ctx, item.Puzzle, options)
		if watch.Stop(); err != nil {
			return err
		}
		if f.options.Soft && compiled.Model.Objective().Expr == nil {
			return errNoObjective
		}
		if settled := sat.Settled(compiled.Result, compiled.Options.Encoding); settled != "" {
			a.note("%v: %s", item.At, settled)
		}
		formula, fill = compiled.Formula, func(out *output) error { return f.writeCompiled(out, compiled) }
	}
	stats.Add(engine.Stats{Variables: formula.NumVars(), Clauses: formula.NumClauses()})
	err := a.withOutput(ctx, to, fill)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (f *encodeFlags) writeCompiled(out *output, c *roundtrip.Compiled) error {
	switch {
	case f.names:
		return logic.WriteEncoded(out, c.Puzzle, c.Result, f.options.Describe)
	case f.options.Soft:
		return c.WriteWCNF(out)
	}
	return c.WriteDIMACS(out)
}

func (f *encodeFlags) writeTheory(out *output, t *theory.Theory) error {
	if f.names {
		return logic.WriteClauses(out, t, f.options.Describe)
	}
	return logic.WriteDIMACS(out, t, f.options.Describe)
}
