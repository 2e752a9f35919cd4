package compare

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/clausal-sat/clausal/internal/text/source"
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
	default:
		return writeTable(w, format, cells(rows))
	}
}

// WriteTrials writes the trials in one of Formats. The picture is a cactus plot.
func WriteTrials(w io.Writer, format string, trials []Trial) error {
	switch format {
	case "svg":
		return writeCactus(w, trials)
	case "json":
		for _, trial := range trials {
			if err := jsonl.Write(w, trial); err != nil {
				return err
			}
		}
		return nil
	}
	lines := [][]string{{"instance", "encoding", "amo", "cardinality", "arithmetic", "solver", "variables", "clauses", "result", "milliseconds"}}
	for _, t := range trials {
		lines = append(lines, []string{
			t.Instance, string(t.Encoding), string(t.AtMostOne), string(t.Cardinality), string(t.Arithmetic), t.Solver,
			fmt.Sprint(t.Variables), fmt.Sprint(t.Clauses), t.Result, fmt.Sprintf("%.2f", t.Milliseconds),
		})
	}
	return writeTable(w, format, lines)
}

// writeTable leaves out each column that has nothing below its heading.
func writeTable(w io.Writer, format string, lines [][]string) error {
	for column := len(lines[0]) - 1; column >= 0; column-- {
		isUsed := slices.ContainsFunc(lines[1:], func(line []string) bool { return line[column] != "" })
		for i, line := range lines {
			if line[column] = source.OneLine(line[column]); !isUsed {
				lines[i] = slices.Delete(line, column, column+1)
			} else if format == "csv" && strings.IndexAny(line[column], "=+-@") == 0 {
				line[column] = "'" + line[column] // a spreadsheet would run the name as a formula
			}
		}
	}
	if format == "csv" {
		return csv.NewWriter(w).WriteAll(lines)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, line := range lines {
		fmt.Fprintln(table, strings.Join(line, "\t")+"\t")
	}
	return table.Flush()
}

func cells(rows []Row) [][]string {
	lines := [][]string{{"encoding", "amo", "cardinality", "arithmetic", "solver", "variables", "clauses", "propagated_percent", "milliseconds", "timeouts"}}
	for _, r := range rows {
		lines = append(lines, []string{
			string(r.Encoding), string(r.AtMostOne), string(r.Cardinality), string(r.Arithmetic), r.Solver,
			fmt.Sprintf("%.0f", r.Variables), fmt.Sprintf("%.0f", r.Clauses), fmt.Sprintf("%.0f", r.Propagated),
			fmt.Sprintf("%.2f", r.Milliseconds), fmt.Sprint(r.Timeouts),
		})
	}
	return lines
}
