package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// addModelFlags adds the flags that give values to a model's params.
func addModelFlags(cmd *cobra.Command, options *ground.Options) {
	options.Params, options.Data = ground.Params{}, ground.Data{}
	cmd.Flags().FuncP("define", "D", "give a model's param a value, as `NAME=VALUE`; n=4..20 is a sweep", func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if name = strings.TrimSpace(name); !ok || name == "" || strings.TrimSpace(value) == "" {
			return errors.New("expected NAME=VALUE, as in n=8")
		}
		options.Params[name] = value
		return nil
	})
	cmd.Flags().Var(&dataFiles{options: options}, "data", "a `file` of values for a model's params: CSV or TSV, a folder of those, .xlsx, JSON or a .col graph; may be repeated")
}

// dataFiles is the flag --data.
type dataFiles struct {
	options *ground.Options
	paths   []string
}

func (d *dataFiles) String() string { return strings.Join(d.paths, " ") }
func (d *dataFiles) Type() string   { return "file" }

func (d *dataFiles) Set(path string) error {
	d.paths = append(d.paths, path)
	return nil
}

// aboutData reports whether one of a model's warnings points into a --data file. Each such
// warning is of something there that the model did not get.
func (a *app) aboutData(warnings []error) bool {
	return slices.ContainsFunc(warnings, func(warning error) bool {
		fault, ok := errors.AsType[*source.Error](warning)
		return ok && slices.Contains(a.data, fault.File)
	})
}

// readData completes the options of a command's models.
func (a *app) readData(d *dataFiles) error {
	d.options.OnLoad = func() { a.unused.meet(modelScope) }
	for _, path := range d.paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if err := a.readFolder(path, d.options.Data); err != nil {
				return err
			}
		} else if _, err := readFile(a, path, func(name string, r io.Reader) (any, error) {
			a.data = append(a.data, name)
			return nil, d.options.Data.Read(name, r)
		}); err != nil {
			return err
		}
	}
	return nil
}

// readFolder reads the tables of a folder. Each is an input, which no output may replace.
func (a *app) readFolder(path string, data ground.Data) error {
	files, _, err := ground.ListFolder(path, os.DirFS(path))
	if err != nil {
		return err
	}
	for _, file := range files {
		in, err := a.findFile(filepath.Join(path, file))
		if err != nil {
			return err
		}
		a.data = append(a.data, in.name)
	}
	return data.ReadFolder(path, os.DirFS(path))
}
