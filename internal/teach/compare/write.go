package compare

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

// Formats lists the formats of Write. The first is the default.
func Formats() []string { return []string{"table", "csv", "json", "svg"} }

// Write writes the rows in one of Formats.
func Write(w io.Writer, format string, rows []Row) error {
	switch format {
	case "svg":
		return writeChart(w, rows)
	case "json":
		for _, row := range rows {
			for _, figure := range []*float64{&row.Variables, &row.Clauses, &row.Propagated, &row.Milliseconds} {
				*figure = math.Round(*figure*1000) / 1000
			}
			if err := jsonl.Write(w, row); err != nil {
				return err
			}
		}
		return nil
	case "csv":
		return csv.NewWriter(w).WriteAll(cells(rows))
	default:
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
		for _, line := range cells(rows) {
			fmt.Fprintln(table, strings.Join(line, "\t")+"\t")
		}
		return table.Flush()
	}
}

func cells(rows []Row) [][]string {
	lines := [][]string{{"encoding", "amo", "solver", "variables", "clauses", "propagated_percent", "milliseconds", "timeouts"}}
	for _, r := range rows {
		lines = append(lines, []string{
			string(r.Encoding), string(r.AtMostOne), r.Solver,
			fmt.Sprintf("%.0f", r.Variables), fmt.Sprintf("%.0f", r.Clauses), fmt.Sprintf("%.0f", r.Propagated),
			fmt.Sprintf("%.2f", r.Milliseconds), fmt.Sprint(r.Timeouts),
		})
	}
	return lines
}
