package cryptarithm

import (
	"cmp"
	"fmt"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// Model returns the puzzle's rules. It never fails, because Parse has made them.
//
// The letters are its first variables. Each column of an equation is a clue
// and one model.Linear, named as in "column 2: N + R + carry1 = E + 10*carry2",
// where column 1 is the rightmost and carry1 is the helper that it carries.
// "S is not 0" is a clue too, for each letter that starts a word.
func (p *Puzzle) Model() (*model.Model, error) { return p.model, nil }

// Obstacle says why the puzzle has no solution, where that is plain without
// solving it. Otherwise it returns "".
func (p *Puzzle) Obstacle() string { return cmp.Or(p.shortage(), p.oversizedPin()) }

// oversizedPin explains "A = 12" in base 16, where 12 is eighteen.
func (p *Puzzle) oversizedPin() string {
	for _, c := range p.comparisons() {
		letter, _ := c.left.(word)
		number, _ := c.right().(word)
		if c.op == "=" && c.isPin() && !letter.isNumber() && len(number) > 1 && number[0].value > 0 {
			return fmt.Sprintf("%s is one digit, and %s is not: numbers are read in base %d", p.text(letter), p.text(number), p.base)
		}
	}
	return ""
}

func (p *Puzzle) shortage() string {
	if len(p.letters) <= p.digits.Len() {
		return ""
	}
	return fmt.Sprintf("%d different letters but only %s", len(p.letters), english.Count(p.digits.Len(), "digit"))
}

// LeadingZeroModel returns a model of the further solutions that the option
// LeadingZeros would allow: those in which some word starts with 0.
func (p *Puzzle) LeadingZeroModel() *model.Model {
	var zeros model.AnyOf
	var clues []model.Clue
	for i, v := range p.nonzero() {
		zeros.Options = append(zeros.Options, model.In{Var: v, Values: model.Of(0)})
		clues = append(clues, model.Clue(i)) // compile adds these clues first
	}
	m := p.model.Without(clues...)
	m.Require("a word starts with 0", zeros)
	return m
}

// nonzero returns the letters that are kept from 0 because they start a word.
func (p *Puzzle) nonzero() []model.Var {
	if p.leadingZeros || !p.digits.Has(0) {
		return nil
	}
	return p.leading
}

// A compiler lowers expressions to digits, columns and carries.
type compiler struct {
	*Puzzle
	m *model.Model

	products    map[[2]model.Var][2]model.Var // the low and high digit of a product
	timesTables map[[2]model.Domain]timesTable
	numerals    map[string]numeral // by the sum that each spells
	divisions   []division         // one for each %
	temporaries int

	at   source.Position // of the operator being lowered
	size int
	// tooLarge is set at the first limit passed. From then on, sums come out as 0.
	tooLarge error
}

func (p *Puzzle) compile() (*model.Model, error) {
	c := &compiler{
		Puzzle:      p,
		m:           new(model.Model),
		products:    map[[2]model.Var][2]model.Var{},
		timesTables: map[[2]model.Domain]timesTable{},
		numerals:    map[string]numeral{},
	}
	letters := lists.Map(p.letters, func(letter string) model.Var { return c.m.NewVar(letter, p.digits) })
	for _, v := range p.nonzero() {
		name, notZero := p.letters[v]+" is not 0", model.In{Var: v, Values: p.digits.Minus(model.Of(0))}
		c.m.AddRule(meta.With(
			model.Rule{Name: name, Constraint: notZero, Clues: []model.Clue{c.m.NewClue(name)}},
			meta.Rule{Role: meta.RoleLeadingDigit},
		))
	}
	if shortage := p.shortage(); shortage != "" {
		// Said outright, because SAT solvers are slow to count pigeons and holes.
		c.m.Require(shortage, model.AnyOf{})
		return c.m, nil
	}
	c.m.Require("the letters differ", model.AllDifferent{Vars: letters})
	several := len(p.equations()) > 1
	for i, comparison := range p.comparisons() {
		var name label
		if several || comparison.isPin() {
			name = label{fmt.Sprintf("equation %d, ", i+1), fmt.Sprintf("eq%d.", i+1), fmt.Sprintf(" of equation %d", i+1)}
		}
		c.compare(comparison, name)
	}
	if c.tooLarge != nil {
		return nil, c.tooLarge
	}
	c.m.SplitOn(c.splitOrder(letters)...)
	return c.m, nil
}

// clue adds a rule that is a clue by itself.
func (c *compiler) clue(name string, rule model.Constraint) {
	c.m.Require(name, rule, c.m.NewClue(name))
}

// spend accounts for rules before they are made, and reports whether they fit.
func (c *compiler) spend(size int) bool {
	if c.size += size; c.size > maxSize && c.tooLarge == nil {
		c.tooLarge = c.at.Errorf("the puzzle is too large: its columns would have more than %d terms", maxSize)
	}
	return c.tooLarge == nil
}

// oriented returns the sides of an equation with a lone word on the right, so
// that the carries of a sum are positive whichever way it was written.
func (c comparison) oriented() (left, right expr) {
	_, leftIsWord := c.left.(word)
	_, rightIsWord := c.right().(word)
	if c.op == "=" && leftIsWord && !rightIsWord {
		return c.right(), c.left
	}
	return c.left, c.right()
}

func (c *compiler) compare(comparison comparison, name label) {
	c.at = comparison.at
	leftSide, rightSide := comparison.oriented()
	left, right := c.lower(leftSide), c.lower(rightSide)
	c.at = comparison.at
	text := c.text(chain{comparison.left, []link{comparison.link}})
	difference := c.add(c.multiply(left.numerator, right.denominator),
		c.negate(c.multiply(right.numerator, left.denominator)))
	switch op := comparison.op; op {
	case "=":
		c.equation(difference, text, name)
	case "!=":
		c.clue(text, c.nonzeroRule(difference))
	default:
		// Multiplying both sides by a negative denominator turned the order round.
		for _, denominator := range []sum{left.denominator, right.denominator} {
			if denominator.low.Sign() < 0 {
				difference = c.multiply(difference, denominator)
			}
		}
		if op[0] == '<' {
			difference = c.negate(difference)
		}
		if op == "<" || op == ">" {
			difference = c.add(difference, c.small(-1))
		}
		c.clue(text, c.nonNegativeRule(difference))
	}
}

// equation requires that s is 0, with a clue for each column.
func (c *compiler) equation(s sum, text string, name label) {
	if len(s.columns) == 1 {
		c.clue(text, s.columns[0].linear(model.Equal))
		return
	}
	c.requireZero(s, name, func(rule string) []model.Clue { return []model.Clue{c.m.NewClue(rule)} })
}

func (c *compiler) nonzeroRule(s sum) model.Constraint {
	var rule model.AnyOf
	for _, d := range c.numeral(s) {
		if !d.fixed {
			rule.Options = append(rule.Options, model.In{Var: d.variable, Values: c.domain(d).Minus(model.Of(0))})
		} else if d.value != 0 {
			return model.Linear{} // 0 = 0
		}
	}
	return rule
}

func (c *compiler) nonNegativeRule(s sum) model.Constraint {
	if len(s.columns) > 1 {
		digits := c.numeral(s)
		s = c.sumOf(digits[len(digits)-1:]) // the leading digit holds the sign
	}
	return c.negate(s).columns[0].linear(model.AtMost)
}
