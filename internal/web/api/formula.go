package api

import (
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/model"
)

// A formula is a problem's CNF, which knows how it came about. A model has one
// kind of formula and a theory another, and the lab shows both alike.
type formula interface {
	cnf() *cnf.Formula
	// meaning returns what a literal says about the problem's own unknowns, or false for an extra variable.
	meaning(cnf.Lit) (meaning, bool)
	// explain says what an extra variable stands for.
	explain(cnf.Var) string
	// origin returns the name and the variables of the rule behind a clause, counted from 0.
	origin(clause int) (string, []model.Var)
	// runs yields the clauses of each rule as its author wrote it, in any order. A rule may have several runs.
	runs() iter.Seq[run]
	// candidates returns the values that the formula leaves to each variable.
	candidates() [][]int
	// solution returns the checked values that a satisfying assignment stands for.
	solution(cnf.Assignment) (model.Assignment, error)
	// note explains what is surprising about the formula, or is "".
	note() string
	WriteDIMACS(io.Writer) error
}

// A run is the clauses from first up to, and not including, end.
type run struct {
	rule       string
	first, end int
}

// A meaning is what a literal says in the problem's terms.
type meaning struct {
	Text     string     `json:"text"`
	Variable *model.Var `json:"variable,omitempty"`
	Is       *int       `json:"is,omitempty"`
	IsNot    *int       `json:"isNot,omitempty"`
	AtLeast  *int       `json:"atLeast,omitempty"`
	AtMost   *int       `json:"atMost,omitempty"`
	// Extra is set for a variable that the encoding added.
	Extra *extra `json:"extra,omitempty"`
}

// An extra has a name that is short enough for a graph, and its explanation.
type extra struct {
	Name  string `json:"name"`
	Means string `json:"means"`
}

func extraMeaning(lit cnf.Lit, means string) meaning {
	return meaning{Text: negation(lit) + "(" + means + ")", Extra: &extra{extraName(lit.Var()), means}}
}

func extraName(v cnf.Var) string { return fmt.Sprintf("#%d", v) }

func atomMeaning(lit cnf.Lit, v model.Var, name string) meaning {
	value := 0
	if lit > 0 {
		value = 1
	}
	return meaning{Text: negation(lit) + name, Variable: &v, Is: &value}
}

func negation(lit cnf.Lit) string {
	if lit < 0 {
		return "¬"
	}
	return ""
}

// A compileRequest carries a problem and the way to encode it. Empty choices
// mean what they do on the command line.
type compileRequest struct {
	problemRequest
	Encoding    encode.Encoding    `json:"encoding"`
	AtMostOne   encode.AtMostOne   `json:"amo"`
	Cardinality encode.Cardinality `json:"cardinality"`
}

// compile returns the problem's formula, if there is room for perClause bytes for each clause.
func (r compileRequest) compile(ctx context.Context, perClause int) (formula, problem, error) {
	p, err := r.parse(ctx, read.Either)
	if err != nil {
		return nil, p, err
	}
	options := encode.Options{Encoding: r.Encoding, AtMostOne: r.AtMostOne, Cardinality: r.Cardinality, Describe: true}
	if err := p.reserveClauses(ctx, options, perClause); err != nil {
		return nil, p, err
	}
	if p.model == nil {
		return theoryFormula{p.Theory}, p, nil
	}
	c, err := clausal.Compile(ctx, p.Puzzle, options)
	if err != nil {
		return nil, p, err
	}
	return formulaOf(c), p, nil
}
