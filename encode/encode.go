// Package encode turns a model into a CNF formula, and records what each
// variable means and which rule each clause came from.
//
// Every integer variable is one-hot: a Boolean variable for each value. Each
// kind of constraint has a file, and is encoded by its shape alone.
package encode

import (
	"context"
	"fmt"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// Options choose among the ways to encode. The zero Options give the compact
// encoding, with every other choice made by size.
type Options struct {
	Encoding   Encoding
	AtMostOne  AtMostOne
	Arithmetic Arithmetic
	// Describe records what the auxiliary variables mean, for Result.Meaning.
	Describe bool
}

// An Encoding says which variables and which redundant clauses there are.
type Encoding string

// The three textbook encodings give every value of every variable a Boolean, in
// order, and state givens as unit clauses. For an NxN grid, "row i, column j
// holds n" is N*N*i + N*j + n, with i and j from 0.
const (
	// Minimal says that a cell has at least one value, and a unit each at most once.
	Minimal Encoding = "minimal"
	// Efficient adds that a cell has at most one value.
	Efficient Encoding = "efficient"
	// Extended adds that a unit has each value at least once.
	Extended Encoding = "extended"
	// Compact is Extended with no Boolean for a variable that has one value left,
	// and with the model's implied rules. It is meant for a model that propagation has narrowed.
	Compact Encoding = "compact"
)

// Encodings lists the encodings.
func Encodings() []Encoding { return []Encoding{Minimal, Efficient, Extended, Compact} }

// Textbook reports whether the encoding states a model as it stands.
func (e Encoding) Textbook() bool { return e != Compact && e != "" }

// A Result is a formula with its provenance.
type Result struct {
	Formula *cnf.Formula
	// Map gives the Booleans of the model's variables. They come first in the
	// formula; the rest are auxiliary.
	Map Map

	model    *model.Model
	sections []section
	meanings map[cnf.Var]string
}

// Encode returns a formula whose solutions, read through its Map, are exactly
// those of the model.
func Encode(ctx context.Context, m *model.Model, options Options) (*Result, error) {
	e, err := newEncoder(m, options)
	if err != nil {
		return nil, err
	}
	e.variables()
	for i, rule := range m.Rules() {
		if e.refuted || rule.Implied && options.Encoding.Textbook() {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e.begin(i, noVar)
		if err := e.rule(rule); err != nil {
			return nil, fmt.Errorf("cannot encode %s: %w", rule.Name, err)
		}
		if e.Formula.NumClauses() > maxClauses {
			return nil, errTooManyClauses
		}
	}
	return &e.Result, nil
}

func (e *encoder) rule(rule model.Rule) error {
	switch c := rule.Constraint.(type) {
	case model.In:
		e.anyOf(c)
	case model.AnyOf:
		e.anyOf(c.Options...)
	case model.AllDifferent:
		e.allDifferent(c.Vars)
	case model.Relation:
		e.relation(c)
	case model.DistinctSum:
		return e.distinctSum(c, rule.Implied)
	case model.Linear:
		return e.linear(c, rule.Implied)
	case model.Table:
		return e.table(c)
	case model.Automaton:
		return e.automaton(c)
	default: // a rule that vanished from the formula would let wrong answers in
		return fmt.Errorf("there is no encoding of a %T", c)
	}
	return nil
}
