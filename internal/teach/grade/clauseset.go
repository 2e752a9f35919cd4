package grade

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// A clauseSet knows clauses whatever the order and repeats of their literals. Most have
// one or two, and those are kept as a number.
type clauseSet struct {
	short map[uint64]bool
	long  map[string]bool
}

func newClauseSet() clauseSet { return clauseSet{map[uint64]bool{}, map[string]bool{}} }

func lazySet(f *cnf.Formula) func() clauseSet {
	return sync.OnceValue(func() clauseSet {
		set := newClauseSet()
		for _, clause := range f.Clauses() {
			set.add(clause)
		}
		return set
	})
}

// shortKey reports false for a clause that has more than two different literals.
func shortKey(clause cnf.Clause) (key uint64, ok bool) {
	switch len(clause) {
	case 0:
		return 0, true
	case 2:
		return pairKey(clause[0], clause[1]), true
	}
	low, high := slices.Min(clause), slices.Max(clause)
	return pairKey(low, high), !slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return lit != low && lit != high })
}

func pairKey(a, b cnf.Lit) uint64 { return uint64(uint32(min(a, b)))<<32 | uint64(uint32(max(a, b))) }

// add reports whether the clause was new.
func (s clauseSet) add(clause cnf.Clause) bool {
	before := len(s.short) + len(s.long)
	if short, ok := shortKey(clause); ok {
		s.short[short] = true
	} else {
		s.long[key(clause)] = true
	}
	return len(s.short)+len(s.long) > before
}

func (s clauseSet) has(clause cnf.Clause) bool {
	if short, ok := shortKey(clause); ok {
		return s.short[short]
	}
	return s.long[key(clause)]
}

func (s clauseSet) hasPair(a, b cnf.Lit) bool { return s.short[pairKey(a, b)] }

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
	if len(clause) == 2 {
		return clause[0] == -clause[1]
	}
	sorted := normal(clause)
	return slices.ContainsFunc(sorted, func(lit cnf.Lit) bool {
		_, found := slices.BinarySearch(sorted, -lit)
		return found
	})
}

func negation(clause cnf.Clause) []cnf.Lit { return emit.Negated(slices.Clone(clause)) }
