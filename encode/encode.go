// Package encode turns a model into a CNF formula, and records what each
// variable means and which rule each clause came from.
//
// In a puzzle every integer variable is one-hot: a Boolean variable for each value.
// In a model with Booleans, wide integers or nested constraints, a variable gets the
// views that its rules need. Each kind of constraint has a file, and is encoded by
// its shape alone. A [Builder] offers the encodings of counts and sums on their own.
package encode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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

	Cardinality Cardinality
	// Selectors gives each clue a literal, in Result.Selectors. A rule then binds only
	// while those of all its clues hold. Pass the model as stated, and not narrowed.
	Selectors bool
	// Soft states the model's objective, in Result.Soft. Otherwise it is left out.
	Soft bool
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
	// Map gives the Booleans of the model's variables. Those of the blocks that have
	// a First come first in the formula.
	Map Map
	// Selectors is indexed by model.Clue.
	Selectors []cnf.Lit
	// The objective, or its negation if it is to be maximised, is Offset and the weights
	// of the Soft literals that do not hold.
	Soft   []Soft
	Offset int

	encoder  *encoder
	model    *model.Model
	sections []section
	meanings map[cnf.Var]string
}

// Encode returns a formula whose solutions, read through its Map, are exactly
// those of the model. A formula that would be too large is refused before its memory
// is spent, with an error that wraps errors.ErrUnsupported.
func Encode(ctx context.Context, m *model.Model, options Options) (*Result, error) {
	e, err := run(ctx, m, options, false)
	if err != nil {
		return nil, err
	}
	e.ctx, e.counted = context.Background(), true // for Literal
	return &e.Result, nil
}

// A Size says how large a formula is.
type Size struct{ Variables, Clauses, Literals int }

// Estimate returns the size of the formula that Encode would make, or its error. It
// keeps no clause, and does not spell out the pairs of an at-most-one.
func Estimate(ctx context.Context, m *model.Model, options Options) (Size, error) {
	options.Describe = false
	e, err := run(ctx, m, options, true)
	if err != nil {
		return Size{}, err
	}
	return Size{e.Formula.NumVars(), e.clauses, e.literals}, nil
}

func run(ctx context.Context, m *model.Model, options Options, dry bool) (*encoder, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	for thrift := 0; ; thrift++ {
		e := newEncoder(ctx, m, options)
		e.dry, e.thrift = dry, thrift
		switch err := attempt(e.encodeModel); {
		case errors.Is(err, errTooLavish):
		case err != nil && !errors.Is(err, errTooManyClauses) && ctx.Err() == nil && e.current.rule >= 0:
			return nil, fmt.Errorf("cannot encode %s: %w", m.Rules()[e.current.rule].Name, err)
		default:
			return e, err
		}
	}
}

// checked fills in the defaults.
func (o Options) checked() (Options, error) {
	o.Encoding = cmp.Or(o.Encoding, Compact)
	switch {
	case !slices.Contains(Encodings(), o.Encoding):
		return o, fmt.Errorf("unknown encoding %q", o.Encoding)
	case o.AtMostOne != "" && !slices.Contains(AtMostOnes(), o.AtMostOne):
		return o, fmt.Errorf("unknown at-most-one method %q", o.AtMostOne)
	case o.Arithmetic != "" && !slices.Contains(Arithmetics(), o.Arithmetic):
		return o, fmt.Errorf("unknown arithmetic %q", o.Arithmetic)
	case o.Cardinality != "" && !slices.Contains(Cardinalities(), o.Cardinality):
		return o, fmt.Errorf("unknown cardinality method %q", o.Cardinality)
	case o.Encoding.Textbook():
		o.AtMostOne = cmp.Or(o.AtMostOne, Pairwise)
	}
	return o, nil
}

func (e *encoder) encodeModel() {
	pairs := estimatePairs(e.domains)
	if e.crowded = pairs > pairwiseBudget; !e.dry && e.general {
		e.Formula.Grow(len(e.stated.Rules()))
		e.sections = make([]section, 0, len(e.stated.Rules())+1)
	} else if !e.dry && !e.crowded {
		e.Formula.Grow(pairs + 4*len(e.domains))
	}
	e.indexCages()
	e.variables()
	// Sums can only use the at-most-one groups that came before them.
	groupsFirst := e.general && e.options.Encoding == Compact && !e.refuted
	if groupsFirst {
		e.findAliases()
	}
	rules := e.stated.Rules()
	for _, groups := range [...]bool{true, false} {
		for i := range rules {
			if groups == (groupsFirst && e.isAtMostOne(rules[i].Constraint)) {
				e.rule(i, &rules[i])
			}
		}
	}
	if e.options.Soft && !e.refuted {
		e.objective()
	}
	if e.general {
		e.tieMarks()
		e.completeMap()
	}
}

// isAtMostOne spots the usual ways to say that at most one of some literals holds.
func (e *encoder) isAtMostOne(constraint model.Constraint) bool {
	switch c := constraint.(type) {
	case model.Linear:
		return c.Total == 1 && !slices.ContainsFunc(c.Terms, func(t model.Term) bool { return t.Coefficient != 1 || e.domains[t.Var].Len() > 2 })
	case model.Compare:
		_, isSum := c.A.(model.Sum)
		limit, _ := c.B.(model.Const)
		return isSum && limit == 1 && (c.Op == model.Equal || c.Op == model.AtMost)
	}
	return false
}

// isSwitched reports whether the rule binds only while the selectors of its clues hold.
func (e *encoder) isSwitched(rule model.Rule) bool { return e.options.Selectors && len(rule.Clues) > 0 }

func (e *encoder) rule(i int, rule *model.Rule) {
	if e.refuted || rule.Implied && e.options.Encoding.Textbook() {
		return
	}
	must(e.ctx.Err())
	e.begin(i, noVar)
	if e.options.Selectors {
		for _, clue := range rule.Clues {
			e.unless = append(e.unless, -e.Selectors[clue])
		}
	}
	must(e.constraint(i, rule))
	e.unless = nil
}

// constraint encodes the constraint of rule i.
func (e *encoder) constraint(i int, rule *model.Rule) error {
	switch c := rule.Constraint.(type) {
	case model.Linear:
		return e.linear(c, rule.Implied)
	case model.In:
		if !e.general {
			e.anyOf(c)
			return nil
		}
	case model.AnyOf:
		if !e.general {
			e.anyOf(c.Options...)
			return nil
		}
	case model.DistinctSum:
		if !e.general {
			return e.distinctSum(c, rule.Implied)
		}
	case model.Iff:
		if x := e.definedBy(i, c); x != nil {
			e.orderOf(x)
			return nil
		}
	}
	e.require(rule.Constraint, true)
	return nil
}
