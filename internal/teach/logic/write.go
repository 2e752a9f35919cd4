package logic

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles"
)

// WriteClauses writes the clauses over their atoms' names, as sat reads them.
// With annotate, each statement stands above its clauses.
func WriteClauses(w io.Writer, t *theory.Theory, annotate bool) error {
	if t.Atoms == nil {
		return WriteDIMACS(w, t, annotate) // the numbers are the names
	}
	if t.Weighted != nil {
		return t.Weighted
	}
	if annotate {
		return writeClauses(w, t, annotations(t))
	}
	return writeClauses(w, t, nil)
}

// WriteEncoded is WriteClauses for a problem's formula, with atoms such as r1c2=9. Each written
// rule stands above its clauses, with their number, and with annotate each instance does too.
func WriteEncoded(w io.Writer, p puzzles.Puzzle, r *encode.Result, annotate bool) error {
	names := make([]string, r.Formula.NumVars())
	for i := range names {
		names[i] = asAtom(r.Meaning(cnf.Var(i + 1)))
	}
	comments := modelfile.ClauseCounts(p, r)
	if annotate {
		for origin := range r.Origins() {
			comments = append(comments, cnf.Comment{Before: origin.First, Text: origin.Name})
		}
		slices.SortStableFunc(comments, func(a, b cnf.Comment) int { return a.Before - b.Before })
	}
	err := writeClauses(w, theory.Named(r.Formula, names), comments)
	for _, comment := range comments {
		if comment.Before == r.Formula.NumClauses() && err == nil { // a last rule that needs no clause
			_, err = fmt.Fprintln(w, "#", comment.Text)
		}
	}
	return err
}

// asAtom respells a meaning so that it reads back as one atom, where that can be done.
func asAtom(meaning string) string {
	name := strings.ReplaceAll(meaning, " ", "_")
	if subject, bound, ok := strings.Cut(name, ">="); ok {
		return "at_least(" + subject + "," + bound + ")"
	} else if language.IsAtom(name) {
		return name
	}
	return language.PlainAtom(name)
}

func writeClauses(w io.Writer, t *theory.Theory, comments []cnf.Comment) error {
	out, used := bufio.NewWriter(w), make([]bool, t.Formula.NumVars()+1)
	for i, clause := range t.Formula.Clauses() {
		for ; len(comments) > 0 && comments[0].Before <= i; comments = comments[1:] {
			fmt.Fprintln(out, "#", source.OneLine(comments[0].Text))
		}
		fmt.Fprintln(out, spell(t, clause))
		for _, lit := range clause {
			used[lit.Var()] = true
		}
	}
	for atom := cnf.Lit(1); int(atom) <= t.NumAtoms(); atom++ {
		if !used[atom] { // it must still be there to be counted
			fmt.Fprintln(out, spell(t, cnf.Clause{atom, -atom}))
		}
	}
	return out.Flush()
}

// WriteDIMACS writes the theory with its table of names. With annotate, each
// extra variable gets its meaning, and each statement stands above its clauses.
func WriteDIMACS(w io.Writer, t *theory.Theory, annotate bool) error {
	if t.Weighted != nil {
		return t.Weighted
	}
	comments := header.AtomComments(t.Atoms)
	for v := len(t.Atoms) + 1; annotate && v <= t.Formula.NumVars(); v++ {
		if meaning := t.Meaning(cnf.Var(v)); meaning != "" {
			comments = append(comments, header.Comment("aux %d = %s", v, meaning))
		}
	}
	if shown := shownVars(t); shown != nil {
		comments = append(comments, cnf.Show(shown))
	}
	if annotate {
		comments = append(comments, annotations(t)...)
	}
	return cnf.WriteDIMACS(w, t.Formula, comments)
}

// shownVars returns the variables that another counter should count over, or nil for all.
func shownVars(t *theory.Theory) []cnf.Var {
	if t.Shown != nil || t.NumAtoms() == t.Formula.NumVars() {
		return t.Shown
	}
	atoms := make([]cnf.Var, t.NumAtoms())
	for i := range atoms {
		atoms[i] = cnf.Var(i + 1)
	}
	return atoms
}

func annotations(t *theory.Theory) []cnf.Comment {
	comments := make([]cnf.Comment, t.NumStatements())
	for i, statement := range t.AllStatements() {
		comments[i] = cnf.Comment{Before: statement.First, Text: lineOf(t, statement).String()}
	}
	return comments
}

func lineOf(t *theory.Theory, s theory.Statement) theory.Line {
	return t.Lines([]theory.Statement{s})[0]
}

// spell writes a clause as a line of a file over named atoms.
func spell(t *theory.Theory, clause cnf.Clause) string {
	if len(clause) == 0 { // an empty line would say nothing
		return "false"
	}
	names := lists.Map(clause, t.Name)
	if names[0] == "c" {
		names[0] = "(c)" // or the line would be a comment
	}
	return strings.Join(names, " | ")
}
