package grade

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/cnf"
)

// A clauseSet knows clauses whatever the order and repeats of their literals.
type clauseSet map[string]bool

func lazySet(f *cnf.Formula) func() clauseSet {
	return sync.OnceValue(func() clauseSet {
		set := make(clauseSet, f.NumClauses())
		for _, clause := range f.Clauses() {
			set.add(clause)
		}
		return set
	})
}

// add reports whether the clause was new.
func (s clauseSet) add(clause cnf.Clause) bool {
	before := len(s)
	s[key(clause)] = true
	return len(s) > before
}

func (s clauseSet) has(clause cnf.Clause) bool { return s[key(clause)] }

func key(clause cnf.Clause) string {
	bytes := make([]byte, 0, 64)
	for _, lit := range normal(clause) {
		bytes = binary.AppendVarint(bytes, int64(lit))
	}
	return string(bytes)
}

func normal(clause cnf.Clause) cnf.Clause {
	sorted := slices.Clone(clause)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}

func alwaysTrue(clause cnf.Clause) bool {
	sorted := normal(clause)
	return slices.ContainsFunc(sorted, func(lit cnf.Lit) bool {
		_, found := slices.BinarySearch(sorted, -lit)
		return found
	})
}

func negation(clause cnf.Clause) []cnf.Lit {
	lits := make([]cnf.Lit, len(clause))
	for i, lit := range clause {
		lits[i] = -lit
	}
	return lits
}
