package header

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The DIMACS of a formula has another header: a table of its atoms' names (docs/logic.md).
const (
	atomsMark    = "clausal-atoms"
	atomsVersion = 1
)

// AtomComments spells the table of names for the variables from 1.
func AtomComments(names []string) []cnf.Comment {
	comments := []cnf.Comment{Comment("%s %d", atomsMark, atomsVersion)}
	for i, name := range names {
		comments = append(comments, Comment("atom %d %s", i+1, name))
	}
	return comments
}

// HasAtoms reports whether the file has a table of names.
func HasAtoms(file *cnf.File) bool { return findMark(file, atomsMark) >= 0 }

// ReadAtoms returns the names in the file's table, or nil if it has none.
func ReadAtoms(file *cnf.File) (names []string, err error) {
	first := findMark(file, atomsMark)
	if first < 0 {
		return nil, nil
	}
	for _, comment := range file.Comments[first:] {
		switch words, next := append(strings.Fields(comment.Text), "", "", ""), len(names)+1; {
		case words[0] == atomsMark:
			err = checkVersion(words[1], atomsVersion)
		case words[0] != "atom":
		case words[1] != strconv.Itoa(next) || words[2] == "" || next > file.Formula.NumVars():
			err = fmt.Errorf("the table of names is damaged: expected atom %d of at most %d", next, file.Formula.NumVars())
		default:
			names = append(names, words[2])
		}
		if err != nil {
			return nil, source.Position{File: file.Name, Line: comment.Line}.Errorf("%v", err)
		}
	}
	return names, nil
}

// CheckWhole refuses a file that has either header and has lost clauses. Unlike a count of
// clauses that was typed, ours is never wrong.
func CheckWhole(file *cnf.File) error {
	isOurs := func(mark string) bool {
		i := findMark(file, mark)
		return i >= 0 && file.Comments[i].Before == cnf.Preamble
	}
	switch {
	case file.Incomplete == nil && file.Formula.NumClauses() > 0, !isOurs(puzzleMark) && !isOurs(atomsMark):
		return nil
	case file.Incomplete == nil && len(file.Warnings) > 0:
		return source.Position{File: file.Name}.Errorf("the file is cut short: it ends before its clauses")
	}
	return file.Incomplete
}
