package logic

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A Method is a way to turn formulas into clauses.
type Method string

// The methods.
const (
	// Tseitin names each inner part of a formula with a new variable. The result
	// grows in proportion to the formula. It is the default.
	Tseitin Method = "tseitin"
	// Distribute multiplies "or" out over "and". It needs no new variable, but
	// the result can grow exponentially.
	Distribute Method = "distribute"
)

// A compiler turns the statements of one theory into clauses.
type compiler struct {
	out    *cnf.Formula
	atoms  map[string]cnf.Lit
	parts  map[*formula]cnf.Lit // Tseitin's variables
	budget int                  // literals that Distribute may still make
}

// compile numbers the atoms in the order in which they first occur.
func compile(statements []Statement, method Method) (*Theory, error) {
	t := &Theory{Formula: new(cnf.Formula), Atoms: []string{}, Statements: statements}
	c := compiler{t.Formula, map[string]cnf.Lit{}, map[*formula]cnf.Lit{}, maxDistributed}
	for _, s := range statements {
		s.formula.eachAtom(func(name string) {
			if _, seen := c.atoms[name]; !seen {
				c.atoms[name], t.Atoms = t.Formula.NewVars(1).Lit(), append(t.Atoms, name)
			}
		})
	}
	for i := range statements {
		s := &statements[i]
		s.First = t.Formula.NumClauses()
		if method != Distribute {
			c.assert(signed{s.formula, true})
		} else if !c.distribute(s.formula) {
			return nil, s.At.Errorf("distribution would take more than %d literals; use --cnf tseitin", maxDistributed)
		}
		s.End = t.Formula.NumClauses()
	}
	return t, nil
}

// A signed is a formula or its negation.
type signed struct {
	*formula
	positive bool
}

// shape pushes the sign one level in, by De Morgan's laws. The result is an atom
// (with the sign as the only part), an "and" or an "or".
func (s signed) shape() (connective, []signed) {
	for s.connective == not {
		s = signed{s.operands[0], !s.positive}
	}
	switch s.connective {
	case atom:
		return atom, []signed{s}
	case iff:
		a, b := s.operands[0], s.operands[1]
		if !s.positive {
			b = apply(not, b)
		}
		return and, []signed{{apply(or, apply(not, a), b), true}, {apply(or, a, apply(not, b)), true}}
	}
	parts := make([]signed, len(s.operands))
	for i, operand := range s.operands {
		parts[i] = signed{operand, s.positive}
	}
	if (s.connective == and) == s.positive {
		return and, parts
	}
	return or, parts
}

// assert adds clauses that say s holds. What is a clause already stays one.
func (c *compiler) assert(s signed) {
	if shape, parts := s.shape(); shape == and {
		for _, part := range parts {
			c.assert(part)
		}
		return
	}
	c.out.Add(c.disjuncts(nil, s)...)
}

func (c *compiler) disjuncts(clause cnf.Clause, s signed) cnf.Clause {
	shape, parts := s.shape()
	if shape != or {
		return append(clause, c.literal(s))
	}
	for _, part := range parts {
		clause = c.disjuncts(clause, part)
	}
	return clause
}

// literal returns a literal that is true exactly when s is. Defining it in both
// directions keeps the number of models the same.
func (c *compiler) literal(s signed) cnf.Lit {
	switch {
	case !s.positive:
		return -c.literal(signed{s.formula, true})
	case s.connective == not:
		return -c.literal(signed{s.operands[0], true})
	case s.connective == atom:
		return c.atoms[s.atom]
	case c.parts[s.formula] != 0:
		return c.parts[s.formula]
	}
	shape, parts := s.shape()
	sign := cnf.Lit(1) // an "and" is an "or" with everything negated
	if shape == and {
		sign = -1
	}
	var some cnf.Clause
	for _, part := range parts {
		some = append(some, sign*c.literal(part))
	}
	name := c.out.NewVars(1).Lit()
	for _, lit := range some {
		c.out.Add(sign*name, -lit)
	}
	c.out.Add(slices.Insert(some, 0, -sign*name)...)
	c.parts[s.formula] = name
	return name
}
