package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/examples"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/typo"
)

func (a *app) examplesCommand() *cobra.Command {
	var f outputFlags
	cmd := &cobra.Command{
		Use:   "examples [NAME]",
		Short: "List the example models, or print one",
		Long: `Examples lists the models that come with the program. With a NAME it prints that
one, to read, to run, or to copy as the start of your own. With -o FOLDER/ it writes
the model there, and beside it each of its tables as a CSV file.`,
		Example: `  clausal examples
  clausal examples queens -o queens.clausal
  clausal examples roster -o ward/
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

func exampleNames() []string {
	return lists.Map(examples.All(), func(e examples.Example) string { return e.Name })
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
	if isFolder(f.path) {
		return a.writeExample(ctx, f.path, example.Files())
	}
	return a.writeText(ctx, f, example.Text)
}

func (a *app) writeText(ctx context.Context, f outputFlags, text string) error {
	return a.withOutput(ctx, f, func(out *output) error {
		_, err := io.WriteString(out, text)
		return err
	})
}

// writeExample replaces no file: the user has named only the folder, and may have a staff.csv of their own there.
func (a *app) writeExample(ctx context.Context, folder string, files []examples.File) error {
	for _, file := range files {
		path := filepath.Join(folder, file.Name)
		if old, _ := os.ReadFile(path); exists(path) && string(old) != file.Text { // what cannot be read is not the same
			return fmt.Errorf("%s is there already, so nothing was written; choose another folder", path)
		}
	}
	err := os.MkdirAll(folder, 0o777)
	for i := 0; err == nil && i < len(files); i++ {
		err = a.writeText(ctx, outputFlags{path: filepath.Join(folder, files[i].Name)}, files[i].Text)
	}
	return err
}
