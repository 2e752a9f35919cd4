package main

import (
	"errors"
	"maps"
	"os"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// addModelFlags adds the flags that give values to a model's params.
func addModelFlags(cmd *cobra.Command, options *ground.Options) {
	options.Params, options.Data = ground.Params{}, ground.Params{}
	var metModel atomic.Bool
	options.OnLoad = func() { metModel.Store(true) }
	cmd.PostRun = func(cmd *cobra.Command, _ []string) {
		if len(options.Params)+len(options.Data) > 0 && !metModel.Load() {
			cmd.PrintErrln("clausal: warning: -D and --data were not used: they are for the params of a model, and no input was read as one")
		}
	}
	cmd.Flags().FuncP("define", "D", "give a model's param a value, as `NAME=VALUE`; n=4..20 is a sweep", func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if name = strings.TrimSpace(name); !ok || name == "" || strings.TrimSpace(value) == "" {
			return errors.New("expected NAME=VALUE, as in n=8")
		}
		options.Params[name] = value
		return nil
	})
	cmd.Flags().Func("data", "a `file` of values for a model's params: a JSON object, or a DIMACS .col graph", func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return source.CannotRead(path, err)
		}
		defer func() { _ = file.Close() }() // it was only read
		data, err := ground.ReadData(path, file)
		maps.Copy(options.Data, data)
		return err
	})
}
