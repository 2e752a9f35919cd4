package theory

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// Limits on a file, after gzip. Named atoms take about 100 bytes of memory for
// each byte of text, and DIMACS about 10.
const (
	maxFile      = 128 << 20
	maxNamedFile = 8 << 20
)

// Read reads DIMACS, or a clause or formula on each line; the content tells
// which. Either may be gzipped. Formulas become CNF by the given method.
func Read(name string, r io.Reader, method Method) (*Theory, error) {
	text, err := readText(name, r)
	if err != nil {
		return nil, err
	}
	if isDIMACS(text) {
		file, err := cnf.ReadDIMACS(name, strings.NewReader(text))
		if err != nil {
			return nil, err
		}
		return FromDIMACS(file)
	}
	if len(text) > maxNamedFile {
		return nil, source.Position{File: name}.Errorf("a file over named atoms may have %d MB; write it as DIMACS", maxNamedFile>>20)
	}
	statements, warnings, err := parseLines(name, norm.NFC.String(text))
	if err != nil {
		return nil, err
	}
	t, err := Compile(statements, method)
	if err == nil {
		t.Warnings = warnings
	}
	return t, err
}

func readText(name string, r io.Reader) (string, error) {
	at := source.Position{File: name}
	r, err := source.Decompress(r)
	if err != nil {
		return "", at.Errorf("cannot read: %v", err)
	}
	var text strings.Builder
	lines := source.NewLines(name, r)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if text.Len()+len(line.Text) > maxFile {
			return "", at.Errorf("the file is longer than the limit of %d MB", maxFile>>20)
		}
		text.WriteString(source.Fold(line.Text))
		text.WriteByte('\n')
	}
	if err := lines.Err(); err != nil {
		if _, ok := errors.AsType[*source.Error](err); !ok {
			return "", at.Errorf("cannot read: %v", err)
		}
		return "", err
	}
	return text.String(), nil
}

func firstWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// IsRemark reports whether a line is plainly no statement.
func IsRemark(line string) bool {
	word, rest := firstWord(line)
	return word == "" || word[0] == '#' || word[0] == '%' || strings.HasPrefix(word, "//") ||
		strings.EqualFold(word, "p") && strings.HasPrefix(strings.ToLower(rest), "cnf")
}

// isDIMACS goes by the first line that could be a clause.
func isDIMACS(text string) bool {
	hasHeader := false
	for line := range strings.Lines(text) {
		word, _ := firstWord(line)
		switch {
		case IsRemark(line):
			hasHeader = hasHeader || strings.EqualFold(word, "p")
		case language.IsNumber(strings.TrimLeft(word, "+-")) && word != "-":
			return hasHeader || !strings.ContainsAny(line, "&|>∧∨→↔v")
		case word[0] != 'c' && word[0] != 'C': // DIMACS needs no space after the c
			return false
		}
	}
	return hasHeader
}

// parseLines returns the statements of a file over named atoms.
func parseLines(name, text string) (statements []Statement, warnings []error, err error) {
	var startWithC []Statement
	var orV source.Position
	at := source.Position{File: name}
	for line := range strings.Lines(text) {
		at.Line++
		if IsRemark(line) {
			continue
		}
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		parsed, err := language.ParseLine(line, at)
		statement := Statement{At: at, Text: strings.TrimSpace(line), Formula: parsed.Formula}
		if word, _ := firstWord(line); word == "c" && !parsed.JoinsFirst {
			startWithC = append(startWithC, statement)
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		if parsed.OrV {
			orV = at
		}
		statements = append(statements, statement)
	}
	atoms := atomsOf(statements)
	clauses, warnings := settleC(startWithC, atoms)
	statements = append(statements, clauses...)
	slices.SortFunc(statements, func(a, b Statement) int { return a.At.Line - b.At.Line })
	if len(statements) == 0 {
		return nil, nil, source.Position{File: name}.Errorf("there is no clause or formula")
	}
	return statements, append(warnings, doubts(atoms, orV)...), nil
}
