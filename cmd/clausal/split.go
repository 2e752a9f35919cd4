package main

import (
	"bytes"
	"context"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/icnf"
	"github.com/clausal-sat/clausal/internal/sat/lookahead"
	"github.com/clausal-sat/clausal/internal/teach/logic"
)

type splitFlags struct {
	workFlags
	input   inputFlags
	output  outputFlags
	options encode.Options
	cubes   positive
}

func (a *app) splitCommand() *cobra.Command {
	f := splitFlags{cubes: 512}
	cmd := &cobra.Command{
		Use:   "split [INPUT]",
		Short: "Cut a hard formula into cubes, for many cores or machines",
		Long: `Split looks ahead to cut a formula into cases of similar difficulty, which together
cover it. It writes iCNF: the formula with its comments, and a line for each cube.
Solve that with sat, whole or in shares. Ask for many more cubes than shares, so
that the hard ones even out. A formula that looking ahead settles gets fewer.

INPUT is DIMACS, or anything without an objective that encode takes.`,
		Example: `  clausal split formula.cnf --cubes 1000 -o formula.icnf
  clausal sat formula.icnf --part 3/16`,
		RunE: func(cmd *cobra.Command, args []string) error { return f.explain(a.split(cmd.Context(), &f, args)) },
	}
	f.input.want = read.Either
	f.input.add(cmd)
	f.output.add(cmd)
	addEncodeFlags(cmd, &f.options)
	cmd.Flags().Var(&f.cubes, "cubes", "how many cubes to make")
	cmd.Flags().Var(&f.timeout, "timeout", "give up after this long, such as 5s")
	return cmd
}

func (a *app) split(ctx context.Context, f *splitFlags, args []string) error {
	limited, cancel := f.limit(ctx)
	defer cancel()
	item, err := a.readSubject(limited, args, &f.input, "split takes one")
	if err != nil {
		return err
	}
	file, err := asDIMACS(limited, item, f.options)
	if err != nil {
		return err
	}
	return a.withOutput(ctx, f.output, func(out *output) error {
		cubes, err := lookahead.Split(limited, file.Formula, int(f.cubes))
		if err != nil {
			return err
		}
		return (&icnf.File{File: *file, Cubes: cubes}).Write(out)
	})
}

// asDIMACS returns the file that the item is, or else the one that encode would write for it.
func asDIMACS(ctx context.Context, item read.Item, options encode.Options) (*cnf.File, error) {
	var text bytes.Buffer
	var err error
	switch t := item.Theory; {
	case t != nil && t.Incomplete != nil: // its cubes would hide that
		return nil, t.Incomplete
	case t != nil && t.File != nil:
		return t.File, nil
	case t != nil:
		err = logic.WriteDIMACS(&text, t, false)
	default:
		var compiled *clausal.Compiled
		if compiled, err = clausal.Compile(ctx, item.Puzzle, options); err != nil {
			return nil, err
		}
		if compiled.Model.Objective().Expr != nil {
			return nil, item.At.Errorf("iCNF cannot hold an objective; to split the rules alone, encode them first")
		}
		err = compiled.WriteDIMACS(&text)
	}
	if err != nil {
		return nil, err
	}
	return cnf.ReadDIMACS(item.At.File, &text)
}
