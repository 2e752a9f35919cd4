package examples

import (
	"encoding/csv"
	"io/fs"
	"strconv"
	"strings"
)

// A File is one of an example's, as it is written to a folder.
type File struct{ Name, Text string }

// Files returns the model and its tables. Unlike Text, this model leaves its data to --data.
func (e Example) Files() (all []File) {
	tables, _ := fs.Glob(files, e.Name+"/*.csv") // the pattern is sound
	for _, name := range append([]string{e.Name + extension}, tables...) {
		text, _ := files.ReadFile(name) // it is in the program
		all = append(all, File{strings.TrimPrefix(name, e.Name+"/"), string(text)})
	}
	return all
}

// withTables writes an example's tables into its text, at the line that declares them.
func withTables(name, text string) string {
	var whole strings.Builder
	for line := range strings.Lines(text) {
		params, isParam := strings.CutPrefix(strings.TrimSpace(line), "param ")
		if !isParam || strings.Contains(params, "=") {
			whole.WriteString(line)
			continue
		}
		for param := range strings.SplitSeq(params, ", ") {
			table, _ := files.ReadFile(name + "/" + param + ".csv") // a test loads each example
			whole.WriteString("param " + param + " = " + writtenOut(string(table)) + "\n")
		}
	}
	return whole.String()
}

func writtenOut(table string) string {
	rows, _ := csv.NewReader(strings.NewReader(table)).ReadAll() // a test loads each example
	text := "table {\n"
	for _, row := range rows {
		for i, cell := range row {
			if _, err := strconv.Atoi(cell); err != nil {
				row[i] = strconv.Quote(cell)
			}
		}
		text += "  [" + strings.Join(row, ", ") + "],\n"
	}
	return text + "}"
}
