package grade

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// slips names the usual mistakes, whether or not they change the verdict.
func (e *Exercise) slips(s *submission) (notes []string) {
	for _, warning := range s.source.Warnings {
		notes = append(notes, warning.Error())
	}
	seen := clauseSet{}
	for _, slip := range []struct {
		is   func(cnf.Clause) bool
		note string
	}{
		{excludesItself, "an atom excludes itself, which makes it false: a loop over pairs must skip the pair of a cell with itself"},
		{func(c cnf.Clause) bool { return len(c) == 0 }, "an empty clause, which is false: is a variable numbered 0?"},
		{alwaysTrue, "a clause with a literal and its negation, which says nothing"},
		{func(c cnf.Clause) bool { return !seen.add(c) }, "a duplicate of an earlier clause, which does no harm"},
	} {
		first, count := 0, 0
		for i, clause := range s.source.Formula.Clauses() {
			if slip.is(clause) {
				if count++; count == 1 {
					first = s.source.StatementOf(i).At.Line
				}
			}
		}
		if count == 1 {
			notes = append(notes, fmt.Sprintf("line %d: %s", first, slip.note))
		} else if count > 1 {
			notes = append(notes, fmt.Sprintf("line %d and %d more: %s", first, count-1, slip.note))
		}
	}
	return append(notes, e.shortLoops(s)...)
}

func excludesItself(clause cnf.Clause) bool {
	return len(clause) == 2 && clause[0] == clause[1] && clause[0] < 0
}

// shortLoops notices a first or last row, column or value that no clause mentions.
func (e *Exercise) shortLoops(s *submission) (notes []string) {
	mentioned := make([]bool, s.rules.NumVars()+1)
	for _, clause := range s.rules.Clauses() {
		for _, lit := range clause {
			mentioned[lit.Var()] = true
		}
	}
	if !slices.Contains(mentioned, true) {
		return nil
	}
	for axis, last := range e.atoms[len(e.atoms)-1].place {
		for _, end := range []int{1, last} {
			used := false
			for i, a := range e.atoms {
				used = used || a.place[axis] == end && mentioned[i+1]
			}
			if !used {
				notes = append(notes, fmt.Sprintf("off by one: no clause mentions %s %d, so a loop may stop short", [...]string{"row", "column", "value"}[axis], end))
			}
		}
	}
	return notes
}
