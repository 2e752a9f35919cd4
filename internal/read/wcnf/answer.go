package wcnf

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/text/dimacs"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// An Answer is what a solver says about a File.
type Answer struct {
	cnf.Answer
	// Optimal is the solver's claim that no assignment costs less.
	Optimal bool
}

// ReadAnswer reads the "o", "s" and "v" lines of a MaxSAT solver. The values are literals, or
// a 0 or a 1 for each variable. Of several models, with an "o" line between them, the last
// counts. For a File with no Soft, it reads the answer of a SAT solver.
func (f *File) ReadAnswer(name string, r io.Reader) (Answer, error) {
	if f.Soft == nil {
		answer, err := cnf.ReadAnswer(name, r, f.Formula.NumVars())
		return Answer{Answer: answer}, err
	}
	a := answerReader{lines: dimacs.NewLines(name, r)}
	for line, ok := a.lines.Next(); ok; line, ok = a.lines.Next() {
		if err := a.line(line); err != nil {
			return Answer{}, err
		}
	}
	switch {
	case a.lines.Err() != nil:
		return Answer{}, a.lines.Err()
	case a.status == "UNSATISFIABLE" && a.valuesAt.Line > 0:
		return Answer{}, a.valuesAt.Errorf("the answer says UNSATISFIABLE, yet has values")
	case a.status == "UNSATISFIABLE":
		return Answer{Answer: cnf.Answer{Verdict: cnf.Unsatisfiable}}, nil
	case a.status == "UNKNOWN" && a.valuesAt.Line == 0:
		return Answer{}, nil
	case a.valuesAt.Line == 0:
		return Answer{}, a.lines.At.Errorf("the solver printed no v line, or the answer is cut short")
	}
	answer, err := a.assignment(f.Formula.NumVars())
	if err != nil {
		return Answer{}, err
	}
	if cost := f.Cost(answer.Assignment); a.costAt.Line > 0 && a.cost != cost && f.Formula.Falsified(answer.Assignment) < 0 {
		return Answer{}, a.costAt.Errorf("the answer is wrong: it claims the cost %d, but its values cost %d", a.cost, cost)
	}
	return Answer{answer, a.status == "OPTIMUM FOUND"}, nil
}

type answerReader struct {
	lines            *dimacs.Lines
	status           string
	cost             int
	values           []byte // the "v" lines of the last model, joined
	costAt, valuesAt source.Position
}

func (a *answerReader) line(line []byte) (err error) {
	switch rest := bytes.TrimSpace(line[1:]); {
	case dimacs.IsComment(line):
	case line[0] == 'v':
		if a.costAt.Line >= a.valuesAt.Line {
			a.values = a.values[:0]
		}
		a.values, a.valuesAt = append(append(a.values, ' '), rest...), a.lines.At
	case line[0] == 'o':
		if a.cost, err = strconv.Atoi(string(rest)); err != nil {
			return a.lines.ErrorAt(line, fmt.Sprintf("expected a cost after o, found %.30q", rest))
		}
		a.costAt = a.lines.At
	case line[0] == 's' && a.status != "":
		return a.lines.At.Errorf("a second verdict; give one answer at a time")
	case line[0] == 's':
		switch a.status = strings.ToUpper(string(rest)); a.status {
		case "OPTIMUM FOUND", "SATISFIABLE", "UNSATISFIABLE", "UNKNOWN":
		default:
			return a.lines.ErrorAt(line, "expected OPTIMUM FOUND, SATISFIABLE, UNSATISFIABLE or UNKNOWN after s")
		}
	default:
		return a.lines.ErrorAt(line, fmt.Sprintf("expected the o, s and v lines of a MaxSAT solver, found %.30q", line))
	}
	return nil
}

// assignment tells the two spellings apart by their digits: a list of two or more variables has a 2.
func (a *answerReader) assignment(numVars int) (cnf.Answer, error) {
	bits := bytes.Join(bytes.Fields(a.values), nil)
	if len(bytes.Trim(bits, "01")) > 0 || numVars == 1 && string(a.values) == " 1 0" {
		onItsLine := strings.Repeat("\n", a.valuesAt.Line-1) + "v" + string(a.values)
		return cnf.ReadAnswer(a.valuesAt.File, strings.NewReader(onItsLine), numVars)
	}
	if len(bits) != numVars {
		return cnf.Answer{}, a.valuesAt.Errorf("the answer has %d values, but the formula has %d variables: it is cut short, or answers another formula", len(bits), numVars)
	}
	values := make(cnf.Assignment, numVars+1)
	for i, bit := range bits {
		values[i+1] = bit == '1'
	}
	return cnf.Answer{Verdict: cnf.Satisfiable, Assignment: values}, nil
}
