package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/roundtrip"
	"github.com/clausal-sat/clausal/internal/teach/lookup"
)

type lookupFlags struct {
	input   inputFlags
	output  outputFlags
	options encode.Options
}

func (a *app) lookupCommand() *cobra.Command {
	var f lookupFlags
	cmd := &cobra.Command{
		Use:   "lookup INPUT QUESTION...",
		Short: "Look up a variable, a clause or a cell in a formula",
		Long: `Lookup answers questions about the formula that encode writes for INPUT, or about
a DIMACS file that encode wrote. A question is one of:

  728          what this variable means
  r9c9=8       which variable means this
  r3c5         which clauses mention this cell, letter or atom
  clause:100   this clause, counted from 1, and the rule that it came from
  '-1 -10 0'   the rule that this clause came from (put -- before it)`,
		Example: `  clausal lookup sudoku-9 728 r1c2=9
  clausal lookup puzzle.cnf clause:100
  clausal lookup puzzle.txt r3c5 --encoding minimal
  clausal lookup queens.clausal 'q(2,3)' -D n=5`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.lookup(cmd.Context(), &f, args[0], args[1:]) },
	}
	f.input.want = read.Either
	f.input.add(cmd)
	f.output.add(cmd)
	addEncodeFlags(cmd, &f.options)
	return cmd
}

func (a *app) lookup(ctx context.Context, f *lookupFlags, arg string, questions []string) error {
	index, err := a.readIndex(ctx, f, arg)
	if err != nil {
		return err
	}
	return a.withOutput(ctx, f.output, func(out *output) error {
		for _, question := range questions {
			lines, err := index.Answer(question)
			if err != nil {
				return err
			}
			for _, line := range lines {
				fmt.Fprintln(out, line)
			}
		}
		return nil
	})
}

func (a *app) readIndex(ctx context.Context, f *lookupFlags, arg string) (*lookup.Index, error) {
	s, err := a.readSubject(ctx, []string{arg}, &f.input, "lookup takes one")
	if err = cmp.Or(err, a.unused.refusal()); err != nil {
		return nil, err
	}
	var compiled *roundtrip.Compiled
	f.options.Describe = true
	switch {
	case s.Theory == nil:
		compiled, err = roundtrip.Compile(ctx, s.Puzzle, f.options)
	case s.Theory.Atoms == nil && s.Theory.File != nil:
		compiled, err = roundtrip.Recompile(ctx, s.Theory.File)
	default:
		return lookup.OfTheory(s.Theory), nil
	}
	if err != nil {
		return nil, err
	}
	return lookup.OfEncoded(compiled.Result), nil
}
