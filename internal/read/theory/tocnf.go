package theory

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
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
	parts  map[*language.Formula]cnf.Lit // Tseitin's variables
	budget int                           // literals that Distribute may still make
}

// Compile numbers the atoms in the order in which they first occur.
func Compile(statements []Statement, method Method) (*Theory, error) {
	return compile(context.Background(), statements, method)
}

func compile(ctx context.Context, statements []Statement, method Method) (*Theory, error) {
	t := &Theory{Formula: new(cnf.Formula), Atoms: []string{}, Statements: statements}
	c := compiler{t.Formula, map[string]cnf.Lit{}, map[*language.Formula]cnf.Lit{}, maxDistributed}
	for _, s := range statements {
		s.Formula.EachAtom(func(name string) {
			if _, seen := c.atoms[name]; !seen {
				c.atoms[name], t.Atoms = t.Formula.NewVars(1).Lit(), append(t.Atoms, name)
			}
		})
	}
	t.extraMarks = marksBeyond(t.Atoms)
	for i := range statements {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := &statements[i]
		s.First = t.Formula.NumClauses()
		if method != Distribute {
			c.assert(signed{s.Formula, true})
		} else if !c.distribute(s.Formula) {
			return nil, s.At.Errorf("distribution would take more than %d literals; use --cnf tseitin", maxDistributed)
		}
		s.End = t.Formula.NumClauses()
	}
	t.parts = make(map[cnf.Var]*language.Formula, len(c.parts))
	for part, lit := range c.parts {
		t.parts[lit.Var()] = part
	}
	return t, nil
}

// Part returns the part of a formula that an extra variable stands for, or nil.
func (t *Theory) Part(v cnf.Var) *language.Formula { return t.parts[v] }

// A signed is a formula or its negation.
type signed struct {
	*language.Formula
	positive bool
}

// shape pushes the sign one level in, by De Morgan's laws. The result is an atom
// (with the sign as the only part), an "and" or an "or".
func (s signed) shape() (language.Connective, []signed) {
	for s.Connective == language.Not {
		s = signed{s.Operands[0], !s.positive}
	}
	switch s.Connective {
	case language.Atom:
		return language.Atom, []signed{s}
	case language.Iff:
		a, b := s.Operands[0], s.Operands[1]
		if !s.positive {
			b = language.Apply(language.Not, b)
		}
		return language.And, []signed{{language.Apply(language.Or, language.Apply(language.Not, a), b), true}, {language.Apply(language.Or, a, language.Apply(language.Not, b)), true}}
	}
	parts := make([]signed, len(s.Operands))
	for i, operand := range s.Operands {
		parts[i] = signed{operand, s.positive}
	}
	if (s.Connective == language.And) == s.positive {
		return language.And, parts
	}
	return language.Or, parts
}

// assert adds clauses that say s holds. What is a clause already stays one.
func (c *compiler) assert(s signed) {
	if shape, parts := s.shape(); shape == language.And {
		for _, part := range parts {
			c.assert(part)
		}
		return
	}
	c.out.Add(c.disjuncts(nil, s)...)
}

func (c *compiler) disjuncts(clause cnf.Clause, s signed) cnf.Clause {
	shape, parts := s.shape()
	if shape != language.Or {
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
		return -c.literal(signed{s.Formula, true})
	case s.Connective == language.Not:
		return -c.literal(signed{s.Operands[0], true})
	case s.Connective == language.Atom:
		return c.atoms[s.Atom]
	case c.parts[s.Formula] != 0:
		return c.parts[s.Formula]
	}
	shape, parts := s.shape()
	sign := cnf.Lit(1) // an "and" is an "or" with everything negated
	if shape == language.And {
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
	c.parts[s.Formula] = name
	return name
}
