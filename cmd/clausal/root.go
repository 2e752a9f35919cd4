package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// version is set when a release archive is built.
var version string

const rootHelp = `Clausal compiles Sudoku, its variants and cryptarithms to CNF, solves them with a
SAT solver, and decodes the answer. It also explains, generates and plays them.
It compiles problems of your own too, written as a model (see clausal examples)
or in MiniZinc, and with --certify it proves each "no".

An INPUT is a file, - or nothing for standard input, or the puzzle itself. Its
kind and format are detected. The name of a model's file ends in .clausal.

Exit status: 0 for yes, 1 for no (no solution, not unique), 2 for bad usage or
input, 3 for giving up (--timeout, or a solver that failed).`

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting, cobra.EnableTraverseRunHooks = false, true
	root := &cobra.Command{
		Use:   "clausal",
		Short: "A SAT-based constraint compiler",
		Long:  rootHelp,
		Example: `  clausal solve 'SEND + MORE = MONEY'
  clausal solve puzzles.txt --format line
  clausal encode puzzle.txt -o puzzle.cnf
  clausal count queens.clausal -D n=10`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRunE:  a.begin,
		PersistentPostRunE: func(*cobra.Command, []string) error { return a.unused.refusal() },
	}
	root.SetVersionTemplate("clausal {{.Version}}\n")
	root.SetUsageFunc(withPlainSwitches(root.UsageFunc()))
	root.SetFlagErrorFunc(explainFlagError)
	addGroup(root, "Solve", a.solveCommand(), a.countCommand(), a.convertCommand(), a.examplesCommand())
	addGroup(root, "Work with DIMACS", a.encodeCommand(), a.decodeCommand(), a.lookupCommand(), a.compareCommand())
	addGroup(root, "Set and play", a.checkCommand(), a.explainCommand(), a.rateCommand(), a.generateCommand(), a.playCommand())
	addGroup(root, "Teach and learn logic", a.satCommand(), a.verifyCommand(), a.proveCommand(), a.gradeCommand())
	addGroup(root, "Work with MiniZinc", a.miniZincCommand(), a.flatZincCommand())
	return root
}

// begin runs before every command, once its flags are parsed.
func (a *app) begin(cmd *cobra.Command, args []string) error {
	a.args = len(args)
	if err := a.unused.collect(cmd); err != nil {
		return err
	}
	if flag := cmd.Flag("data"); flag != nil {
		return a.readData(flag.Value.(*dataFiles))
	}
	return nil
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		if check := cmd.Args; check != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error {
				if err := check(cmd, args); err != nil {
					return fmt.Errorf("%w\nusage: %s", err, cmd.UseLine())
				}
				return nil
			}
		}
		root.AddCommand(cmd)
	}
}

// withPlainSwitches lists a switch as --all, and not as --all[=true|false].
func withPlainSwitches(usage func(*cobra.Command) error) func(*cobra.Command) error {
	const suffix = "[=true|false]"
	return func(cmd *cobra.Command) error {
		var text strings.Builder
		out := cmd.OutOrStderr()
		cmd.SetOut(&text)
		defer cmd.SetOut(out)
		err := usage(cmd)
		fmt.Fprint(out, strings.ReplaceAll(text.String(), suffix, strings.Repeat(" ", len(suffix))))
		return err
	}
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
	if err := forgottenCommand(root, args); err != nil {
		return a.conclude(ctx, err)
	}
	root.SetArgs(args)
	root.SetIn(a.stdin)
	help := &checkedWriter{Writer: a.stdout}
	root.SetOut(help)
	root.SetErr(a.stderr)
	err := root.ExecuteContext(ctx)
	return a.conclude(ctx, cmp.Or(err, help.err))
}
