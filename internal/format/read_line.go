package format

import (
	"strings"

	"github.com/clausal-sat/clausal/internal/fpuzzles"
	"github.com/clausal-sat/clausal/internal/gridtext"
	"github.com/clausal-sat/clausal/internal/killertext"
	"github.com/clausal-sat/clausal/internal/source"
)

// placeholder reads the line that stands in our own output for a puzzle with no answer.
func (r *reader) placeholder(row gridtext.Row) bool {
	word := Status(row.Content())
	if word != Failed && word != Unknown {
		return false
	}
	r.rows.Skip(1)
	r.emit(oneLine, row.Start(), nil, row.Start().Errorf("there is no puzzle here, only the word %q", word))
	return true
}

func (r *reader) link(row gridtext.Row) bool {
	text := strings.Trim(row.Text, " \t\"")
	if strings.HasPrefix(text, "{") {
		return r.From != "" && r.literal(row)
	}
	if r.From == "" && !fpuzzles.Detect(text) {
		return false
	}
	p, warnings, err := fpuzzles.Parse(text)
	if next := r.ahead(1); err != nil && len(text) < 100 && !strings.Contains(text, "N4I") && r.From == "" &&
		(next.Kind == gridtext.Cells || next.Kind == gridtext.Whole && !fpuzzles.Detect(next.Text)) {
		return false // an address that credits the grid below
	}
	r.rows.Skip(1)
	r.emit(oneLine, row.Start(), p, shift(err, row.Line), warnings...)
	return true
}

func (r *reader) killer(row gridtext.Row) bool {
	if r.From == "" && !killertext.Detect(row.Text) {
		return false
	}
	r.rows.Skip(1)
	p, err := killertext.Parse(row.Text)
	r.emit(oneLine, row.Start(), p, shift(err, row.Line))
	return true
}

var queensPattern = source.Pattern(`(?i)^(queens[ :-]+\S+|\d+[ -]queens)$`)

func (r *reader) queens(row gridtext.Row) bool {
	if row.Kind != gridtext.Text || !queensPattern().MatchString(row.Content()) {
		return false
	}
	r.rows.Skip(1)
	r.text(row.Content(), row.Start())
	return true
}

var (
	dimacsPattern = source.Pattern(`^p\s+w?cnf\b|^(-?[1-9]\d*\s+)*(-[1-9]\d*|[1-9]\d\d+)\s+(-?[1-9]\d*\s+)*0$`)
	answerPattern = source.Pattern(`^(s (UN)?SATISFIABLE|(UN)?SAT)$`)
	logicPattern  = source.Pattern(`^[-¬~(]*\pL\S*( [v∨] [-¬~]?\pL\S*)+$|^[-¬~( ]*\pL.*(->|[∧∨→↔]).*\pL|^[-¬~]\pL[\w(), ]*$|^[-¬~(]*\(.*\pL ?[&|] ?[-¬~(]*\pL[^=]*$`)
)

// Headings are short and few. Looking no further keeps long texts cheap.
const (
	maxHeading  = 1000
	maxHeadings = 1000
)

// formula refuses a text that is meant for another command.
func (r *reader) formula(first gridtext.Row) bool {
	if r.items > 0 || r.From != "" || len(first.Text) > maxHeading || first.Number > maxHeadings {
		return false
	}
	row, i := first, 0
	for ok := true; ok && i < lookahead && (isDimacsComment(row) || row.Kind == gridtext.Empty); i++ {
		row, ok = r.rows.Peek(i + 1)
	}
	switch text := row.Content(); {
	case answerPattern().MatchString(text):
		return r.refuse(first.Start(), "this is a SAT solver's answer; read it with: clausal decode CNF ANSWER")
	case dimacsPattern().MatchString(text) && (text[0] == 'p' || len(strings.Fields(text)) < 4 || strings.Contains(text, "-") || !r.gridFollows(i+1)),
		i == lookahead && isDimacsComment(row), i > 0 && strings.HasPrefix(first.Text, "c clausal"):
		return r.refuse(first.Start(), "this is a DIMACS formula, not a puzzle; solve it with: clausal sat")
	case row.Kind == gridtext.Text && logicPattern().MatchString(text) && !strings.Contains(text, "=") && !r.puzzleFollows(i+1):
		return r.refuse(first.Start(), "this is a logic formula, not a puzzle; solve it with: clausal sat")
	}
	return false
}

func isDimacsComment(row gridtext.Row) bool {
	return row.Text == "c" || strings.HasPrefix(row.Text, "c ") && row.Kind != gridtext.Cells && !isEquationInC(row.Text)
}

// isEquationInC reports whether a line that starts like a comment is an equation in c.
func isEquationInC(text string) bool {
	rest := strings.TrimSpace(text[1:])
	return rest != "" && strings.ContainsAny(rest[:1], "+-*/%^=<>") && isEquation(text)
}

func (r *reader) puzzleFollows(i int) bool {
	row := r.ahead(i)
	return row.Kind == gridtext.Cells || row.Kind == gridtext.Whole
}

var fileName = source.Pattern(`^[^=<>]*[^.\d]\.[A-Za-z]\w{0,9}$|^[^=<>+]*\d\.[A-Za-z]\w{1,9}$`)

// LooksLikePuzzle reports whether an argument that names no file is more likely
// a puzzle, perhaps a malformed one, than a mistyped file name.
func LooksLikePuzzle(arg string) bool {
	row := gridtext.Split(lineOf(arg))
	switch {
	case strings.Contains(arg, "\n") || fpuzzles.Detect(arg) || killertext.Detect(arg) || isEquation(row.Text):
		return true
	case fileName().MatchString(arg) && row.Width() < 81:
		return false
	}
	return row.Kind == gridtext.Whole || row.Kind == gridtext.Cells && row.Width() >= 12 || queensPattern().MatchString(arg) ||
		strings.Contains(row.Text, "+") || strings.HasPrefix(arg, "[") || strings.HasPrefix(arg, "{")
}
