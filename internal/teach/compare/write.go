package compare

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

// Formats lists the formats of Write. The first is the default.
func Formats() []string { return []string{"table", "csv", "json", "svg"} }

// Write writes the rows in one of Formats.
func Write(w io.Writer, format string, rows []Row) error {
	if format == "svg" {
		return writeChart(w, rows)
	}
	for i := range rows {
		for _, figure := range []*float64{&rows[i].Variables, &rows[i].Clauses, &rows[i].Propagated, &rows[i].Milliseconds} {
			*figure = math.Round(*figure*1000) / 1000
		}
	}
	return writeRecords(w, format, rows, "encoding amo cardinality arithmetic solver variables clauses propagated_percent milliseconds timeouts")
}

// WriteTrials writes the trials in one of Formats. The picture is a cactus plot.
func WriteTrials(w io.Writer, format string, trials []Trial) error {
	if format == "svg" {
		return writeCactus(w, trials)
	}
	return writeRecords(w, format, trials, "instance encoding amo cardinality arithmetic solver variables clauses result milliseconds")
}

func (r Row) cells() []string {
	figures := fmt.Sprintf("%.0f %.0f %.0f %.2f %d", r.Variables, r.Clauses, r.Propagated, r.Milliseconds, r.Timeouts)
	return slices.Concat(r.names(), []string{r.Solver}, strings.Fields(figures))
}

func (t Trial) cells() []string {
	figures := fmt.Sprintf("%d %d %s %.2f", t.Variables, t.Clauses, t.Result, t.Milliseconds)
	return slices.Concat([]string{t.Instance}, t.names(), []string{t.Solver}, strings.Fields(figures))
}

func writeRecords[R interface{ cells() []string }](w io.Writer, format string, records []R, headings string) (err error) {
	if format != "json" {
		return writeTable(w, format, append([][]string{strings.Fields(headings)}, lists.Map(records, R.cells)...))
	}
	for i := 0; i < len(records) && err == nil; i++ {
		err = jsonl.Write(w, records[i])
	}
	return err
}

// writeTable leaves out each column that has nothing below its heading.
func writeTable(w io.Writer, format string, lines [][]string) error {
	for column := len(lines[0]) - 1; column >= 0; column-- {
		isUsed := slices.ContainsFunc(lines[1:], func(line []string) bool { return line[column] != "" })
		for i, line := range lines {
			if line[column] = source.OneLine(line[column]); !isUsed {
				lines[i] = slices.Delete(line, column, column+1)
			}
		}
	}
	if format == "csv" {
		var out []byte
		for _, line := range lines {
			out = sheet.AppendRow(out, line)
		}
		_, err := w.Write(out)
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, line := range lines {
		fmt.Fprintln(table, strings.Join(line, "\t")+"\t")
	}
	return table.Flush()
}
