package theory

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/source"
)

func firstWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// IsRemark reports whether a line is plainly no statement.
func IsRemark(line string) bool {
	word, _ := firstWord(line)
	return word == "" || word[0] == '#' || word[0] == '%' || strings.HasPrefix(word, "//") || IsHeader(line)
}

// IsHeader reports whether a line starts as the header of DIMACS CNF does.
func IsHeader(line string) bool {
	word, rest := firstWord(line)
	word2, _ := firstWord(rest)
	return strings.EqualFold(word, "p") && strings.EqualFold(word2, "cnf")
}

// A text is a file over named atoms.
type text struct {
	name string
	// lines are as a person sees them, and empty for a remark. The first has the index 0.
	lines []string
	// filled is how many of them are not empty.
	filled int
	// declared is the number of clauses in a header, which courses put above these too.
	declared int
}

func readText(name string, r io.Reader) (*text, error) {
	t, lines := &text{name: name}, source.NewLines(name, r)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		visible := strings.TrimRightFunc(norm.NFC.String(source.Visible(line.Text)), unicode.IsSpace)
		if IsRemark(visible) {
			if words := strings.Fields(visible); IsHeader(visible) && len(words) == 4 {
				t.declared, _ = strconv.Atoi(words[3]) // what is no number declares nothing
			}
			visible = ""
		} else {
			t.filled++
		}
		t.lines = append(t.lines, visible)
	}
	return t, lines.Err()
}

func (t *text) at(line int) source.Position { return source.Position{File: t.name, Line: line + 1} }

// formulas first takes every line that may be a comment of DIMACS for one. If the atoms of
// the other lines show that they are clauses, it reads the text again.
func (t *text) formulas(ctx context.Context) (*Formulas, error) {
	f, err := t.parse(ctx, mayBeComment)
	if err != nil {
		return nil, err
	}
	if areClauses, err := t.decideCLines(f); !areClauses {
		return &f.Formulas, err
	}
	f, err = t.parse(ctx, func(string) bool { return false })
	return &f.Formulas, err
}

// parsed are the formulas of a text, with what it takes to judge their atoms.
type parsed struct {
	Formulas
	// firstLine is by atom, counted from 0.
	firstLine []int
	// orV is a clause in which v was read as "or", if there is one.
	orV source.Position
	// comments are the lines that were taken for such, counted from 0.
	comments []int
}

// signBytes is about the memory that a sign or a space takes, with the atom after it, while
// its formula is parsed.
const signBytes = 320

func countSigns(text string) (signs int) {
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			signs++
		}
	}
	return signs
}

func (t *text) parse(ctx context.Context, isComment func(string) bool) (*parsed, error) {
	f := new(parsed)
	if err := limit.Reserve(ctx, t.filled, statementBytes); err != nil {
		return f, err
	}
	f.Statements = make([]Statement, 0, t.filled)
	for first, end := 0, 0; first < len(t.lines); first = end {
		if end = first + 1; t.lines[first] == "" {
			continue
		} else if isComment(t.lines[first]) {
			f.comments = append(f.comments, first)
			continue
		}
		end = t.endOf(first)
		written := strings.Join(t.lines[first:end], "\n")
		if err := cmp.Or(limit.Step(ctx, len(f.Statements)), limit.Reserve(ctx, countSigns(written), signBytes)); err != nil {
			return f, err
		}
		s, line, err := parseStatement(written, t.at(first))
		if err != nil {
			return f, err
		}
		if line.OrV {
			f.orV = s.At
		}
		s.Formula = f.constraint(line.Formula)
		for f.Statements = append(f.Statements, s); len(f.firstLine) < len(f.Atoms); {
			f.firstLine = append(f.firstLine, first)
		}
	}
	return f, t.refuseAmbiguousAtoms(f)
}

// endOf returns the line after the statement that starts at first. That goes on while a
// bracket is open. If the bracket is never closed, the fault is in the first line.
func (t *text) endOf(first int) int {
	open := 0
	for i := first; i < len(t.lines); i++ {
		line, _, _ := strings.Cut(t.lines[i], "#")
		if open += strings.Count(line, "(") + strings.Count(line, "[") - strings.Count(line, ")") - strings.Count(line, "]"); open <= 0 {
			return i + 1
		}
	}
	return first + 1
}

var comments = source.Pattern(`#.*`)

// parseStatement refuses by name what belongs to another format.
func parseStatement(written string, at source.Position) (s Statement, line language.Line, err error) {
	s = Statement{At: at, Text: strings.TrimSpace(written)}
	if strings.Contains(written, "\n") {
		s.Text = strings.Join(strings.Fields(comments().ReplaceAllString(written, "")), " ")
	}
	bare, _, _ := strings.Cut(s.Text, "#")
	cause := dialect.OfModel(strings.TrimSpace(bare))
	if line, err = language.ParseLine(written, at); err != nil {
		cause = cmp.Or(cause, dialect.OfDIMACS(s.Text), dialect.OfMiniZinc(bare))
	}
	if cause != "" {
		at.Column = 1 + utf8.RuneCountInString(written) - utf8.RuneCountInString(strings.TrimSpace(written))
		err = at.Errorf("%s", cause)
	}
	return s, line, err
}
