package theory

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The comments that make a DIMACS file of ours hold its atoms' names.
const (
	TableMark    = "clausal-atoms"
	TableVersion = 1
)

// HasNames reports whether WriteDIMACS wrote the file.
func HasNames(file *cnf.File) bool {
	return slices.ContainsFunc(file.Comments, func(c cnf.Comment) bool { return strings.HasPrefix(c.Text, TableMark+" ") })
}

// CheckWhole refuses a file that Clausal wrote and that has lost clauses since. Unlike a
// header that was typed, ours is never wrong.
func CheckWhole(file *cnf.File) error {
	isOurs := func(c cnf.Comment) bool { return c.Before == cnf.Preamble && ourMark().MatchString(c.Text) }
	switch {
	case file.Incomplete == nil && file.Formula.NumClauses() > 0, !slices.ContainsFunc(file.Comments, isOurs):
		return nil
	case file.Incomplete == nil && len(file.Warnings) > 0:
		return source.Position{File: file.Name}.Errorf("the file is cut short: it ends before its clauses")
	}
	return file.Incomplete
}

var ourMark = source.Pattern(`^clausal-(dimacs|atoms) \d+$`)

// FromDIMACS returns a theory with a statement for each clause of the file, and
// the names of its table if it has one.
func FromDIMACS(file *cnf.File) (*Theory, error) {
	t := &Theory{Formula: file.Formula, File: file, Shown: file.Shown, Warnings: file.Warnings, Incomplete: file.Incomplete, Weighted: file.Weighted}
	inTable := false
	for _, comment := range file.Comments {
		at := source.Position{File: file.Name, Line: comment.Line}
		switch words := append(strings.Fields(comment.Text), "", ""); {
		case words[0] == TableMark && words[1] != strconv.Itoa(TableVersion):
			return nil, at.Errorf("the file has format version %.20q, and this clausal reads up to %d: use a newer one", words[1], TableVersion)
		case words[0] == TableMark:
			inTable = true
		case inTable && words[0] == "atom":
			if next := len(t.Atoms) + 1; words[1] != strconv.Itoa(next) || words[2] == "" || next > t.Formula.NumVars() {
				return nil, at.Errorf("the table of names is damaged: expected atom %d of at most %d", next, t.Formula.NumVars())
			}
			t.Atoms = append(t.Atoms, words[2])
		}
	}
	t.extraPrefix = prefixBeyond(t.Atoms)
	return t, nil
}
