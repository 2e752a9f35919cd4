package cnf

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/dimacs"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A File is a DIMACS file as it was read.
type File struct {
	Name     string
	Formula  *Formula
	Comments []Comment
	// Shown has the variables of the "c p show" and "c ind" lines, in rising order:
	// models that agree on them count as one. It is nil if there is no such line.
	Shown []Var
	// Lines has the line on which each clause starts.
	Lines []int32
	// HasHeader says that there is a "p cnf" line. It is right unless there are Warnings.
	HasHeader bool
	// Warnings are faults of the header. The formula is what minisat would read.
	Warnings []error
	// Incomplete, if not nil, says why the end of the file may be missing. A model of
	// what is left need not be one of the whole.
	Incomplete error
	// Weighted, if not nil, points at the first weight of a literal. Formula has no
	// weights, so its number of models is not the count that the file asks for.
	Weighted error
}

// ReadDIMACS reads a formula as files really have it: clauses may span lines or
// share them, and SATLIB's trailer, a "%" and a 0, ends the file. A wrong or missing
// header is a warning. Below a header the last clause needs its 0, since a file that is
// cut there would say something else. Relatives of the format, such as WCNF, are
// refused. The name is for messages.
func ReadDIMACS(name string, r io.Reader) (*File, error) {
	d := dimacsReader{lines: dimacs.NewLines(name, r), file: File{Name: name, Formula: new(Formula)}}
	for line, ok := d.lines.Next(); ok; line, ok = d.lines.Next() {
		if err := d.line(line); err != nil {
			return nil, d.nameFormat(line, err)
		}
	}
	if err := d.lines.Err(); err != nil {
		return nil, err
	}
	if err := d.finish(); err != nil {
		return nil, err
	}
	return &d.file, nil
}

// verdictLine matches the first line of a solver's answer.
var verdictLine = source.Pattern(`^(s\s+)?(SAT|UNSAT|INDET|UNKNOWN)`)

// nameFormat improves the error about a line that is known as another format's.
func (d *dimacsReader) nameFormat(line []byte, err error) error {
	if verdictLine().Match(line) {
		return d.lines.ErrorAt(line, "expected a formula, but this is a solver's answer")
	}
	if cause := dialect.OfDIMACS(string(line)); cause != "" {
		return d.lines.ErrorAt(line, cause)
	}
	return err
}

type dimacsReader struct {
	lines *dimacs.Lines
	file  File
	open  int // literals of the clause that has not met its 0 yet
	// lastLine is the line of the last literal.
	lastLine int

	headerAt                      source.Position
	declaredVars, declaredClauses int

	// afterPercent says that only comments have come since a "%" on its own.
	afterPercent bool
	// trailerZero is the line of a 0 after such a "%", or 0.
	trailerZero int

	highestShown   Var
	highestShownAt source.Position
}

// cachetWeight matches a weight outside a comment, as in "w 3 0.25".
var cachetWeight = source.Pattern(`^w\s+-?\d+\s+[-\d.]`)

func (d *dimacsReader) line(line []byte) error {
	switch first := line[0]; {
	case first == '%':
		d.afterPercent = d.afterPercent || len(line) == 1
		return nil
	case dimacs.IsComment(line):
		return d.comment(line)
	case first == 'p' || first == 'P':
		return d.header(line)
	case first == 'w' && cachetWeight().Match(line):
		d.weight()
		return nil
	case d.trailerZero > 0:
		return d.lines.ErrorAt(line, fmt.Sprintf(`the "%%" and the 0 on line %d end the file, but more follows; remove those two lines, or the rest`, d.trailerZero))
	case d.afterPercent && len(line) == 1 && first == '0':
		d.trailerZero = d.lines.At.Line
		return nil
	}
	d.afterPercent = false
	return d.clauses(line)
}

func (d *dimacsReader) comment(line []byte) error {
	if len(d.file.Comments) == dimacs.MaxComments {
		return d.lines.At.Errorf("the file has more than %d comments", dimacs.MaxComments)
	}
	if err := roomForOneMore(d.file.Comments, 64); err != nil {
		return err
	}
	before := d.file.Formula.NumClauses()
	if before == 0 && !d.file.HasHeader {
		before = Preamble
	}
	d.file.Comments = append(d.file.Comments, Comment{before, d.lines.Comment(), d.lines.At.Line})
	if line[0] == '#' {
		return nil
	}
	return d.directive(bytes.TrimSpace(line[1:]))
}

