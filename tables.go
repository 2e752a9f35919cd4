package clausal

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles"
)

// Data holds tables and other values for the params of a model, as --data gives them. The zero
// value holds none. A fault in a file is an *InputError.
type Data struct{ values ground.Data }

// Read adds a file: a workbook, JSON, a graph, or, if the name ends in .csv or .tsv, the table
// that is named by its stem.
func (d *Data) Read(name string, r io.Reader) error { return d.made().Read(name, r) }

// ReadFolder adds the CSV and TSV files at the top of a folder. The name is for messages.
func (d *Data) ReadFolder(name string, folder fs.FS) error { return d.made().ReadFolder(name, folder) }

func (d *Data) made() ground.Data {
	if d.values == nil {
		d.values = ground.Data{}
	}
	return d.values
}

// ParseModel is the function [ParseModel] with this data, which yields to the params.
func (d *Data) ParseModel(ctx context.Context, name, text string, params map[string]string) (p puzzles.Puzzle, warnings []error, err error) {
	problem, err := ground.Load(ctx, name, text, ground.Options{Params: params, Data: d.values})
	if err != nil {
		return nil, nil, err
	}
	return problem, problem.Warnings(), nil
}

// A Breach is an instance of a preference that a solution breaks, with its Rule, Instance and
// Cost. Hard is set for a rule that [Relax] has let it break.
type Breach = ground.Breach

// Broken returns what a model's solution breaks.
func Broken(s puzzles.Solution) []Breach {
	if solution, ok := s.(*ground.Solution); ok {
		return solution.Broken()
	}
	return nil
}

// A Table is one that a model shows.
type Table struct {
	Title string
	// Header is nil if there is none.
	Header []string
	// Rows hold strings, ints and bools, and nil for an integer that has no value.
	Rows [][]any
}

var errNoModel = errors.New("clausal: this needs a model that is written in the model language")

// Tables returns what a model shows of a solution. If it has no show, each atom and var is a table.
func Tables(s puzzles.Solution) ([]Table, error) {
	if solution, ok := s.(*ground.Solution); ok {
		tables, err := solution.Tables()
		return lists.Map(tables, func(t sheet.Table) Table { return Table(t) }), err
	}
	return nil, errNoModel
}

// WriteWorkbook writes a model's solution as an .xlsx file, with a sheet for each of its Tables,
// and one for what it breaks.
func WriteWorkbook(w io.Writer, p puzzles.Puzzle, s puzzles.Solution) error {
	workbook := write.NewWorkbookWriter(w)
	if err := workbook.Write(write.Result{Status: write.Solved, Puzzle: p, Solution: s}); err != nil {
		return err
	}
	return workbook.Close()
}

// Relax finds how few instances of a model's rules must be broken, and returns the model with
// leave to break so many. That has a solution, and keeps any objective.
func Relax(ctx context.Context, p puzzles.Puzzle, o Options) (puzzles.Puzzle, error) {
	problem, ok := kind.Can[modelfile.Relaxable](p)
	if !ok {
		return nil, errNoModel
	}
	m, _ := problem.Relaxed().Model() // a model of the language is well formed
	fewest, err := Optimize(ctx, m, o, nil)
	if err != nil {
		return nil, err
	}
	return problem.RelaxedBy(fewest.Objective), nil
}
