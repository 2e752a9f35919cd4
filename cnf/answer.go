package cnf

import (
	"bytes"
	"io"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/dimacs"
)

// A Verdict says whether a formula can be satisfied.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Satisfiable
	Unsatisfiable
)

// String returns the verdict as a solver's "s" line spells it.
func (v Verdict) String() string {
	return [...]string{"UNKNOWN", "SATISFIABLE", "UNSATISFIABLE"}[v]
}

// An Answer is what a solver says about a formula.
type Answer struct {
	Verdict Verdict
	// Assignment is set when the verdict is Satisfiable.
	Assignment Assignment
}

// ReadAnswer reads minisat's result file, the "s" and "v" lines of other
// solvers, or a bare list of literals. Variables that it does not mention are
// false. It refuses an answer that is cut short or contradicts itself, and one
// that mentions a variable above numVars; it does not check the clauses.
func ReadAnswer(name string, r io.Reader, numVars int) (Answer, error) {
	a := answerReader{lines: dimacs.NewLines(name, r), signs: make([]int8, numVars+1)}
	for {
		line, ok := a.lines.Next()
		if !ok {
			break
		}
		if err := a.line(line); err != nil {
			return Answer{}, err
		}
	}
	if err := a.lines.Err(); err != nil {
		return Answer{}, err
	}
	return a.finish()
}

type answerReader struct {
	lines      *dimacs.Lines
	verdict    Verdict
	hasVerdict bool
	signs      []int8 // by variable: 1, -1, or 0 if not mentioned
	count      int    // variables mentioned
	needsZero  bool   // a solver wrote this, so a 0 must close it unless it is complete
	closed     bool
}

var verdictWords = map[string]Verdict{
	"SAT": Satisfiable, "SATISFIABLE": Satisfiable,
	"UNSAT": Unsatisfiable, "UNSATISFIABLE": Unsatisfiable,
	"INDET": Unknown, "INDETERMINATE": Unknown, "UNKNOWN": Unknown,
}

func (a *answerReader) line(line []byte) error {
	first, rest := line, []byte(nil)
	if i := bytes.IndexFunc(line, unicode.IsSpace); i >= 0 {
		first, rest = line[:i], bytes.TrimSpace(line[i:])
	}
	word := strings.ToUpper(string(first))
	if verdict, ok := verdictWords[word]; ok {
		return a.setVerdict(verdict, rest)
	}
	switch {
	case word[0] == 'C' || word[0] == '#':
		return nil
	case word == "S":
		if verdict, ok := verdictWords[strings.ToUpper(string(rest))]; ok {
			return a.setVerdict(verdict, nil)
		}
		return a.lines.ErrorAt(first, "expected SATISFIABLE, UNSATISFIABLE or UNKNOWN after s")
	case word == "V":
		a.needsZero = true
		return a.literals(rest)
	case word == "P":
		return a.lines.ErrorAt(first, "this is a formula, not a solver's answer")
	case word == "WARNING:" || word[0] == '=' || word[0] == '|':
		return a.lines.ErrorAt(first, "this is minisat's report, which holds no answer: run minisat CNF ANSWER, and decode the file ANSWER")
	default:
		return a.literals(line)
	}
}

func (a *answerReader) setVerdict(verdict Verdict, literals []byte) error {
	if a.hasVerdict {
		return a.lines.At.Errorf("a second verdict; give one answer at a time")
	}
	a.verdict, a.hasVerdict, a.needsZero = verdict, true, true
	return a.literals(literals)
}

// listSeparator also admits a list as Python or a spreadsheet prints it.
func listSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;[]"`, r) }

func (a *answerReader) literals(text []byte) error {
	for lit, err := range dimacs.Literals[Lit](a.lines, text, listSeparator) {
		sign, v := int8(max(-1, min(1, lit))), int(lit.Var())
		switch {
		case err != nil:
			return err
		case a.closed:
			return a.lines.At.Errorf("literals follow the closing 0; give one answer at a time")
		case lit == 0:
			a.closed = true
		case v >= len(a.signs):
			return a.lines.At.Errorf("the answer has variable %d, but the formula has only %d: it answers another formula", v, len(a.signs)-1)
		case a.signs[v] == -sign:
			return a.lines.At.Errorf("the answer has both %d and -%d", v, v)
		case a.signs[v] == 0:
			a.signs[v] = sign
			a.count++
		}
	}
	return nil
}

func (a *answerReader) finish() (Answer, error) {
	at := a.lines.At
	switch {
	case a.hasVerdict && a.verdict != Satisfiable && a.count > 0:
		return Answer{}, at.Errorf("the answer says %v, yet has literals", a.verdict)
	case a.hasVerdict && a.verdict != Satisfiable:
		return Answer{Verdict: a.verdict}, nil
	case !a.hasVerdict && !a.closed && a.count == 0:
		return Answer{}, at.Errorf("there is no verdict and no literal in the answer")
	case !a.closed && a.count == 0 && len(a.signs) > 1:
		return Answer{}, at.Errorf("the solver printed no model, or the answer is cut short; run it without an option such as -n that hides the model")
	case a.needsZero && !a.closed && a.count < len(a.signs)-1:
		return Answer{}, at.Errorf("the answer is cut short: it has %d literals and no closing 0", a.count)
	}
	assignment := make(Assignment, len(a.signs))
	for v, sign := range a.signs {
		assignment[v] = sign > 0
	}
	return Answer{Satisfiable, assignment}, nil
}
