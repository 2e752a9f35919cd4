package main

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set when a release archive is built.
var version string

const rootHelp = `Clausal compiles Sudoku, its variants and cryptarithms to CNF, solves them with a
SAT solver, and decodes the answer. It also explains, generates and plays them.

An INPUT is a file, - or nothing for standard input, or the puzzle itself. Its
kind and format are detected.

Exit status: 0 for yes, 1 for no (no solution, not unique), 2 for bad usage or
input, 3 for giving up (--timeout, or a solver that failed).`

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "clausal",
		Short: "A SAT-based constraint compiler for puzzles",
		Long:  rootHelp,
		Example: `  clausal solve 'SEND + MORE = MONEY'
  clausal solve puzzles.txt --format line
  clausal encode puzzle.txt -o puzzle.cnf`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("clausal {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(
		a.solveCommand(),

		a.countCommand(),
		a.convertCommand(),
		a.generateCommand(),

		a.checkCommand(),
		a.explainCommand(),
		a.rateCommand(),

		a.encodeCommand(),

		a.decodeCommand(),

		a.playCommand(),

		a.lookupCommand(),
		a.satCommand(),
		a.proveCommand(),
		a.gradeCommand(),
		a.compareCommand(),
	)
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (a *app) execute(ctx context.Context, args []string) status {
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	return a.conclude(ctx, root.ExecuteContext(ctx))
}
