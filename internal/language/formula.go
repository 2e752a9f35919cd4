// Package language reads formulas and models as people type them. The two share
// their names, and the connectives in their many spellings. It knows only syntax:
// package ground gives a model its meaning.
package language

import (
	"strconv"
	"strings"
)

// A Formula is an atom, or a connective with its operands.
type Formula struct {
	Connective Connective
	Atom       string
	Operands   []*Formula
}

// A Connective says how a formula is made of its operands.
type Connective int

// The connectives. "And" and "or" take any number of operands; an implication
// is stored as the "or" that it means.
const (
	Atom Connective = iota
	Not
	And
	Or
	Iff
)

// Apply joins the operands by the connective.
func Apply(c Connective, operands ...*Formula) *Formula {
	return &Formula{Connective: c, Operands: operands}
}

// EachAtom visits the atoms from left to right.
func (f *Formula) EachAtom(visit func(name string)) {
	if f.Connective == Atom {
		visit(f.Atom)
	}
	for _, operand := range f.Operands {
		operand.EachAtom(visit)
	}
}

// String spells the formula with all its brackets.
func (f *Formula) String() string {
	operands := make([]string, len(f.Operands))
	for i, operand := range f.Operands {
		operands[i] = operand.String()
	}
	switch {
	case f.Connective == Atom:
		return f.Atom
	case len(operands) == 0:
		return strconv.FormatBool(f.Connective == And)
	case f.Connective == Not:
		return "(not " + operands[0] + ")"
	default:
		return "(" + strings.Join(operands, [...]string{And: " & ", Or: " | ", Iff: " <-> "}[f.Connective]) + ")"
	}
}
