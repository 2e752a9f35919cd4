package grade

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
)

// slips names the usual mistakes, whether or not they change the verdict.
func (e *Exercise) slips(s *submission) (notes []string) {
	if r := s.reading; r.shifted != nil {
		notes = append(notes, fmt.Sprintf("off by one: the variables fit %s, where %s is usual; to judge the file as it is numbered, give --numbering %[1]s", r.shifted.name, r.name))
	}
	notes = append(notes, lists.Map(s.source.Warnings, error.Error)...)
	if file := s.source.File; file != nil && file.Formula.NumClauses() == 1 && len(file.Formula.Clause(0)) > len(e.atoms) {
		notes = append(notes, "the whole file is one clause: each clause must end in 0")
	}
	if clash := e.clashingGivens(s); clash != "" {
		notes = append(notes, fmt.Sprintf("the givens break the rule %q, so the file has no solution", clash))
	}
	seen := newClauseSet()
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

// clashingGivens names a rule that two of the givens break, if there is one.
func (e *Exercise) clashingGivens(s *submission) string {
	given := map[cnf.Lit]bool{}
	for lit := range s.givens {
		given[s.reading.atomOf[lit.Var()].Lit()] = true
	}
	for i, clause := range e.rules.Clauses() {
		if len(clause) == 2 && given[-clause[0]] && given[-clause[1]] {
			return e.ruleOf(i)
		}
	}
	return ""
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
	if used := countTrue(mentioned[1 : len(e.atoms)+1]); used < len(e.atoms)/2 && e.model != nil {
		return []string{fmt.Sprintf("only %d of the %d atoms are used: is it for a smaller board, or do atoms share a number?", used, len(e.atoms))}
	}
	if e.side == 0 {
		return nil
	}
	for axis, last := range e.atoms[len(e.atoms)-1].place {
		for _, end := range []int{1, last} {
			used := false
			for i, a := range e.atoms {
				used = used || a.place[axis] == end && mentioned[i+1]
			}
			if !used {
				notes = append(notes, fmt.Sprintf("off by one: no clause mentions %s, so a loop may stop short", e.lineName(axis, end)))
			}
		}
	}
	return notes
}

// lineName names a row, a column or a value by its place from 1. A model has indices of its own.
func (e *Exercise) lineName(axis, place int) string {
	label := strconv.Itoa(place)
	if e.problem != nil {
		if family := shownFamilies(e.problem)[0]; axis < len(family.Axes) {
			label = family.Axes[axis][place-1]
		} else { // the last axis has the values of a var
			first := e.atoms[place-1].means
			return "value " + meta.ValueName(modelOf(e.problem), first.Var, first.Value)
		}
	}
	return [...]string{"row", "column", "value"}[axis] + " " + label
}

func countTrue(list []bool) (count int) {
	for _, is := range list {
		if is {
			count++
		}
	}
	return count
}
