package language

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// maxDepth is far above any formula that a person writes, and keeps the
// recursion over a formula shallow.
const maxDepth = 1000

// A Line is a line of text as a formula.
type Line struct {
	Formula *Formula
	// OrV says that the letter v was read as "or".
	OrV bool
	// JoinsFirst says that a connective follows the line's first word.
	JoinsFirst bool
}

// ParseLine reads a formula, or a clause whose literals only spaces keep apart.
func ParseLine(text string, at source.Position) (Line, error) {
	tokens, err := lex(text, at)
	if err != nil {
		return Line{}, err
	}
	p := parser{tokens: tokens, at: at}
	p.at.Column = utf8.RuneCountInString(text) + 1
	f, err := p.line()
	if err != nil {
		return Line{}, err
	}
	joins := len(tokens) > 2 && (isV(tokens[1]) || slices.Contains([]string{"&", "|", "->", "<->"}, tokens[1].text))
	return Line{f, p.orV, joins}, nil
}

// A parser reads one line. From loosest to tightest the connectives are
// <->, ->, |, & and -; the two arrows group to the right.
type parser struct {
	tokens []token
	at     source.Position // the end of the line
	depth  int
	// orV is set once the letter v has been read as "or".
	orV bool
}

func (p *parser) line() (*Formula, error) {
	if n := len(p.tokens); n > 1 && p.tokens[n-1].text == "0" && p.tokens[n-1].spaced {
		p.tokens = p.tokens[:n-1] // a habit from DIMACS
	}
	if clause := p.bareClause(); clause != nil {
		return clause, nil
	}
	f, err := p.equivalence()
	if err == nil && len(p.tokens) > 0 {
		if i := slices.IndexFunc(p.tokens, func(t token) bool { return isForeignConnective(t.text) }); i >= 0 {
			p.tokens = p.tokens[i:]
			return nil, p.expected("one of the connectives & | -> <->")
		}
		return nil, p.expected("a connective or the end of the line")
	}
	return f, err
}

// bareClause reads literals that only spaces or v keep apart, or returns nil.
func (p *parser) bareClause() *Formula {
	clause, orV := Apply(Or), false
	for rest := p.tokens; len(rest) > 0; rest = rest[1:] {
		if len(clause.Operands) > 0 && len(rest) > 1 && isV(rest[0]) {
			rest, orV = rest[1:], true
		}
		negated := rest[0].text == "-" && len(rest) > 1
		if !rest[0].spaced {
			return nil
		}
		if negated {
			rest = rest[1:]
		}
		inner := len(clause.Operands) > 0 && len(rest) > 1
		if !rest[0].isAtom || IsNumber(rest[0].text) || inner && !negated && isForeignConnective(rest[0].text) {
			return nil
		}
		literal := atomOrConstant(rest[0].text)
		if negated {
			literal = Apply(Not, literal)
		}
		clause.Operands = append(clause.Operands, literal)
	}
	p.orV = orV
	return clause
}

// atomOrConstant returns true as an empty "and", and false as an empty "or".
func atomOrConstant(name string) *Formula {
	switch strings.ToLower(name) {
	case "true":
		return Apply(And)
	case "false":
		return Apply(Or)
	}
	return &Formula{Atom: name}
}

// isForeignConnective keeps "a xor b" from being read as a clause of three atoms.
func isForeignConnective(word string) bool {
	return slices.Contains([]string{"xor", "xnor", "nand", "nor", "if", "then", "unless", "equiv"}, strings.ToLower(word))
}

func isV(t token) bool { return t.text == "v" || t.text == "V" }

// IsNumber reports whether the text has nothing but digits.
func IsNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (p *parser) take(sign string) bool {
	if len(p.tokens) == 0 {
		return false
	}
	if sign == "|" && isV(p.tokens[0]) {
		p.tokens[0].text = sign
	}
	if p.tokens[0].text != sign {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) expected(what string) error {
	if len(p.tokens) == 0 {
		return p.at.Errorf("expected %s, but the line ends", what)
	}
	at := p.at
	at.Column = p.tokens[0].column
	return at.Errorf("expected %s, found %.20q", what, p.tokens[0].text)
}

// nested calls parse one level down.
func (p *parser) nested(parse func() (*Formula, error)) (*Formula, error) {
	if p.depth++; p.depth > maxDepth {
		return nil, p.expected("a formula nested less deeply")
	}
	defer func() { p.depth-- }()
	return parse()
}

func (p *parser) equivalence() (*Formula, error) {
	left, err := p.implication()
	if err != nil || !p.take("<->") {
		return left, err
	}
	right, err := p.nested(p.equivalence)
	return Apply(Iff, left, right), err
}

func (p *parser) implication() (*Formula, error) {
	left, err := p.chain(Or, "|", p.conjunction)
	if err != nil || !p.take("->") {
		return left, err
	}
	right, err := p.nested(p.implication)
	return Apply(Or, Apply(Not, left), right), err
}

func (p *parser) conjunction() (*Formula, error) { return p.chain(And, "&", p.operand) }

func (p *parser) chain(c Connective, sign string, operand func() (*Formula, error)) (*Formula, error) {
	var operands []*Formula
	for more := true; more; more = p.take(sign) {
		f, err := operand()
		if err != nil {
			return nil, err
		}
		operands = append(operands, f)
	}
	if len(operands) == 1 {
		return operands[0], nil
	}
	return Apply(c, slices.Clip(operands)...), nil
}

func (p *parser) operand() (*Formula, error) {
	switch {
	case p.take("-"):
		f, err := p.nested(p.operand)
		return Apply(Not, f), err
	case p.take("("):
		f, err := p.nested(p.equivalence)
		if err == nil && !p.take(")") {
			err = p.expected(`a connective or ")"`)
		}
		return f, err
	case len(p.tokens) > 0 && p.tokens[0].isAtom:
		f := atomOrConstant(p.tokens[0].text)
		p.tokens = p.tokens[1:]
		return f, nil
	default:
		return nil, p.expected("an atom")
	}
}
