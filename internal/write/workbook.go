package write

import (
	"io"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/text/sheet"
)

// Workbook is the name of the format that spreadsheets save.
const Workbook = "xlsx"

// Tabular is the ability of a kind whose solutions are tables.
type Tabular interface {
	Sheets(Result) ([]sheet.Table, error)
}

// NewWorkbookWriter returns a writer of one workbook with the tables of all solutions. If
// there are none, it writes nothing.
func NewWorkbookWriter(w io.Writer) Writer { return &workbookWriter{out: w} }

type workbookWriter struct {
	out    io.Writer
	tables []sheet.Table
}

func (w *workbookWriter) Write(r Result) error {
	tabular, ok := kind.Can[Tabular](r.Puzzle)
	if r.Status == Unsolved || r.Status == Solved && !ok {
		return &Refusal{Reason: "a workbook holds only the solutions of a model; use --format csv"}
	}
	if r.Status != Solved {
		return nil
	}
	tables, err := tabular.Sheets(r)
	for _, t := range tables {
		if sweep := SweepOf(r.Puzzle); sweep != "" {
			t.Title = sweep + " " + t.Title
		}
		w.tables = append(w.tables, t)
	}
	return err
}

func (w *workbookWriter) Close() error {
	if len(w.tables) == 0 {
		return nil
	}
	return sheet.WriteWorkbook(w.out, w.tables)
}
