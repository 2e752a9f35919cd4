// Package encode turns a model into a CNF formula, and records what each variable means
// and which rule each clause came from. A [Builder] offers the encodings of counts and
// sums on their own, for a formula that has no model.
package encode

import (
	"context"

	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/model"
)

// Encode returns a formula whose solutions, read through its Map, are exactly
// those of the model. A formula that would be too large is refused before its memory
// is spent, with an error that wraps errors.ErrUnsupported.
func Encode(ctx context.Context, m *model.Model, options Options) (*Result, error) {
	e, err := encoder.Run(ctx, m, options, encoder.Extras{})
	if err != nil {
		return nil, err
	}
	return &e.Result, nil
}

// A Result is a formula with its provenance. It has these fields and methods:
//
//	Formula *cnf.Formula
//	Map     Map    // the Booleans of the model's variables
//	Soft    []Soft // with Options.Soft: the objective, or its negation if it is to be
//	Offset  int    // maximised, is Offset and the weights of the Soft that do not hold
//
//	Meaning(cnf.Var) string       // what a variable stands for, as in "r9c9=8" or "D+E>=7"
//	OriginOf(clause int) Origin   // where a clause came from, counted from 0
//	Origins() iter.Seq[Origin]    // each origin that has clauses, in the formula's order
type Result = encoder.Result

// An Origin is the reason for a run of clauses: a rule of the model, the objective, or the
// fact that a variable has one value.
//
//	Name       string
//	Rule       int         // an index into the model's Rules, or else -1
//	Vars       []model.Var // those that the rule is about
//	First, End int         // the clauses from First up to, and not including, End
type Origin = encoder.Origin

// A Soft is a literal that an objective would like to hold.
//
//	Lit     cnf.Lit
//	Weight  int  // what it costs if it does not, which is positive
//	Follows bool // it holds whenever the Soft before it does
type Soft = encoder.Soft

// A Map has a Block for each variable of the model, indexed by model.Var. Its method
// Lookup(cnf.Var) returns the variable and the value of a Boolean that is in a run.
type Map = integer.Map

// A Block has the Booleans of one variable.
//
//	Values model.Domain
//	First  cnf.Var // starts a run, with a Boolean for each value; Lit(value) returns it
//	Code   *Code   // spells a variable that has no run
//
// Runs come first in the formula. A variable with one value, or none, may have neither.
// A Boolean with a variable of its own has that as First, and also a Code.
type Block = integer.Block

// A Code spells a variable in literals, which it may share with others.
//
//	View View
//	Lits []cnf.Lit
type Code = integer.Code

// A View is a way to spell an integer.
type View = integer.View

// The views.
const (
	// DirectView has a literal for each value.
	DirectView = integer.DirectView
	// OrderView has a literal for each value but the least: "it is at least this". So a
	// Boolean has one.
	OrderView = integer.OrderView
	// BinaryView has the bits, lowest first. If a value is negative, the last is the sign.
	BinaryView = integer.BinaryView
)
