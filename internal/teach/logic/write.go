package logic

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// WriteClauses writes the clauses over their atoms' names, as theory.Read reads them.
// With annotate, each statement stands above its clauses.
func WriteClauses(w io.Writer, t *theory.Theory, annotate bool) error {
	if t.Atoms == nil {
		return WriteDIMACS(w, t, annotate) // the numbers are the names
	}
	if annotate {
		return writeClauses(w, t, annotations(t))
	}
	return writeClauses(w, t, nil)
}

// WriteEncoded is WriteClauses for a puzzle's formula, with atoms such as r1c2=9.
func WriteEncoded(w io.Writer, r *encode.Result, annotate bool) error {
	t := &theory.Theory{Formula: r.Formula, Atoms: make([]string, r.Formula.NumVars())}
	taken := map[string]bool{}
	for i := range t.Atoms {
		name := strings.ReplaceAll(r.Meaning(cnf.Var(i+1)), " ", "_")
		if !language.IsAtom(name) || taken[name] {
			name = theory.AuxiliaryName(i + 1)
		}
		t.Atoms[i], taken[name] = name, true
	}
	var comments []cnf.Comment
	if annotate {
		for origin := range r.Origins() {
			comments = append(comments, cnf.Comment{Before: origin.First, Text: origin.Name})
		}
	}
	return writeClauses(w, t, comments)
}

func writeClauses(w io.Writer, t *theory.Theory, comments []cnf.Comment) error {
	out := bufio.NewWriter(w)
	for i, clause := range t.Formula.Clauses() {
		for ; len(comments) > 0 && comments[0].Before <= i; comments = comments[1:] {
			fmt.Fprintln(out, "#", source.OneLine(comments[0].Text))
		}
		fmt.Fprintln(out, spell(t, clause))
	}
	return out.Flush()
}

// WriteDIMACS writes the theory with its table of names. With annotate, each
// statement stands above its clauses.
func WriteDIMACS(w io.Writer, t *theory.Theory, annotate bool) error {
	comments := []cnf.Comment{{Before: cnf.Preamble, Text: fmt.Sprint(theory.TableMark, " ", theory.TableVersion)}}
	for i, name := range t.Atoms {
		comments = append(comments, cnf.Comment{Before: cnf.Preamble, Text: fmt.Sprintf("atom %d %s", i+1, name)})
	}
	if annotate {
		comments = append(comments, annotations(t)...)
	}
	return cnf.WriteDIMACS(w, t.Formula, comments)
}

func annotations(t *theory.Theory) []cnf.Comment {
	comments := make([]cnf.Comment, len(t.Statements))
	for i, line := range t.Lines(t.Statements) {
		comments[i] = cnf.Comment{Before: t.Statements[i].First, Text: line.String()}
	}
	return comments
}

// spell writes a clause as a line of a file over named atoms.
func spell(t *theory.Theory, clause cnf.Clause) string {
	names := make([]string, len(clause))
	for i, lit := range clause {
		names[i] = t.Name(lit)
	}
	if len(names) > 0 && names[0] == "c" {
		names[0] = "(c)" // or the line would be a comment
	}
	return strings.Join(names, " | ")
}
