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
	// clauseOf is the index in source of each clause of rules, but for those at the
	// end, which are about the impossible and the coded atoms.
	clauseOf []int
	// givens are the unit clauses that put a value in a cell.
	givens map[cnf.Lit]bool
	// variableOf is the student's variable for each atom, or 0 if there is none.
	variableOf []cnf.Var
}

// chooseNumbering returns the reading under which the file is most like the rules.
func (e *Exercise) chooseNumbering(ctx context.Context, t *theory.Theory, o Options) (r *reading, err error) {
	if r, err = e.headerReading(ctx, t, o); r != nil || err != nil {
		return r, err
	}
	switch {
	case t.Atoms != nil:
		return e.namedReading(ctx, t, o.IgnoreCase)
	case o.Numbering != nil && e.atoms[0].place == nil:
		return nil, errors.New("this exercise has no rows and columns for --numbering to number")
	case o.Numbering != nil:
		if r = e.read(o.Numbering); r == nil {
			return nil, fmt.Errorf("the numbering %s gives two atoms the same number", o.Numbering.name)
		}
		return r, nil
	}
	switch r = e.likeliest(ctx, t, e.usualReadings()); {
	case t.Formula.NumClauses() == 0 && t.Formula.NumVars() > 0: // it says nothing, in any numbering
		return e.denseReading(), nil
	case r == nil:
		return nil, e.noAtomsError(t, nil)
	case e.problem != nil:
		declared := e.denseReading()
		if r.score(t.Formula, e.ruleSet()) > declared.score(t.Formula, e.ruleSet()) && e.otherSize(t, nil) == "" {
			declared.rival = r
		}
		return declared, nil
	case r.usual != nil:
		r.usual.shifted = r
		return r.usual, nil
	}
	return r, nil
}

func (e *Exercise) likeliest(ctx context.Context, t *theory.Theory, readings []*reading) (best *reading) {
	bestScore := 0
	for _, r := range readings {
		if ctx.Err() != nil {
			return nil
		}
		if score := r.score(t.Formula, e.ruleSet()); score > bestScore {
			best, bestScore = r, score
		}
	}
	return best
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
		switch {
		case len(renamed) < len(clause):
		case rules.has(renamed):
			score += len(clause)
		case r.isTransposed: // to say of rows what is meant for columns is a usual slip, and no other numbering
			return 0
		}
	}
	if r.isTransposed { // it must win clearly, as a file may say of columns what a symmetric exercise says of rows
		score -= score / 4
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
	if e.problem == nil {
		s.givens = e.givens(t.Formula, r)
	}
	rename := func(clause cnf.Clause) cnf.Clause {
		clause = slices.Clone(clause)
		for k, lit := range clause {
			if renamed[lit.Var()] == 0 {
				renamed[lit.Var()] = s.rules.NewVars(1)
			}
			clause[k] = withSign(renamed[lit.Var()], lit)
		}
		return clause
	}
	for i, clause := range t.Formula.Clauses() {
		if len(clause) != 1 || !s.givens[clause[0]] || !e.takesGivens {
			s.rules.Add(rename(clause)...)
			s.clauseOf = append(s.clauseOf, i)
		}
	}
	for _, a := range r.impossible {
		s.rules.Add(-a.Lit())
	}
	for _, coded := range r.coded {
		unless := rename(coded.unless)
		for _, lit := range unless {
			s.rules.Add(-lit, -coded.atom.Lit())
		}
		s.rules.Add(append(unless, coded.atom.Lit())...)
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
