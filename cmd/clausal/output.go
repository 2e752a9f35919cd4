package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/batch/runs"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/render"
)

// The formats of a command that reports on puzzles rather than prints them.
const (
	textFormat = "text"
	lineFormat = "line"
	jsonFormat = "json"
	csvFormat  = "csv"
)

// outputFlags say where results go, and in which format.
type outputFlags struct {
	path    string
	format  string
	picture pictureFlags
}

// add adds -o, and --format if there is a choice. The first is the default.
func (f *outputFlags) add(cmd *cobra.Command, formats ...string) {
	cmd.Flags().FuncP("output", "o", "write to this `FILE`, which appears whole or not at all", func(path string) error {
		f.path = path
		// Without --format, an ending such as .json or .pdf chooses among the formats.
		ending := strings.Replace(source.Extension(path), "jsonl", jsonFormat, 1)
		switch name := strings.TrimPrefix(ending, "."); {
		case f.format != "":
		case slices.Contains(formats, name):
			f.format = name
		case name == write.Workbook || name == render.SVG || name == render.PDF: // no program would open text under this name
			return fmt.Errorf("%s writes no %s file", cmd.Name(), ending)
		}
		return nil
	})
	if len(formats) > 0 {
		addChoiceOrFirst(cmd, &f.format, "format", formats, "the output's format")
	}
}

// addForReport adds the flags of a command that reports in text or JSON. The
// names of the grid formats also mean text, so one --format suits every command.
func (f *outputFlags) addForReport(cmd *cobra.Command) {
	f.add(cmd, textFormat, jsonFormat, "grid", lineFormat)
}

// addForPuzzles adds the flags of a command that writes puzzles or solutions.
func (f *outputFlags) addForPuzzles(cmd *cobra.Command) {
	f.add(cmd, append(slices.Clone(write.Names), write.Workbook, render.SVG, render.PDF)...)
	f.picture.add(cmd)
}

// An output is where a command's results go.
type output struct {
	*batch.Buffer
	file     *batch.File // nil for standard output
	terminal bool
	// keep is whether there is anything worth replacing the old file for.
	keep bool
	// results is set by withResults.
	results write.Writer
	// runs, if not nil, answers classic 9x9 puzzles many at a time.
	runs *runs.Runner
}

// withOutput calls fill, and then completes the output. If fill fails, clears keep,
// or has nothing to write but a "no", a file named by -o stays as it was.
func (a *app) withOutput(ctx context.Context, f outputFlags, fill func(*output) error) error {
	out := &output{Buffer: batch.NewBuffer(a.stdout), terminal: isTerminal(a.stdout), keep: true}
	if f.path != "" && f.path != "-" {
		file, err := a.create(f.path)
		if err != nil {
			return err
		}
		defer file.Discard()
		out = &output{Buffer: batch.NewBuffer(file), file: file, keep: true}
		defer context.AfterFunc(ctx, file.Discard)() // even if fill never returns
	}
	err := cmp.Or(fill(out), out.Flush())
	if err != nil || out.file == nil {
		return err
	}
	if f.format == write.Workbook && out.file.Empty() { // no spreadsheet would open it
		return nil
	}
	if out.file.Replaces() && (!out.keep || out.file.Empty() && a.status != statusYes) {
		return nil
	}
	if err := cmp.Or(a.refuseIfInput(f.path), a.unused.refusal()); err != nil { // fill may have found more inputs
		return err
	}
	return out.file.Commit()
}

// create begins an output file. Every file that a command writes results to starts here.
func (a *app) create(path string) (*batch.File, error) {
	if err := a.refuseIfInput(path); err != nil {
		return nil, err
	}
	return batch.Create(path)
}

// warnOfLeftovers points out the numbered files of an earlier run in a folder that
// the files with these names were written to. They would pass for part of this one.
func (a *app) warnOfLeftovers(folder string, written map[string]bool) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed has nothing to warn of
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return written[e.Name()] || !numberedFile().MatchString(e.Name()) })
	switch n := len(entries); {
	case n == 1:
		a.say(fmt.Sprintf("clausal: warning: %s is left from before", filepath.Join(folder, entries[0].Name())))
	case n > 1:
		a.say(fmt.Sprintf("clausal: warning: %d files in %s are left from before, %s to %s", n, folder, entries[0].Name(), entries[n-1].Name()))
	}
}

var numberedFile = source.Pattern(`^(\d{5,}|\w+=-?\d+.*)\.w?cnf$`)

// withResults is withOutput for a command that calls writeResult.
func (a *app) withResults(ctx context.Context, f outputFlags, fill func(*output) error) error {
	return a.withOutput(ctx, f, func(out *output) (err error) {
		if out.results, err = f.newWriter(out); err != nil {
			return err
		}
		if err := fill(out); err != nil || !out.keep {
			return err // a picture is written only now, and one of no puzzle is not written at all
		}
		return out.results.Close()
	})
}

func (f outputFlags) newWriter(out *output) (write.Writer, error) {
	name := f.format
	switch {
	case name == render.PDF && out.terminal:
		return nil, errors.New("a PDF would garble the terminal; give -o FILE.pdf")
	case name == render.PDF || name == render.SVG:
		return f.picture.newWriter(out, name)
	case name == write.Workbook && out.terminal:
		return nil, errors.New("a workbook would garble the terminal; give -o FILE.xlsx")
	case name == write.Workbook:
		return write.NewWorkbookWriter(out), nil
	case name == "":
		name = write.Names[0]
	}
	return write.NewWriter(out, name)
}

// colour reports whether the output may be coloured.
func (o *output) colour() bool {
	return o.terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && takesColour(os.Stdout)
}

// reportPlaceholder writes the line of a puzzle that a report has no answer for.
func (f *outputFlags) reportPlaceholder(out *output) func(write.Result) error {
	name := lineFormat
	if f.format == jsonFormat {
		name = jsonFormat
	}
	w, _ := write.NewWriter(out, name) // both names are known
	return w.Write
}
