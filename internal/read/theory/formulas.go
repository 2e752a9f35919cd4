package theory

import (
	"context"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A Method is a way to turn formulas into clauses. Each is a rewriting of the model, after
// which the encoder needs no variable of its own.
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

// Formulas are the statements of a model of atoms, which are numbered in the order in
// which they first occur. The zero value has none.
type Formulas struct {
	Atoms      []string
	Statements []Statement
	vars       map[string]model.Var
}

func (f *Formulas) atom(name string) model.Var {
	v, known := f.vars[name]
	if !known {
		if f.vars == nil {
			f.vars = map[string]model.Var{}
		}
		v = model.Var(len(f.Atoms))
		f.vars[name], f.Atoms = v, append(f.Atoms, name)
	}
	return v
}

// constraint returns what a parsed line says.
func (f *Formulas) constraint(e *language.Expr) model.Constraint {
	parts := lists.Map(e.Args, f.constraint)
	switch {
	case e.Op == language.OpName:
		return f.atom(e.Name)
	case e.Op == language.OpNot:
		return model.Not{Of: parts[0]}
	case e.Op == language.OpImplies:
		return model.If{When: parts[0], Then: parts[1]}
	case e.Op == language.OpIff:
		return model.Iff{A: parts[0], B: parts[1]}
	case e.Op == language.OpAnd, e.Op == language.OpTruth && e.Number == 1:
		return model.And(parts)
	}
	return model.Or(parts)
}

// Copy returns a statement of another theory over the atoms of f, which it may add to.
// Atoms of the same name are the same. A statement that has only clauses becomes those.
func (f *Formulas) Copy(t *Theory, s Statement) Statement {
	var rename func(model.Constraint) model.Constraint
	rename = func(c model.Constraint) model.Constraint {
		if v, isAtom := c.(model.Var); isAtom {
			return f.atom(t.Name(cnf.Lit(v + 1)))
		}
		return withParts(c, rename)
	}
	formula := s.Formula
	if formula == nil {
		formula = conjunction(t.ClausesOf(s))
	}
	return Statement{At: s.At, Text: t.Text(s), Formula: rename(formula)}
}

// statementBytes is about the memory that a short statement takes, with its rule.
const statementBytes = 400

// Encode makes a model with a rule for each statement, and returns its clauses. The theory
// takes over the statements.
func (f *Formulas) Encode(ctx context.Context, method Method) (*Theory, error) {
	if err := limit.Reserve(ctx, len(f.Statements), statementBytes); err != nil {
		return nil, err
	}
	t := &Theory{Atoms: append([]string{}, f.Atoms...), Statements: f.Statements, extraPrefix: prefixBeyond(f.Atoms)}
	m := new(model.Model)
	for _, name := range f.Atoms {
		m.NewBool(name)
	}
	names, multiplier := tseitin{model: m}, distributor{budget: maxDistributed}
	for i, s := range f.Statements {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		if method != Distribute {
			m.Require(s.Text, names.rewrite(s.Formula))
		} else if m.Require(s.Text, conjunction(multiplier.clauses(signed{s.Formula, true}))); multiplier.budget < 0 {
			return nil, s.At.Errorf("distribution would take more than %d literals; use --cnf tseitin", maxDistributed)
		}
	}
	// A textbook encoding keeps the order of the variables and of the rules.
	encoded, err := encode.Encode(ctx, m, encode.Options{Encoding: encode.Extended})
	if err != nil {
		return nil, err
	}
	t.Formula, t.meaning = encoded.Formula, t.meanings(names.parts)
	ends := make([]int, len(t.Statements))
	for origin := range encoded.Origins() {
		ends[origin.Rule] = origin.End
	}
	end := 0
	for i := range t.Statements {
		s := &t.Statements[i]
		s.First, s.End = end, max(end, ends[i]) // a statement may need no clause
		end = s.End
	}
	return t, nil
}