func (d *dimacsReader) header(line []byte) error {
	at := d.lines.At
	at.Column = 1
	if d.file.HasHeader {
		return at.Errorf("a second header; the first is on line %d", d.headerAt.Line)
	}
	words := strings.Fields(strings.ToLower(string(line)))
	if len(words) < 2 || words[0] != "p" || words[1] != "cnf" {
		return at.Errorf(`expected "p cnf VARIABLES CLAUSES", found %.40q`, line)
	}
	d.headerAt, d.file.HasHeader = at, true
	words = append(words, "", "")
	vars, varsErr := strconv.ParseUint(words[2], 10, 64)
	clauses, clausesErr := strconv.ParseUint(words[3], 10, 31)
	if vars > dimacs.MaxVars {
		return at.Errorf("%.20s variables are beyond the limit of %d", words[2], dimacs.MaxVars)
	}
	if varsErr != nil || clausesErr != nil || len(words) > 6 {
		d.warn(at, `the header should be "p cnf VARIABLES CLAUSES", with two counts`)
	}
	d.declaredVars, d.declaredClauses = int(vars), int(clauses)
	return nil
}

func (d *dimacsReader) clauses(line []byte) error {
	f := d.file.Formula
	d.lastLine = d.lines.At.Line
	for lit, err := range dimacs.Literals[Lit](d.lines, line, unicode.IsSpace) {
		if err == nil && (len(f.lits) == cap(f.lits) || len(f.ends) == cap(f.ends)) {
			err = cmp.Or(roomForOneMore(f.lits, 4), roomForOneMore(f.ends, 8))
		}
		if err != nil {
			return err
		}
		if d.open == 0 {
			d.file.Lines = append(d.file.Lines, int32(d.lines.At.Line))
		}
		if len(f.lits)+len(d.file.Lines) > dimacs.MaxLiterals {
			return d.lines.At.Errorf("the formula has more than %d literals", dimacs.MaxLiterals)
		}
		if lit == 0 {
			d.endClause()
		} else {
			f.lits, f.vars = append(f.lits, lit), max(f.vars, lit.Var())
			d.open++
		}
	}
	return nil
}

// roomForOneMore refuses to let a full slice grow beyond the memory that there is.
func roomForOneMore[T any](s []T, bytesEach int) error {
	if len(s) < cap(s) {
		return nil
	}
	return limit.Reserve(context.Background(), len(s)*5/4, bytesEach)
}

// A header is believed once 1/trustAfter of its clauses have been read. Room for
// the rest is then made at once: growing step by step would leave copies behind
// that take several times the formula's memory.
const trustAfter = 16

func (d *dimacsReader) endClause() {
	f := d.file.Formula
	f.ends, d.open = append(f.ends, int32(len(f.lits))), 0
	if rest := d.declaredClauses - len(f.ends); len(f.ends) == d.declaredClauses/trustAfter && trustAfter*(len(f.lits)+len(f.ends)) < dimacs.MaxLiterals &&
		limit.Reserve(context.Background(), trustAfter*len(f.lits)+2*rest, 4) == nil {
		f.lits = slices.Grow(f.lits, trustAfter*len(f.lits))
		f.ends, d.file.Lines = slices.Grow(f.ends, rest), slices.Grow(d.file.Lines, rest)
	}
}

func (d *dimacsReader) finish() error {
	f, at := d.file.Formula, d.lines.At
	if d.open > 0 {
		at.Line, at.Column = int(d.file.Lines[len(d.file.Lines)-1]), 1
		switch {
		case at.Line < d.lastLine:
			return at.Errorf("the clause that starts here runs to the end of the file: each clause must end in 0")
		case d.file.HasHeader:
			return at.Errorf("the last clause does not end in 0, so the file may be cut short")
		}
		d.endClause()
		if d.warn(at, "the last clause does not end in 0"); f.NumClauses() > 1 {
			d.file.Incomplete = at.Errorf("the last clause does not end in 0, so the file may be cut short")
		}
	}
	if f.NumClauses() < d.declaredClauses {
		d.file.Incomplete = d.headerAt.Errorf("the header says %d clauses, but the file has only %d, so it may be cut short", d.declaredClauses, f.NumClauses())
	}
	switch {
	case !d.file.HasHeader:
		at.Line, at.Column = 1, 1
		d.warn(at, `the header "p cnf %d %d" is missing`, f.NumVars(), f.NumClauses())
	case len(d.file.Warnings) == 0 && (f.NumVars() > d.declaredVars || f.NumClauses() != d.declaredClauses):
		d.warn(d.headerAt, "the header says %d variables and %d clauses, but the file has %d and %d",
			d.declaredVars, d.declaredClauses, max(d.declaredVars, f.NumVars()), f.NumClauses())
	}
	f.vars = max(f.vars, Var(d.declaredVars))
	return d.finishShown()
}

func (d *dimacsReader) warn(at source.Position, format string, args ...any) {
	d.file.Warnings = append(d.file.Warnings, at.Errorf(format, args...))
}
