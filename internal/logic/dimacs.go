package logic

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/source"
)

// The comments that make a DIMACS file of ours hold its atoms' names.
const (
	tableMark    = "clausal-atoms"
	tableVersion = 1
)

// HasNames reports whether WriteDIMACS wrote the file.
func HasNames(file *cnf.File) bool {
	return slices.ContainsFunc(file.Comments, func(c cnf.Comment) bool { return strings.HasPrefix(c.Text, tableMark+" ") })
}

// FromDIMACS returns a theory with a statement for each clause of the file, and
// the names of its table if it has one.
func FromDIMACS(file *cnf.File) (*Theory, error) {
	t := &Theory{Formula: file.Formula, File: file, Warnings: file.Warnings}
	for i, line := range file.Lines {
		t.Statements = append(t.Statements, Statement{At: source.Position{File: file.Name, Line: int(line)}, First: i, End: i + 1})
	}
	inTable := false
	for _, comment := range file.Comments {
		at := source.Position{File: file.Name, Line: comment.Line}
		switch words := append(strings.Fields(comment.Text), "", ""); {
		case words[0] == tableMark && words[1] != strconv.Itoa(tableVersion):
			return nil, at.Errorf("the file has format version %.20q, and this clausal reads up to %d: use a newer one", words[1], tableVersion)
		case words[0] == tableMark:
			inTable = true
		case inTable && words[0] == "atom":
			if next := len(t.Atoms) + 1; words[1] != strconv.Itoa(next) || words[2] == "" || next > t.Formula.NumVars() {
				return nil, at.Errorf("the table of names is damaged: expected atom %d of at most %d", next, t.Formula.NumVars())
			}
			t.Atoms = append(t.Atoms, words[2])
		}
	}
	return t, nil
}

// WriteDIMACS writes the theory with its table of names. With annotate, each
// statement stands above its clauses.
func (t *Theory) WriteDIMACS(w io.Writer, annotate bool) error {
	comments := []cnf.Comment{{Before: cnf.Preamble, Text: fmt.Sprint(tableMark, " ", tableVersion)}}
	for i, name := range t.Atoms {
		comments = append(comments, cnf.Comment{Before: cnf.Preamble, Text: fmt.Sprintf("atom %d %s", i+1, name)})
	}
	if annotate {
		comments = append(comments, t.annotations()...)
	}
	return cnf.WriteDIMACS(w, t.Formula, comments)
}

func (t *Theory) annotations() []cnf.Comment {
	comments := make([]cnf.Comment, len(t.Statements))
	for i, line := range t.lines(t.Statements) {
		comments[i] = cnf.Comment{Before: t.Statements[i].First, Text: line.String()}
	}
	return comments
}
