package cnf

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A File is a DIMACS file as it was read.
type File struct {
	Name     string
	Formula  *Formula
	Comments []Comment
	// Lines has the line on which each clause starts.
	Lines []int32
	// Header says how the "p cnf" line compares with the clauses.
	Header Header
	// Warnings are the faults that a strict reader would refuse.
	Warnings []error
}

// A Header is a verdict on the "p cnf" line.
type Header string

// The verdicts on a header.
const (
	HeaderRight   Header = "right"
	HeaderWrong   Header = "wrong"
	HeaderMissing Header = "missing"
)

// ReadDIMACS reads a formula as files really have it: clauses may span lines
// or share them, and SATLIB's "%" line ends the file. A wrong or missing header
// and a last clause without its 0 are warnings. The name is for messages.
func ReadDIMACS(name string, r io.Reader) (*File, error) {
	d := dimacsReader{lines: newLineReader(name, r), file: File{Name: name, Formula: new(Formula), Header: HeaderMissing}}
	for {
		line, ok := d.lines.next()
		if !ok || line[0] == '%' {
			break
		}
		var err error
		switch line[0] {
		case 'c', 'C', '#':
			d.comment(line)
		case 'p', 'P':
			err = d.header(line)
		default:
			if err = d.clauses(line); err != nil && verdictLine().Match(line) {
				err = d.lines.errorAt(line, "expected a formula, but this is a solver's answer")
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if err := d.lines.err(); err != nil {
		return nil, err
	}
	d.finish()
	return &d.file, nil
}

// verdictLine matches the first line of a solver's answer.
var verdictLine = source.Pattern(`^(s\s+)?(SAT|UNSAT|INDET|UNKNOWN)`)

type dimacsReader struct {
	lines *lineReader
	file  File
	open  Clause // the clause that has not met its 0 yet

	headerAt                      source.Position
	declaredVars, declaredClauses int
}

func (d *dimacsReader) comment(line []byte) {
	before := d.file.Formula.NumClauses()
	if before == 0 && d.file.Header == HeaderMissing {
		before = Preamble
	}
	d.file.Comments = append(d.file.Comments, Comment{before, string(bytes.TrimSpace(line[1:])), d.lines.at.Line})
}

func (d *dimacsReader) header(line []byte) error {
	at := d.lines.at
	at.Column = 1
	if d.file.Header != HeaderMissing {
		return at.Errorf("a second header; the first is on line %d", d.headerAt.Line)
	}
	words := strings.Fields(strings.ToLower(string(line)))
	if len(words) < 2 || words[0] != "p" || words[1] != "cnf" {
		return at.Errorf(`expected "p cnf VARIABLES CLAUSES", found %.40q`, line)
	}
	d.headerAt, d.file.Header = at, HeaderRight
	words = append(words, "", "")
	vars, varsErr := strconv.ParseUint(words[2], 10, 31)
	clauses, clausesErr := strconv.ParseUint(words[3], 10, 31)
	if varsErr != nil || clausesErr != nil || len(words) > 6 {
		d.wrongHeader(`the header should be "p cnf VARIABLES CLAUSES", with two counts`)
		return nil //nolint:nilerr // it is a warning
	}
	if vars > maxVars {
		return at.Errorf("%d variables are beyond the limit of %d", vars, maxVars)
	}
	d.declaredVars, d.declaredClauses = int(vars), int(clauses)
	return nil
}

func (d *dimacsReader) clauses(line []byte) error {
	for lit, err := range d.lines.literals(line, unicode.IsSpace) {
		if err != nil {
			return err
		}
		if len(d.open) == 0 {
			d.file.Lines = append(d.file.Lines, int32(d.lines.at.Line))
		}
		if len(d.file.Formula.lits)+len(d.open)+len(d.file.Lines) > maxLiterals {
			return d.lines.at.Errorf("the formula has more than %d literals", maxLiterals)
		}
		if lit == 0 {
			d.file.Formula.Add(d.open...)
			d.open = d.open[:0]
		} else {
			d.open = append(d.open, lit)
		}
	}
	return nil
}

func (d *dimacsReader) finish() {
	f, at := d.file.Formula, d.lines.at
	if len(d.open) > 0 {
		f.Add(d.open...)
		at.Line, at.Column = int(d.file.Lines[len(d.file.Lines)-1]), 1
		d.file.Warnings = append(d.file.Warnings, at.Errorf("the last clause does not end in 0"))
	}
	switch {
	case d.file.Header == HeaderMissing:
		at.Line, at.Column = 1, 1
		d.file.Warnings = append(d.file.Warnings, at.Errorf(`the header "p cnf %d %d" is missing`, f.NumVars(), f.NumClauses()))
	case d.file.Header == HeaderRight && (f.NumVars() > d.declaredVars || f.NumClauses() != d.declaredClauses):
		d.wrongHeader("the header says %d variables and %d clauses, but the file has %d and %d",
			d.declaredVars, d.declaredClauses, max(d.declaredVars, f.NumVars()), f.NumClauses())
	}
	f.vars = max(f.vars, Var(d.declaredVars))
}

func (d *dimacsReader) wrongHeader(format string, args ...any) {
	d.file.Header = HeaderWrong
	d.file.Warnings = append(d.file.Warnings, d.headerAt.Errorf(format, args...))
}
