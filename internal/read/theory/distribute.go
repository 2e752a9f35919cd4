package theory

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
)

// maxDistributed bounds the literals made on the way, and so time and memory.
const maxDistributed = 5_000_000

// distribute adds the clauses of f, and reports false if there are too many.
func (c *compiler) distribute(f *language.Formula) bool {
	for _, clause := range c.clauses(signed{f, true}) {
		c.out.Add(clause...)
	}
	return c.budget >= 0
}

func (c *compiler) clauses(s signed) []cnf.Clause {
	if c.budget--; c.budget < 0 {
		return nil
	}
	shape, parts := s.shape()
	var clauses []cnf.Clause
	switch shape {
	case language.Atom:
		clauses = []cnf.Clause{{c.literal(parts[0])}}
	case language.And:
		for _, part := range parts {
			clauses = append(clauses, c.clauses(part)...)
		}
	default:
		clauses = []cnf.Clause{{}}
		for _, part := range parts {
			clauses = c.product(clauses, c.clauses(part))
		}
	}
	return clauses
}

// product joins each clause of one side with each of the other. It drops the
// results that hold a literal and its negation, which are always true.
func (c *compiler) product(left, right []cnf.Clause) (joined []cnf.Clause) {
	for _, a := range left {
		for _, b := range right {
			if c.budget -= len(a) + len(b); c.budget < 0 {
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
