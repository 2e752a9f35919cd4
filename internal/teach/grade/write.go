package grade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// String returns the report as a student reads it.
func (r Report) String() string {
	lines := []string{source.OneLine(r.File) + ": " + string(r.Verdict) + r.caveat}
	add := func(format string, args ...any) {
		lines = append(lines, "  "+source.OneLine(fmt.Sprintf(format, args...)))
	}
	if r.Sweep != "" {
		add("with: %s", r.Sweep)
	}
	for _, warning := range r.Notes[:r.warnings] {
		add("WARNING: %s", warning)
	}
	if r.Error != "" {
		for line := range strings.Lines(r.Error) {
			lines = append(lines, "  "+line[:len(line)-len(strings.TrimLeft(line, " "))]+source.OneLine(line))
		}
	} else if r.Numbering != "" {
		add("numbering: %s", r.Numbering)
	}
	if r.Givens == 1 {
		add("givens: 1 unit clause is a puzzle's given")
	} else if r.Givens > 1 {
		add("givens: %d unit clauses are a puzzle's givens", r.Givens)
	}
	if r.Extra > 0 {
		add("extra variables: %d", r.Extra)
	}
	if r.Rules != nil || r.ConditionsMet != nil {
		add("clauses: %d", r.Clauses)
	}
	for _, rule := range r.Rules {
		add("%s: %s", rule.status(), rule.Rule)
	}
	for _, c := range r.counterexamples() {
		add("%s", c.Reason())
		for _, line := range c.picture() {
			lines = append(lines, "    "+line)
		}
	}
	for _, note := range r.Notes[r.warnings:] {
		add("note: %s", note)
	}
	return strings.Join(lines, "\n")
}

func (r Report) counterexamples() []*Counterexample {
	return slices.DeleteFunc([]*Counterexample{r.Counterexample, r.Second}, func(c *Counterexample) bool { return c == nil })
}

// Reason says in a sentence what the counterexample shows.
func (c *Counterexample) Reason() string {
	switch {
	case c.Shows == TooWeak && c.Rule == "":
		return "too weak: it allows this, which breaks the rules"
	case c.Shows == TooWeak:
		return fmt.Sprintf("too weak: it allows this, which breaks the rule %q", c.Rule)
	case len(c.Lines) == 0:
		return "too strong: it forbids this, which is valid"
	case len(c.Lines) > 1:
		return fmt.Sprintf("too strong: lines %s together forbid this, which is valid", strings.Trim(fmt.Sprint(c.Lines), "[]"))
	case c.Meaning == "":
		return fmt.Sprintf("too strong: %s forbids this, which is valid", c.guiltyLine())
	default:
		return fmt.Sprintf("too strong: %s says %q and so forbids this, which is valid", c.guiltyLine(), c.Meaning)
	}
}

func (c *Counterexample) guiltyLine() string {
	if (theory.Line{Number: c.Line, Text: c.Clause}).IsUnnamedRule() {
		return c.Clause
	}
	return fmt.Sprintf("line %d, %q,", c.Line, c.Clause)
}

// picture draws the board with the cells concerned in brackets, or else lists the
// true atoms.
func (c *Counterexample) picture() []string {
	if c.Grid == nil && len(c.True) == 0 {
		return []string{"every atom is false"}
	}
	if c.Grid == nil {
		return []string{"true: " + strings.Join(c.True, " ")}
	}
	width := 0
	for _, cell := range slices.Concat(c.Grid...) {
		width = max(width, len(c.cellText(cell)))
	}
	lines := make([]string, len(c.Grid))
	for r, row := range c.Grid {
		for column, cell := range row {
			format := " %*s "
			if slices.Contains(c.Cells, [2]int{r + 1, column + 1}) {
				format = "[%*s]"
			}
			lines[r] += fmt.Sprintf(format, width, c.cellText(cell))
		}
		lines[r] = strings.TrimRight(lines[r], " ")
	}
	return lines
}

func (c *Counterexample) cellText(cell any) string {
	switch {
	case c.piece != "" && cell == 1:
		return c.piece
	case cell == 0:
		return "."
	default:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(cell), "[]"), " ", "/")
	}
}

// Columns names the fields of Row. Those about rules and conditions come only on request.
func Columns(marking bool) []string {
	columns := []string{"file", "verdict", "numbering", "header", "givens", "extra_variables", "reason", "counterexample", "notes"}
	if marking {
		columns = append(columns, "clauses", "conditions_met", "rules_implied", "rules_not_implied")
	}
	return append(columns, "score", "max_score")
}

// Row returns the report as one row of a spreadsheet.
func (r Report) Row(marking bool) []string {
	var reasons, settings []string
	if r.Error != "" {
		reasons = append(reasons, r.Error)
	}
	for _, c := range r.counterexamples() {
		reasons, settings = append(reasons, c.Reason()), append(settings, strings.Join(c.True, " "))
	}
	row := []string{
		r.File, string(r.Verdict), r.Numbering, r.Header, strconv.Itoa(r.Givens), strconv.Itoa(r.Extra),
		strings.Join(reasons, "; "), strings.Join(settings, "; "), strings.Join(r.Notes, "; "),
	}
	if marking {
		row = append(row, r.marks()...)
	}
	return append(lists.Map(row, source.OneLine), strconv.FormatFloat(r.Score, 'f', -1, 64), strconv.FormatFloat(r.MaxScore, 'f', -1, 64))
}

func (r Report) marks() []string {
	met, byStatus := "", map[string][]string{}
	if r.ConditionsMet != nil {
		met = strconv.FormatBool(*r.ConditionsMet)
	}
	for _, rule := range r.Rules {
		byStatus[rule.status()] = append(byStatus[rule.status()], rule.Rule)
	}
	return []string{strconv.Itoa(r.Clauses), met, strings.Join(byStatus[implied], "; "), strings.Join(byStatus[notImplied], "; ")}
}
