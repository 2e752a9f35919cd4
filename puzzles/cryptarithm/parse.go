package cryptarithm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// Parse reads one puzzle, on one line or stacked above a ruled line:
//
//	puzzle    = statement { (";" | "&&") statement }
//	statement = sum compare sum { compare sum } | "base" N | "digits" LIST | "leading zeros"
//	compare   = "=" | "==" | "!=" | "<" | "<=" | ">" | ">="
//	sum       = product { ("+" | "-") product }
//	product   = factor { ("*" | "/" | "%") factor }
//	factor    = "-" factor | (word | "(" sum ")") [ "^" N ]
//
// A word is a row of letters of any script and case, and of the digits 0 to 9.
// An error, such as for a puzzle too large to state, gives its line and column.
func Parse(text string, o Options) (*Puzzle, error) {
	start := source.Position{Line: 1, Column: 1}
	if len(text) > maxText {
		return nil, start.Errorf("the puzzle is longer than %d bytes", maxText)
	}
	lines, err := lex(text)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, start.Errorf("there is no equation")
	}
	tokens, err := joinLines(lines)
	if err != nil {
		return nil, err
	}
	puzzle, err := newPuzzle(o, tokens)
	if err != nil {
		return nil, err
	}
	last := tokens[len(tokens)-1]
	end := token{kind: endToken, at: last.at}
	end.at.Column += utf8.RuneCountInString(last.text)
	p := parser{Puzzle: puzzle, tokens: append(tokens, end), variables: map[string]model.Var{}}
	if err := p.puzzle(); err != nil {
		return nil, err
	}
	if len(puzzle.statements) == 0 {
		return nil, start.Errorf("there is no equation")
	}
	slices.Sort(puzzle.leading)
	puzzle.leading = slices.Compact(puzzle.leading)
	if puzzle.model, err = puzzle.compile(); err != nil {
		return nil, err
	}
	return puzzle, nil
}

// newPuzzle settles the options first, because the base says what is a digit.
func newPuzzle(o Options, tokens []token) (*Puzzle, error) {
	at := tokens[0].at // of the statement to blame if the digits do not suit the base
	for _, t := range tokens {
		if t.kind != optionToken {
			continue
		}
		before := o
		if err := o.set(t.text); err != nil {
			return nil, t.at.Errorf("%v", err)
		}
		if o.Digits != before.Digits {
			at = t.at
		}
	}
	digits, err := o.domain()
	if err != nil {
		return nil, at.Errorf("%v", err)
	}
	return &Puzzle{base: o.base(), digits: digits, leadingZeros: o.LeadingZeros}, nil
}

type parser struct {
	*Puzzle
	tokens    []token // those not yet read, and the end
	variables map[string]model.Var
	depth     int
}

func (t token) describe() string {
	switch t.kind {
	case endToken:
		return "the end"
	case ruleToken:
		return "a ruled line"
	default:
		return fmt.Sprintf("%.40q", t.text)
	}
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.tokens[0]
	if t.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) expected(what string) error {
	t, hint := p.peek(), ""
	if strings.EqualFold(t.text, "x") {
		hint = " (a letter is always an unknown: to multiply, write * or ×)"
	}
	return t.at.Errorf("expected %s, found %s%s", what, t.describe(), hint)
}

func (p *parser) puzzle() error {
	for p.peek().kind != endToken {
		if p.peek().is(";") || p.peek().kind == optionToken {
			p.next()
		} else if err := p.statement(); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) statement() error {
	c, err := p.chain(p.sum, "=", "!=", "<", "<=", ">", ">=")
	switch t := p.peek(); {
	case err != nil:
		return err
	case t.is(")"):
		return t.at.Errorf(`this ")" has no "("`)
	case t.kind != endToken && !t.is(";"):
		return p.expected("an operator")
	case len(c.rest) == 0:
		return p.expected(`"=" or another comparison`)
	}
	p.statements = append(p.statements, statement(c))
	return nil
}

func (p *parser) chain(operand func() (expr, error), ops ...string) (c chain, err error) {
	c.first, err = operand()
	for err == nil && slices.ContainsFunc(ops, p.peek().is) {
		t := p.next()
		l := link{op: t.text, at: t.at}
		l.operand, err = operand()
		c.rest = append(c.rest, l)
	}
	return c, err
}

// plain unwraps a chain of one operand.
func plain(c chain, err error) (expr, error) {
	if len(c.rest) == 0 {
		return c.first, err
	}
	return c, err
}

func (p *parser) sum() (expr, error)     { return plain(p.chain(p.product, "+", "-")) }
func (p *parser) product() (expr, error) { return plain(p.chain(p.factor, "*", "/", "%")) }

func (p *parser) factor() (expr, error) {
	if p.depth > maxNesting {
		return nil, p.peek().at.Errorf("the expression is nested more than %d deep", maxNesting)
	}
	p.depth++
	defer func() { p.depth-- }()
	if p.peek().is("-") {
		p.next()
		operand, err := p.factor()
		return negation{operand}, err
	}
	operand, err := p.atom()
	if err != nil || !p.peek().is("^") {
		return operand, err
	}
	at := p.next().at
	exponent, err := p.exponent()
	return power{operand, exponent, at}, err
}

func (p *parser) exponent() (int, error) {
	t := p.next()
	text := fold(t.text)
	if t.kind != wordToken || strings.Trim(text, "0123456789") != "" {
		return 0, t.at.Errorf("an exponent must be a number, found %s", t.describe())
	}
	exponent, err := strconv.Atoi(text)
	if err != nil || exponent > maxExponent {
		return 0, t.at.Errorf("an exponent can be at most %d", maxExponent)
	}
	if p.peek().is("^") {
		return 0, p.peek().at.Errorf("a power of a power needs parentheses, as in (A ^ 2) ^ 3")
	}
	return exponent, nil
}

func (p *parser) atom() (expr, error) {
	if p.peek().kind == wordToken {
		return p.word(p.next())
	}
	if !p.peek().is("(") {
		return nil, p.expected("a word or a number")
	}
	p.next()
	inner, err := p.sum()
	if err != nil {
		return nil, err
	}
	if !p.peek().is(")") {
		return nil, p.expected(`an operator or ")"`)
	}
	p.next()
	return group{inner}, nil
}

func (p *parser) word(t token) (expr, error) {
	if len(t.symbols) > maxWord {
		return nil, t.at.Errorf("a word can have at most %d letters", maxWord)
	}
	if t.quoted && len(t.symbols) > 1 && p.base != 10 {
		return nil, t.at.Errorf("in quotes, %s may be meant in base 10; write it in base %d, without them", t.text, p.base)
	}
	w := make(word, len(t.symbols))
	for i, s := range t.symbols {
		if s.text[0] > '9' {
			w[i].variable = p.variable(s.text)
			continue
		}
		w[i] = digit{value: int(s.text[0] - '0'), fixed: true}
		if w[i].value >= p.base {
			return nil, s.at.Errorf("%s is not a digit in base %d", s.text, p.base)
		}
	}
	if len(w) > 1 && !w[0].fixed {
		p.leading = append(p.leading, w[0].variable)
	}
	return w, nil
}

func (p *parser) variable(letter string) model.Var {
	v, ok := p.variables[letter]
	if !ok {
		v = model.Var(len(p.letters))
		p.variables[letter] = v
		p.letters = append(p.letters, letter)
	}
	return v
}
