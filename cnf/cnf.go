// Package cnf holds formulas in conjunctive normal form, and reads and writes
// them, and solvers' answers to them, as DIMACS text.
package cnf

import (
	"iter"
	"slices"
	"strings"
)

// A Var is a Boolean variable, numbered from 1.
type Var int32

// A Lit is a variable or its negation, written as in DIMACS: 5 or -5.
type Lit int32

// Lit returns the literal that says v is true.
func (v Var) Lit() Lit { return Lit(v) }

// Var returns the literal's variable.
func (l Lit) Var() Var { return Var(max(l, -l)) }

// A Clause holds when at least one of its literals does.
type Clause []Lit

// A Formula holds when all of its clauses do. The zero Formula has no
// variables and no clauses.
type Formula struct {
	vars Var
	lits []Lit   // all clauses, end to end
	ends []int32 // where each clause ends in lits
}

// NumVars returns the highest variable, used in a clause or not.
func (f *Formula) NumVars() int { return int(f.vars) }

// NumClauses returns the number of clauses.
func (f *Formula) NumClauses() int { return len(f.ends) }

// NewVars adds n variables, and returns the first.
func (f *Formula) NewVars(n int) Var {
	first := f.vars + 1
	f.vars += Var(n)
	return first
}

// Add adds a clause, and any of its variables that are new. No literal may be 0.
func (f *Formula) Add(clause ...Lit) {
	for _, lit := range clause {
		f.vars = max(f.vars, lit.Var())
		f.lits = append(f.lits, lit)
	}
	f.ends = append(f.ends, int32(len(f.lits)))
}

// Grow makes room for that many more short clauses.
func (f *Formula) Grow(clauses int) {
	f.lits = slices.Grow(f.lits, clauses*5/2)
	f.ends = slices.Grow(f.ends, clauses)
}

// Clause returns clause i, counted from 0. It must not be changed.
func (f *Formula) Clause(i int) Clause {
	start := int32(0)
	if i > 0 {
		start = f.ends[i-1]
	}
	return f.lits[start:f.ends[i]:f.ends[i]]
}

// Clauses yields each clause with its index.
func (f *Formula) Clauses() iter.Seq2[int, Clause] {
	return func(yield func(int, Clause) bool) {
		for i := range f.ends {
			if !yield(i, f.Clause(i)) {
				return
			}
		}
	}
}

// Clone returns a copy that can be added to without changing f.
func (f *Formula) Clone() *Formula {
	return &Formula{f.vars, slices.Clip(f.lits), slices.Clip(f.ends)}
}

// String returns the formula as DIMACS.
func (f *Formula) String() string {
	var text strings.Builder
	_ = WriteDIMACS(&text, f, nil) // a Builder cannot fail
	return text.String()
}

// An Assignment gives each variable a value. It is indexed by Var, so entry 0
// is unused, and variables past its end are false.
type Assignment []bool

// Holds reports whether the literal is true.
func (a Assignment) Holds(lit Lit) bool {
	v := int(lit.Var())
	return (v < len(a) && a[v]) == (lit > 0)
}

// Falsified returns the index of the first clause that the assignment makes
// false, or -1 if it satisfies the formula.
func (f *Formula) Falsified(a Assignment) int {
	for i, clause := range f.Clauses() {
		if !slices.ContainsFunc(clause, a.Holds) {
			return i
		}
	}
	return -1
}
