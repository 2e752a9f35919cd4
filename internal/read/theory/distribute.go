package theory

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// maxDistributed bounds the literals made on the way, and so time and memory.
const maxDistributed = 5_000_000

// A distributor multiplies formulas out.
type distributor struct {
	// budget is the literals that may still be made. Below 0, no result is complete.
	budget int
}

func (d *distributor) clauses(s signed) (clauses []cnf.Clause) {
	if d.budget--; d.budget < 0 {
		return nil
	}
	switch shape, parts := s.split(); shape {
	case literal:
		lit := cnf.Lit(parts[0].formula.(model.Var) + 1)
		if !parts[0].positive {
			lit = -lit
		}
		return []cnf.Clause{{lit}}
	case allOf:
		for _, part := range parts {
			clauses = append(clauses, d.clauses(part)...)
		}
		return clauses
	case equivalence:
		return append(d.someOf(parts[0].not(), parts[1]), d.someOf(parts[0], parts[1].not())...)
	default:
		return d.someOf(parts...)
	}
}

func (d *distributor) someOf(parts ...signed) []cnf.Clause {
	clauses := []cnf.Clause{{}}
	for _, part := range parts {
		clauses = d.product(clauses, d.clauses(part))
	}
	return clauses
}

// product joins each clause of one side with each of the other. It drops the
// results that hold a literal and its negation, which are always true.
func (d *distributor) product(left, right []cnf.Clause) (joined []cnf.Clause) {
	for _, a := range left {
		for _, b := range right {
			if d.budget -= len(a) + len(b); d.budget < 0 {
				return nil
			}
			if !slices.ContainsFunc(b, func(lit cnf.Lit) bool { return slices.Contains(a, -lit) }) {
				fresh := slices.DeleteFunc(slices.Clone(b), func(lit cnf.Lit) bool { return slices.Contains(a, lit) })
				joined = append(joined, slices.Concat(a, fresh))
			}
		}
	}
	return joined
}
