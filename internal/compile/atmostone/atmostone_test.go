package atmostone

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/solver"
)

func atMostOneOf(t *testing.T, method Method, n int) (*cnf.Formula, []cnf.Lit) {
	formula := new(cnf.Formula)
	e := Encoder{Writer: &emit.Writer{Sink: formula, Context: t.Context()}, Method: method, SkipRepeats: true}
	lits := make([]cnf.Lit, n)
	for i := range lits {
		lits[i] = e.Writer.NewLit(nil)
	}
	e.Require(slices.Clone(lits), FewPairs)
	return formula, lits
}

// The contract: a method allows exactly the settings with at most one literal true.
func TestAtMostOneAgainstBruteForce(t *testing.T) {
	for _, method := range []Method{"", Pairwise, Sequential, Commander, Product, Binary} {
		for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 25, 64} {
			formula, lits := atMostOneOf(t, method, n)
			session := solver.Gini{}.Load(formula)
			for _, setting := range settings(n) {
				assumptions := slices.Clone(lits)
				for i := range assumptions {
					if setting>>i&1 == 0 {
						assumptions[i] *= -1
					}
				}
				result, err := session.Solve(t.Context(), assumptions...)
				if err != nil || (result.Verdict == cnf.Satisfiable) != (bits.OnesCount64(setting) <= 1) {
					t.Fatalf("%s of %d with %b true: %v, %v", method, n, setting, result.Verdict, err)
				}
			}
		}
	}
}

// settings lists all ways to set n bits or, for a large n, those with up to two set.
func settings(n int) []uint64 {
	all := []uint64{0}
	for i := range n {
		for _, setting := range all {
			if n <= 11 || bits.OnesCount64(setting) < 2 {
				all = append(all, setting|1<<i)
			}
		}
	}
	return all
}

func TestAtMostOneSizes(t *testing.T) {
	for method, want := range map[Method]int{Pairwise: 9 * 8 / 2, Sequential: 3*9 - 4, Binary: 9 * 4, Product: 2*9 + 3 + 3} {
		if formula, _ := atMostOneOf(t, method, 9); formula.NumClauses() != want {
			t.Errorf("%s: %d clauses, want %d", method, formula.NumClauses(), want)
		}
	}
}
