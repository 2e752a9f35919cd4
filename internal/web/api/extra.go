package api

// The encoder puts an extra variable into words only where that is easy, as for a
// partial sum. The others, such as the rungs of a sequential counter or the nodes of a
// diagram, are explained here from the clauses that force them, whatever method made them.

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
)

const (
	// mostCauses is how many ways of forcing a variable are spelled out.
	mostCauses = 4
	// mostFollowed is how many extra variables are looked through to find them.
	mostFollowed = 8
)

// causes has, for each variable, the first few of the shortest clauses that can make it true.
type causes [][]int32

func causesOf(f *cnf.Formula) causes {
	all := make(causes, f.NumVars()+1)
	for i, clause := range f.Clauses() {
		for _, lit := range clause {
			if lit < 0 {
				continue
			}
			switch known := all[lit]; {
			case len(known) == 0 || len(clause) < len(f.Clause(int(known[0]))):
				all[lit] = append(known[:0], int32(i))
			case len(known) <= mostCauses && len(clause) == len(f.Clause(int(known[0]))):
				all[lit] = append(known, int32(i))
			}
		}
	}
	return all
}

func (f modelFormula) explain(v cnf.Var) string {
	if !f.isBare(v) || len(f.causes()[v]) == 0 {
		return f.Meaning(v)
	}
	rule, _ := f.origin(int(f.causes()[v][0]))
	ways := f.waysToForce(v)
	if len(ways) > mostCauses {
		ways = append(ways[:mostCauses], "…")
	}
	if slices.Contains(ways, "") {
		return "always true, for “" + rule + "”"
	}
	return "true if " + strings.Join(ways, " or ") + ", for “" + rule + "”"
}

// isBare reports whether the encoder has only a number for an extra variable.
func (f modelFormula) isBare(v cnf.Var) bool { return strings.HasPrefix(f.Meaning(v), "auxiliary ") }

// waysToForce spells the conditions that make a variable true. Where an earlier extra variable
// does so alone, its conditions are given too, so a counter's rung lists the literals that it counts.
func (f modelFormula) waysToForce(v cnf.Var) (ways []string) {
	pending := []cnf.Var{v}
	for next := 0; next < len(pending) && len(ways) <= mostCauses; next++ {
		forced := pending[next]
		for _, i := range f.causes()[forced] {
			others := slices.DeleteFunc(slices.Clone(f.Formula.Clause(int(i))), func(lit cnf.Lit) bool { return lit == forced.Lit() })
			if len(pending) < mostFollowed && len(others) == 1 && f.passesOn(-others[0], forced) {
				pending = append(pending, others[0].Var())
			} else if way := f.spellFalse(others); !slices.Contains(ways, way) {
				ways = append(ways, way)
			}
		}
	}
	return ways
}

// passesOn reports whether a cause of v is an earlier extra variable that has causes of its own.
func (f modelFormula) passesOn(cause cnf.Lit, v cnf.Var) bool {
	return cause > 0 && cause.Var() < v && f.isBare(cause.Var()) && len(f.causes()[cause]) > 0
}

// partWidth is how many parts of an explanation are spelt out.
const partWidth = 6

// spellFalse says that each of the literals is false.
func (f modelFormula) spellFalse(literals cnf.Clause) string {
	parts := listOf(literals[:min(len(literals), partWidth)], func(lit cnf.Lit) string {
		if says, ok := f.meaning(-lit); ok {
			return says.Text
		}
		return negation(-lit) + extraName(lit.Var())
	})
	if len(literals) > partWidth {
		parts = append(parts, "…")
	}
	if len(parts) > 1 {
		return "(" + strings.Join(parts, " ∧ ") + ")"
	}
	return strings.Join(parts, "")
}
