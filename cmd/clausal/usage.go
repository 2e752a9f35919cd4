package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/clausal-sat/clausal/internal/read"
)

// refuseTogether makes a command refuse two flags that are both set.
func refuseTogether(cmd *cobra.Command, first, second string) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed(first) && cmd.Flags().Changed(second) {
			return fmt.Errorf("give --%s or --%s, but not both", first, second)
		}
		if earlier != nil {
			return earlier(cmd, args)
		}
		return nil
	}
}

// explainFlagError also helps with a formula such as -a, which looks like a flag.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
		text := unknown.GetSpecifiedShortnames()
		if cmd.Flags().Lookup(text) != nil {
			return fmt.Errorf("the flag -%s needs two dashes: --%[1]s", text)
		}
		return fmt.Errorf("unknown flag %q; if it is no flag, put -- before it, after all the flags", "-"+text)
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}

// forgottenCommand returns an error if the arguments start with an input, or ask
// for help on a command that does not exist.
func forgottenCommand(root *cobra.Command, args []string) error {
	if len(args) > 1 && args[0] == "help" && !strings.HasPrefix(args[1], "-") && args[1] != "help" && args[1] != "completion" {
		_, _, err := root.Find(args[1:2])
		return err
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || args[0] == "help" || args[0] == "completion" {
		return nil
	}
	if _, _, err := root.Find(args[:1]); err != nil && (exists(args[0]) || isPuzzle(args[0])) {
		return errors.New("say what to do first, as in: clausal solve INPUT (see clausal --help)")
	}
	return nil
}

func isPuzzle(arg string) bool {
	_, err := read.ParseArgument(arg, read.Puzzles)
	return err == nil
}

// unquoted returns an error if the shell has split an equation into its words.
func unquoted(args []string) error {
	if slices.Contains(args, "=") || slices.Contains(args, "==") {
		return errors.New("put an equation in quotes, as in 'SEND + MORE = MONEY'")
	}
	return nil
}

// completeList completes the last item of a flag that takes names with commas.
func completeList(cmd *cobra.Command, flag string, names func() []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		for _, name := range names() {
			offers = append(offers, typed[:strings.LastIndex(typed, ",")+1]+name)
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}) // the flag exists
}

// A checkedWriter keeps the first error of its writes. Cobra drops those of the help.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	_, err := w.Writer.Write(data)
	w.err = cmp.Or(w.err, err)
	return len(data), nil // or cobra would print the error, and we again
}
