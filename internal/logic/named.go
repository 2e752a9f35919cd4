package logic

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/source"
)

// WriteClauses writes the clauses over their atoms' names, as Read reads them.
// With annotate, each statement stands above its clauses.
func (t *Theory) WriteClauses(w io.Writer, annotate bool) error {
	if t.Atoms == nil {
		return t.WriteDIMACS(w, annotate) // the numbers are the names
	}
	if annotate {
		return t.writeClauses(w, t.annotations())
	}
	return t.writeClauses(w, nil)
}

// WriteEncoded is WriteClauses for a puzzle's formula, with atoms such as r1c2=9.
func WriteEncoded(w io.Writer, r *encode.Result, annotate bool) error {
	t := &Theory{Formula: r.Formula, Atoms: make([]string, r.Formula.NumVars())}
	taken := map[string]bool{}
	for i := range t.Atoms {
		name := strings.ReplaceAll(r.Meaning(cnf.Var(i+1)), " ", "_")
		if _, isAtom, length := nextToken(name); !isAtom || length < len(name) || taken[name] {
			name = auxiliaryName(i + 1)
		}
		t.Atoms[i], taken[name] = name, true
	}
	var comments []cnf.Comment
	if annotate {
		for origin := range r.Origins() {
			comments = append(comments, cnf.Comment{Before: origin.First, Text: origin.Name})
		}
	}
	return t.writeClauses(w, comments)
}

func (t *Theory) writeClauses(w io.Writer, comments []cnf.Comment) error {
	out := bufio.NewWriter(w)
	for i, clause := range t.Formula.Clauses() {
		for ; len(comments) > 0 && comments[0].Before <= i; comments = comments[1:] {
			fmt.Fprintln(out, "#", source.OneLine(comments[0].Text))
		}
		fmt.Fprintln(out, t.spell(clause))
	}
	return out.Flush()
}
