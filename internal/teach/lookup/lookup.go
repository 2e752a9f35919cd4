// Package lookup answers questions about a formula in both directions: from a
// number to its meaning, and from a cell or an atom to its numbers and clauses.
package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// An Index is a formula with the meaning of each variable and clause.
type Index struct {
	formula *cnf.Formula
	meaning func(cnf.Var) string
	origin  func(clause int) string
}

// OfEncoded returns the index of a puzzle's formula.
func OfEncoded(r *encode.Result) *Index {
	return &Index{r.Formula, r.Meaning, func(clause int) string { return r.OriginOf(clause).Name }}
}

// OfTheory returns the index of a theory's formula.
func OfTheory(t *theory.Theory) *Index {
	return &Index{t.Formula, func(v cnf.Var) string { return cmp.Or(t.Meaning(v), t.Name(v.Lit())) }, func(clause int) string {
		s := t.StatementOf(clause)
		return fmt.Sprintf("line %d, %s", s.At.Line, source.OneLine(t.Text(s)))
	}}
}

// Answer returns the lines that answer a question: a variable's number, its
// meaning, a cell, "clause:N", or a clause as DIMACS has it.
func (x *Index) Answer(question string) ([]string, error) {
	if number, ok := strings.CutPrefix(question, "clause:"); ok {
		i, err := strconv.Atoi(number)
		if err != nil || i < 1 || i > x.formula.NumClauses() {
			return nil, fmt.Errorf("%s: the clauses are numbered 1 to %d", question, x.formula.NumClauses())
		}
		return []string{x.clauseLine(i - 1)}, nil
	}
	switch lits, numeric := literals(question); {
	case numeric && len(lits) == 1:
		v := lits[0].Var()
		if v < 1 || int(v) > x.formula.NumVars() {
			return nil, fmt.Errorf("%s: the variables are numbered 1 to %d", question, x.formula.NumVars())
		}
		meaning := x.meaning(v)
		if lits[0] < 0 {
			meaning = x.spell(lits[0])
		}
		return []string{fmt.Sprintf("%d means %s", lits[0], meaning)}, nil
	case numeric:
		want := slices.DeleteFunc(lits, func(lit cnf.Lit) bool { return lit == 0 })
		slices.Sort(want)
		return x.clauses(question, func(clause cnf.Clause) bool {
			return len(clause) == len(want) && slices.Equal(slices.Sorted(slices.Values(clause)), want)
		})
	default:
		return x.byName(question)
	}
}

func literals(text string) (lits []cnf.Lit, ok bool) {
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.ParseInt(word, 10, 31)
		if err != nil {
			return nil, false
		}
		lits = append(lits, cnf.Lit(n))
	}
	return lits, len(lits) > 0
}

func (x *Index) byName(question string) ([]string, error) {
	squeeze := strings.NewReplacer(" ", "", "][", ",", "[", "(", "]", ")").Replace
	name := squeeze(question)
	var lines []string
	named := map[cnf.Var]bool{}
	// Letter case counts only where it tells two names apart.
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if len(lines) > 0 {
			break
		}
		for v := cnf.Var(1); int(v) <= x.formula.NumVars(); v++ {
			meaning := x.meaning(v)
			subject := meaning[:strings.IndexAny(meaning+"=", "=<>≤≥")]
			if same(squeeze(meaning), name) || same(squeeze(subject), name) {
				named[v], lines = true, append(lines, fmt.Sprintf("%d means %s", v, meaning))
			}
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("no variable of the formula is about %s: there is no such name, or a compact encoding has left it out as settled", question)
	}
	if strings.Contains(name, "=") {
		return lines, nil
	}
	clauses, _ := x.clauses(question, func(clause cnf.Clause) bool {
		return slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return named[lit.Var()] })
	})
	return append(lines, clauses...), nil
}

func (x *Index) clauses(question string, matches func(cnf.Clause) bool) (lines []string, err error) {
	for i, clause := range x.formula.Clauses() {
		if matches(clause) {
			lines = append(lines, x.clauseLine(i))
		}
	}
	if lines == nil {
		return nil, fmt.Errorf("the formula has no clause %s", question)
	}
	return lines, nil
}

func (x *Index) clauseLine(i int) string {
	clause := x.formula.Clause(i)
	return fmt.Sprintf("clause %d: %v  (%s)  from %s", i+1, clause, strings.Join(lists.Map(clause, x.spell), " or "), x.origin(i))
}

// spell writes a literal so that it can stand between two "or"s.
func (x *Index) spell(lit cnf.Lit) string {
	text, negated := x.meaning(lit.Var()), lit < 0
	if rest, ok := strings.CutPrefix(text, "not "); ok && isOneOperand(rest) {
		text, negated = rest, !negated
	} else if !isOneOperand(text) {
		text = "(" + text + ")"
	}
	if negated {
		return "not " + text
	}
	return text
}

// isOneOperand reports whether the text has no space outside brackets.
func isOneOperand(text string) bool {
	depth := 0
	return !strings.ContainsFunc(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return r == ' ' && depth == 0
	})
}
