package builtin

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/write"
)

// Spell implements write.Speller.
func (p stated) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	s, solved := r.Solution.(*ground.Solution)
	switch solved = solved && r.Status == write.Solved; {
	case solved && format == write.JSON:
		return appendModelJSON(out, s)
	case solved && format == write.Line:
		return append(out, s.Line()...), nil
	case solved && format == write.Grid:
		text, err := s.Text()
		return append(out, text...), refusalFor(err)
	case solved && format == write.CSV && s.Shows():
		tables, err := s.Tables()
		return sheet.AppendCSV(out, tables), refusalFor(err)
	case solved && format == write.CSV:
		out = append(out, "name,value"...)
		for name, value := range s.Values() { // a name starts with a letter
			out = sheet.AppendField(fmt.Appendf(out, "\n\"%s\",", strings.ReplaceAll(name, `"`, `""`)), value)
		}
		return out, nil
	case r.Status == write.Unsolved && (format == write.Grid || format == write.File):
		if first, _, _ := strings.Cut(strings.TrimSpace(p.HeaderText()), "\n"); !language.IsModelMark(first) {
			out = fmt.Appendln(out, language.ModelMark, language.ModelVersion)
		}
	}
	return write.Plain(out, format, r)
}

func appendModelJSON(out []byte, s *ground.Solution) ([]byte, error) {
	out = append(out, `,"values":{`...)
	for name, value := range s.Values() {
		out = append(write.AppendValue(append(write.AppendValue(out, name), ':'), value), ',')
	}
	out = append(bytes.TrimSuffix(out, []byte(",")), '}')
	if s.Shows() {
		tables, err := s.Tables()
		if err != nil {
			return nil, refusalFor(err)
		}
		out = write.AppendField(out, "tables", tables)
	}
	if broken := s.Broken(); broken != nil {
		out = write.AppendField(out, "broken", broken)
	}
	return out, nil
}

// Sheets implements write.Tabular.
func (stated) Sheets(r write.Result) ([]sheet.Table, error) {
	s := r.Solution.(*ground.Solution)
	tables, err := s.Tables()
	if err != nil {
		return nil, refusalFor(err)
	}
	if broken := s.Broken(); broken != nil {
		tables = append(tables, ground.BrokenTable(broken))
	}
	return tables, nil
}

// refusalFor makes a fault in a show statement the error of that one result.
func refusalFor(err error) error {
	if err == nil {
		return nil
	}
	return &write.Refusal{Reason: err.Error(), Cause: err}
}
