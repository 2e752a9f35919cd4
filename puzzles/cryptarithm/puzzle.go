// Package cryptarithm reads puzzles such as SEND + MORE = MONEY, in which each
// letter stands for a different digit, and states them as models: a rule for
// each column, joined by carries, as the sum would be done by hand.
package cryptarithm

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/model"
)

// The limits are far above any real puzzle. They keep a short text from asking
// for a great deal of memory.
const (
	maxText     = 1 << 20   // bytes
	maxWord     = 10_000    // letters and digits
	maxNesting  = 100       // parentheses and signs
	maxExponent = 1000      // after ^
	maxWidth    = 20_000    // digits of any value along the way
	maxSize     = 2_000_000 // terms of columns and rows of digit products
)

// A Puzzle is one or more equations over the same letters. It comes from Parse
// and is safe for concurrent use.
type Puzzle struct {
	statements []statement
	letters    []string
	// leading are the letters that start a word of two or more symbols.
	leading      []model.Var
	base         int
	digits       model.Domain
	leadingZeros bool
	model        *model.Model
}

// Kind returns "cryptarithm".
func (p *Puzzle) Kind() string { return "cryptarithm" }

// Letters returns the letters, in upper case and in order of appearance.
// Letter i is variable i of the model.
func (p *Puzzle) Letters() []string { return slices.Clone(p.letters) }

// Options returns the options in force. Base is always set, and Digits only if
// it leaves out a digit of the base.
func (p *Puzzle) Options() Options {
	o := Options{LeadingZeros: p.leadingZeros, Base: p.base}
	if p.digits.Len() < p.base {
		o.Digits = spellDigits(p.digits)
	}
	return o
}

// String returns the puzzle on one line, followed by each option that is not
// the default, as in "A + B = CD; base 8; digits 1-7; leading zeros".
func (p *Puzzle) String() string {
	return strings.Join(append([]string{p.spell(p.letter)}, p.Options().statements()...), "; ")
}

func (p *Puzzle) letter(v model.Var) string { return p.letters[v] }

func (p *Puzzle) spell(letter func(model.Var) string) string {
	out := printer{letter: letter}
	for i, s := range p.statements {
		if i > 0 {
			out.WriteString("; ")
		}
		out.chain(chain(s))
	}
	return out.String()
}
