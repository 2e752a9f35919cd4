package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/format"
)

type encodeFlags struct {
	batchFlags
	options encode.Options
}

func (a *app) encodeCommand() *cobra.Command {
	var f encodeFlags
	cmd := &cobra.Command{
		Use:   "encode [INPUT]",
		Short: "Write a puzzle as DIMACS CNF",
		Long: `Encode writes a formula for any SAT solver. Its comments hold the puzzle and the
meaning of the variables, so decode needs only this file and the solver's answer.

The textbook encodings (minimal, efficient, extended) number "row i, column j
holds n" as N*N*i + N*j + n, with i and j from 0. The compact one encodes only
what propagation leaves open. The default is extended for a classic grid up to
16x16, and compact for all else.

With -o FOLDER/, any number of puzzles are written as 00001.cnf, 00002.cnf, ...`,
		Example: `  clausal encode puzzle.txt -o puzzle.cnf
  clausal encode 'SEND + MORE = MONEY' --annotate
  clausal encode puzzles.txt --encoding minimal --amo sequential -o instances/`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.encode(cmd.Context(), &f, args) },
	}
	f.add(cmd)
	f.output.add(cmd)
	addEncodeFlags(cmd, &f.options)
	cmd.Flags().BoolVar(&f.options.Describe, "annotate", false, "name the rule above each group of clauses, and each auxiliary variable")
	return cmd
}

func (a *app) encode(ctx context.Context, f *encodeFlags, args []string) error {
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	if isFolder(f.output.path) {
		return a.encodeEach(ctx, f, inputs)
	}
	total := newTotals()
	parsing := total.Start(engine.Parse)
	item, err := a.onlyItem(inputs, f.input.options, "a DIMACS file holds one, so give -o FOLDER/ to get a file for each")
	if parsing.Stop(); err != nil {
		return err
	}
	ctx, cancel := f.limit(ctx)
	defer cancel()
	if err := a.encodeOne(ctx, item, f.options, f.output, &total.Stats); err != nil {
		return f.explain(err)
	}
	if total.add(nil); f.stats {
		a.say(total.String())
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || path != "" && os.IsPathSeparator(path[len(path)-1])
}

func (a *app) encodeEach(ctx context.Context, f *encodeFlags, inputs []input) error {
	if err := os.MkdirAll(f.output.path, 0o777); err != nil {
		return err
	}
	return a.withOutput(ctx, outputFlags{}, func(out *output) error {
		out.terminal = false // nothing is printed, so there is room for progress
		work := func(ctx context.Context, j *job) error {
			file := outputFlags{path: filepath.Join(f.output.path, fmt.Sprintf("%05d.cnf", j.number))}
			return a.encodeOne(ctx, j.Item, f.options, file, j.stats)
		}
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, func(format.Result) error { return nil }})
	})
}

func (a *app) encodeOne(ctx context.Context, item format.Item, options encode.Options, to outputFlags, stats *engine.Stats) error {
	watch := stats.Start(engine.Encode)
	compiled, err := clausal.Compile(ctx, item.Puzzle, options)
	if watch.Stop(); err != nil {
		return err
	}
	stats.Add(engine.Stats{Variables: compiled.Formula.NumVars(), Clauses: compiled.Formula.NumClauses()})
	err = a.withOutput(ctx, to, func(out *output) error { return compiled.WriteDIMACS(out) })
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
