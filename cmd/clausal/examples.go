package main

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/examples"
	"github.com/clausal-sat/clausal/internal/text/typo"
)

func (a *app) examplesCommand() *cobra.Command {
	var f outputFlags
	cmd := &cobra.Command{
		Use:   "examples [NAME]",
		Short: "List the example models, or print one",
		Long: `Examples lists the models that come with the program. With a NAME it prints that
one, to read, to run, or to copy as the start of your own.`,
		Example: `  clausal examples
  clausal examples queens -o queens.clausal
  clausal examples zebra | clausal solve`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return exampleNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.examples(cmd.Context(), f, args) },
	}
	f.add(cmd)
	return cmd
}

func exampleNames() (names []string) {
	for _, example := range examples.All() {
		names = append(names, example.Name)
	}
	return names
}

func (a *app) examples(ctx context.Context, f outputFlags, args []string) error {
	if len(args) == 0 {
		return a.withOutput(ctx, f, func(out *output) error {
			table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
			for _, example := range examples.All() {
				fmt.Fprintf(table, "%s\t%s\n", example.Name, example.Title)
			}
			return table.Flush()
		})
	}
	example, ok := examples.Named(args[0])
	if !ok {
		return fmt.Errorf("there is no example %.40q; did you mean %s? With no name, all are listed", args[0], typo.Nearest(args[0], exampleNames()))
	}
	return a.withOutput(ctx, f, func(out *output) error {
		_, err := io.WriteString(out, example.Text)
		return err
	})
}
