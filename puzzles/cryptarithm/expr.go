package cryptarithm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// An expr is a word, chain, group, negation or power.
type expr interface{ isExpr() }

// A word is a row of letters and digits, the most significant first.
type word []digit

// A digit is a variable, or a fixed value.
type digit struct {
	variable model.Var
	value    int
	fixed    bool
}

// A chain joins operands by operators of one precedence, from the left. It is
// flat so that a sum of many words is no deeper than a sum of two.
type chain struct {
	first expr
	rest  []link
}

type link struct {
	op      string
	at      source.Position
	operand expr
}

// A statement is a chain of comparisons, each between two neighbours.
type statement chain

type group struct{ inner expr }

type negation struct{ operand expr }

type power struct {
	operand  expr
	exponent int
	at       source.Position
}

func (word) isExpr()     {}
func (chain) isExpr()    {}
func (group) isExpr()    {}
func (negation) isExpr() {}
func (power) isExpr()    {}

// A comparison is one link of a statement, with its left side.
type comparison struct {
	left expr
	link
}

func (c comparison) right() expr { return c.operand }

// isPin reports whether c only compares a single letter with a number.
func (c comparison) isPin() bool {
	left, _ := c.left.(word)
	right, _ := c.right().(word)
	return len(left) == 1 && right.isNumber() || len(right) == 1 && left.isNumber()
}

func (w word) isNumber() bool {
	return len(w) > 0 && !slices.ContainsFunc(w, func(d digit) bool { return !d.fixed })
}

func (p *Puzzle) comparisons() []comparison {
	var list []comparison
	for _, s := range p.statements {
		left := s.first
		for _, l := range s.rest {
			list = append(list, comparison{left, l})
			left = l.operand
		}
	}
	return list
}

// equations returns the comparisons that are not pins.
func (p *Puzzle) equations() []comparison {
	return slices.DeleteFunc(p.comparisons(), comparison.isPin)
}

// A printer spells expressions, with single spaces around operators.
type printer struct {
	strings.Builder
	letter func(model.Var) string
}

func (p *Puzzle) text(e expr) string {
	out := printer{letter: p.letter}
	out.expr(e)
	return out.String()
}

func (out *printer) expr(e expr) {
	switch e := e.(type) {
	case word:
		for _, d := range e {
			out.WriteString(d.spell(out.letter))
		}
	case chain:
		out.chain(e)
	case group:
		out.WriteByte('(')
		out.expr(e.inner)
		out.WriteByte(')')
	case negation:
		out.WriteByte('-')
		out.expr(e.operand)
	case power:
		out.expr(e.operand)
		out.WriteString(" ^ " + strconv.Itoa(e.exponent))
	}
}

func (out *printer) chain(c chain) {
	out.expr(c.first)
	for _, l := range c.rest {
		out.WriteString(" " + l.op + " ")
		out.expr(l.operand)
	}
}

func (d digit) spell(letter func(model.Var) string) string {
	if d.fixed {
		return spellDigit(d.value)
	}
	return letter(d.variable)
}

func spellDigit(value int) string { return strconv.FormatInt(int64(value), MaxBase) }
