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

// commands lists the commands in the order of the help, under their titles.
var commands = []struct {
	title, name string
	build       func(*app) *cobra.Command
}{
	{"Solve", "solve", (*app).solveCommand},
	{"Solve", "count", (*app).countCommand},
	{"Solve", "convert", (*app).convertCommand},
	{"Solve", "examples", (*app).examplesCommand},
	{"Work with DIMACS", "encode", (*app).encodeCommand},
	{"Work with DIMACS", "decode", (*app).decodeCommand},
	{"Work with DIMACS", "lookup", (*app).lookupCommand},
	{"Work with DIMACS", "compare", (*app).compareCommand},
	{"Work with DIMACS", "split", (*app).splitCommand},
	{"Set and play", "check", (*app).checkCommand},
	{"Set and play", "explain", (*app).explainCommand},
	{"Set and play", "rate", (*app).rateCommand},
	{"Set and play", "generate", (*app).generateCommand},
	{"Set and play", "play", (*app).playCommand},
	{"Teach and learn logic", "sat", (*app).satCommand},
	{"Teach and learn logic", "verify", (*app).verifyCommand},
	{"Teach and learn logic", "prove", (*app).proveCommand},
	{"Teach and learn logic", "grade", (*app).gradeCommand},
	{"Work with MiniZinc", "minizinc", (*app).miniZincCommand},
	{"Work with MiniZinc", flatZincCommand, (*app).flatZincCommand},
}

// rootCommand returns the program's command line. If the arguments start with a command,
// it builds that one alone, since all the flags of all would take longer than a small puzzle.
func (a *app) rootCommand(args []string) *cobra.Command {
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
	wanted := commands
	for i, command := range commands {
		if len(args) > 0 && args[0] == command.name {
			wanted = commands[i : i+1]
		}
	}
	for _, command := range wanted {
		addCommand(root, command.title, command.build(a))
	}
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

// addCommand adds a command that the help lists under the title.
func addCommand(root *cobra.Command, title string, cmd *cobra.Command) {
	if cmd.GroupID = title; !root.ContainsGroup(title) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	}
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
	root := a.rootCommand(args)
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
