package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/render"
)

// pictureFlags lay out --format svg and pdf.
type pictureFlags struct {
	cmd     *cobra.Command
	options render.Options
	perPage positive
}

func (f *pictureFlags) add(cmd *cobra.Command) {
	f.cmd, f.options.Paper = cmd, render.A4
	addChoice(cmd, &f.options.Paper, "paper", []render.PaperSize{render.A4, render.Letter}, "the paper of a PDF")
	cmd.Flags().Var(&f.perPage, "per-page", "puzzles on a page of a PDF, 1 to 6 (default what suits them)")
	cmd.Flags().StringVar(&f.options.Title, "title", "", "the `heading` of a PDF or SVG")
	cmd.Flags().BoolVar(&f.options.NoSolutions, "no-solutions", false, "leave out the solutions at the back of a PDF")
}

func (f pictureFlags) newWriter(w io.Writer, name string) (write.Writer, error) {
	f.options.PerPage = int(f.perPage)
	pictures, err := render.NewWriter(w, name, f.options)
	if err != nil || name != render.PDF {
		return pictures, err
	}
	return explain.Assessing(f.cmd.Context(), pictures), nil
}
