package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/read/theory"
)

// A submission is a student's file in the exercise's numbering: the atoms come
// first, and the student's extra variables after them.
type submission struct {
	source  *theory.Theory
	reading *reading
	// rules has the same clauses as source, but for the givens.
	rules *cnf.Formula
	// clauseOf is the index in source of each clause of rules.
	clauseOf []int
	// givens are the unit clauses that put a value in a cell.
	givens map[cnf.Lit]bool
	// variableOf is the student's variable for each atom, or 0 if there is none.
	variableOf []cnf.Var
}

// chooseReading returns the reading under which the file is most like the rules.
func (e *Exercise) chooseReading(ctx context.Context, t *theory.Theory, forced *Numbering) (*reading, error) {
	var readings []*reading
	switch {
	case t.Atoms != nil:
		readings = e.namedReadings(t.Atoms)
	case forced == nil:
		readings = e.usualReadings()
	case e.side == 0:
		return nil, errors.New("this exercise has no rows and columns for --numbering to number")
	default:
		if r := e.read(forced); r != nil {
			return r, nil
		}
		return nil, fmt.Errorf("the numbering %s gives two atoms the same number", forced.name)
	}
	var best *reading
	bestScore := 0
	for _, r := range readings {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if score := r.score(t.Formula, e.ruleSet()); score > bestScore {
			best, bestScore = r, score
		}
	}
	if best == nil {
		return nil, fmt.Errorf("the file mentions none of the exercise's atoms, such as %s", e.atoms[0].name)
	}
	return best, nil
}

// score counts the atoms that the file uses, and its clauses that are rules. A
// long clause is less likely to match by chance, so it counts for more.
func (r *reading) score(f *cnf.Formula, rules clauseSet) int {
	score, used := 0, map[cnf.Var]bool{}
	var renamed cnf.Clause
	for _, clause := range f.Clauses() {
		renamed = renamed[:0]
		for _, lit := range clause {
			if a, ok := r.atomOf[lit.Var()]; ok {
				renamed, used[a] = append(renamed, withSign(a, lit)), true
			}
		}
		if len(renamed) == len(clause) && rules.has(renamed) {
			score += len(clause)
		}
	}
	return score + len(used)
}

func withSign(v cnf.Var, like cnf.Lit) cnf.Lit {
	if like < 0 {
		return -v.Lit()
	}
	return v.Lit()
}

func (e *Exercise) newSubmission(t *theory.Theory, r *reading) *submission {
	s := &submission{source: t, reading: r, rules: new(cnf.Formula), variableOf: make([]cnf.Var, len(e.atoms)+1)}
	s.rules.NewVars(len(e.atoms))
	renamed := map[cnf.Var]cnf.Var{}
	for v, a := range r.atomOf {
		renamed[v], s.variableOf[a] = a, v
	}
	s.givens = e.givens(t.Formula, r)
	for i, clause := range t.Formula.Clauses() {
		if len(clause) == 1 && s.givens[clause[0]] && e.takesGivens {
			continue
		}
		clause = slices.Clone(clause)
		for k, lit := range clause {
			if renamed[lit.Var()] == 0 {
				renamed[lit.Var()] = s.rules.NewVars(1)
			}
			clause[k] = withSign(renamed[lit.Var()], lit)
		}
		s.rules.Add(clause...)
		s.clauseOf = append(s.clauseOf, i)
	}
	return s
}

// givens returns the unit clauses that put a value in a cell. Two in one cell are
// no puzzle but a fault in the rules, so then there are none.
func (e *Exercise) givens(f *cnf.Formula, r *reading) map[cnf.Lit]bool {
	givens, inCell := map[cnf.Lit]bool{}, map[[2]int]cnf.Lit{}
	for _, clause := range f.Clauses() {
		if len(clause) != 1 || clause[0] < 0 || r.atomOf[clause[0].Var()] == 0 {
			continue
		}
		if place := e.atoms[r.atomOf[clause[0].Var()]-1].place; len(place) == 3 {
			if other := inCell[[2]int(place)]; other != 0 && other != clause[0] {
				return nil
			}
			givens[clause[0]], inCell[[2]int(place)] = true, clause[0]
		}
	}
	return givens
}
