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
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles"
)

type encodeFlags struct {
	batchFlags
	options encode.Options
	names   bool
}

func (a *app) encodeCommand() *cobra.Command {
	var f encodeFlags
	cmd := &cobra.Command{
		Use:   "encode [INPUT]",
		Short: "Write a puzzle or a formula as DIMACS CNF",
		Long: `Encode writes a formula for any SAT solver. Its comments hold the puzzle and the
meaning of the variables, so decode needs only this file and the solver's answer.

The textbook encodings (minimal, efficient, extended) number "row i, column j
holds n" as N*N*i + N*j + n, with i and j from 0. The compact one encodes only
what propagation leaves open. The default is extended for a classic grid up to
16x16, and compact for all else.

INPUT may also be sudoku-N or queens-N for the bare rules, or clauses and
formulas as sat reads them.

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
	cmd.Flags().BoolVar(&f.names, "names", false, "write the clauses over their atoms' names, as sat reads them, and not DIMACS")
	addChoiceOrFirst(cmd, &f.input.options.Method, "cnf", []theory.Method{theory.Tseitin, theory.Distribute}, "how formulas become clauses")
	return cmd
}

func (a *app) encode(ctx context.Context, f *encodeFlags, args []string) error {
	if isFolder(f.output.path) {
		return a.encodeEach(ctx, f, args)
	}
	total := newTotals()
	parsing := total.Start(engine.Parse)
	s, err := a.readSubject(args, f.input.options, "a DIMACS file holds one, so give -o FOLDER/ to get a file for each")
	parsing.Stop()
	if err != nil {
		return err
	}
	ctx, cancel := f.limit(ctx)
	defer cancel()
	if s.Theory != nil {
		err = a.encodeTheory(ctx, f, s.Theory, &total.Stats)
	} else {
		err = a.encodePuzzle(ctx, f, s.Puzzle, f.output, &total.Stats)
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
	inputs, err := a.findInputs(args)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(f.output.path, 0o777); err != nil {
		return err
	}
	return a.withOutput(ctx, outputFlags{}, func(out *output) error {
		out.terminal = false // nothing is printed, so there is room for progress
		work := func(ctx context.Context, j *job) error {
			file := outputFlags{path: filepath.Join(f.output.path, fmt.Sprintf("%05d.cnf", j.number))}
			return a.encodePuzzle(ctx, f, j.Puzzle, file, j.stats)
		}
		return a.runBatch(ctx, inputs, puzzleBatch{&f.batchFlags, out, work, func(write.Result) error { return nil }})
	})
}

func (a *app) encodePuzzle(ctx context.Context, f *encodeFlags, p puzzles.Puzzle, to outputFlags, stats *engine.Stats) error {
	watch := stats.Start(engine.Encode)
	compiled, err := clausal.Compile(ctx, p, f.options)
	watch.Stop()
	if err != nil {
		return err
	}
	stats.Add(engine.Stats{Variables: compiled.Formula.NumVars(), Clauses: compiled.Formula.NumClauses()})
	err = a.withOutput(ctx, to, func(out *output) error {
		if f.names {
			return logic.WriteEncoded(out, compiled.Result, f.options.Describe)
		}
		return compiled.WriteDIMACS(out)
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (a *app) encodeTheory(ctx context.Context, f *encodeFlags, t *theory.Theory, stats *engine.Stats) error {
	stats.Add(engine.Stats{Variables: t.Formula.NumVars(), Clauses: t.Formula.NumClauses()})
	return a.withOutput(ctx, f.output, func(out *output) error {
		if f.names {
			return logic.WriteClauses(out, t, f.options.Describe)
		}
		return logic.WriteDIMACS(out, t, f.options.Describe)
	})
}
