package language

import (
	"slices"
	"strconv"
	"strings"
)

// maxDepth is far above any expression that a person writes, and keeps the
// recursion over one shallow.
const maxDepth = 1000

const anOperand = "a name, a number or a bracket"

// A modelParser reads one statement or formula, by recursive descent. There is a method for
// each level of precedence, and they stand here from the loosest to the tightest.
type modelParser struct {
	src      *Source
	words    []word // those still to read; the last is an endWord, and stays
	read     int    // the offset at which the last word that was read ends
	depth    int
	declared map[string]bool
	// ofAtoms is set for a formula over named atoms, in which brackets only group.
	ofAtoms bool
}

func (p *modelParser) peek() word { return p.words[0] }

func (p *modelParser) take(kind string) bool {
	if p.words[0].kind != kind {
		return false
	}
	p.read, p.words = p.words[0].offset+len(p.words[0].text), p.words[1:]
	return true
}

func (p *modelParser) need(kind string) word {
	w := p.peek()
	if !p.take(kind) {
		if kind != nameWord {
			kind = strconv.Quote(kind)
		}
		p.expected(kind)
	}
	return w
}

func (p *modelParser) expected(what string) {
	if p.ofAtoms {
		p.expectedInFormula(what)
	}
	w := p.peek()
	if w.kind == endWord {
		p.src.Fail(w.offset, "expected %s, but the statement ends; to go on in the next line, indent that", what)
	}
	p.src.Fail(w.offset, "expected %s, found %.20q%s", what, w.text, p.hint())
}

func (p *modelParser) end() {
	switch w := p.peek(); {
	case w.kind == endWord:
	case w.text == "v":
		p.src.Fail(w.offset, `v is a name in a model; write | or "or"`)
	case p.src.indent(w.offset) > 0 && isBlank(p.src.Text[p.src.lineStart(w.offset):w.offset]):
		p.src.Fail(w.offset, "this line is indented, so it goes on with the statement above, but no operator joins them")
	default:
		p.expected("an operator or the end of the statement")
	}
}

func isBlank(text string) bool { return !(&scanner{src: &Source{Text: text}}).skipBlanks() }

// open takes an opening bracket, and returns the one that will close it, or "".
func (p *modelParser) open() string {
	for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"{", "}"}} {
		if p.take(pair[0]) {
			return pair[1]
		}
	}
	return ""
}

func (p *modelParser) node(op Op, w word, args ...*Expr) *Expr {
	return &Expr{Op: op, At: w.offset, Source: p.src, Args: args}
}

// deeper counts a level of the tree, until the caller puts p.depth back.
func (p *modelParser) deeper() {
	if p.depth++; p.depth > maxDepth {
		p.expected("an expression nested less deeply")
	}
}

func (p *modelParser) nested(parse func() *Expr) *Expr {
	depth := p.depth
	p.deeper()
	e := parse()
	p.depth = depth
	return e
}

func (p *modelParser) expression() *Expr { return p.nested(p.equivalence) }

func (p *modelParser) equivalence() *Expr { return p.rightward(OpIff, "<->", p.implication) }
func (p *modelParser) implication() *Expr { return p.rightward(OpImplies, "->", p.disjunction) }
func (p *modelParser) disjunction() *Expr { return p.chain(OpOr, "|", p.parity) }
func (p *modelParser) parity() *Expr      { return p.rightward(OpXor, "xor", p.conjunction) }
func (p *modelParser) conjunction() *Expr { return p.chain(OpAnd, "&", p.comparison) }

func (p *modelParser) rightward(op Op, sign string, operand func() *Expr) *Expr {
	left := operand()
	if w := p.peek(); p.take(sign) {
		return p.node(op, w, left, p.nested(func() *Expr { return p.rightward(op, sign, operand) }))
	}
	return left
}

func (p *modelParser) chain(op Op, sign string, operand func() *Expr) *Expr {
	first := operand()
	if p.peek().kind != sign {
		return first
	}
	e := p.node(op, p.peek(), first)
	for p.take(sign) {
		e.Args = append(e.Args, operand())
	}
	return e
}

var comparisons = []string{"=", "!=", "<", "<=", ">", ">="}

// comparison reads a chain such as 1 <= x < y as mathematics does: each link holds.
func (p *modelParser) comparison() *Expr {
	left := p.span()
	w := p.peek()
	if w.kind == "not" && p.words[1].kind == "in" {
		p.words = p.words[1:]
		w.kind = "not in"
	}
	if p.take("in") || p.take("not in") {
		e := p.node(OpIn, w, left, p.span())
		if w.kind != "in" {
			e = p.node(OpNot, w, e)
		}
		return e
	}
	var links []*Expr
	for ; slices.Contains(comparisons, w.kind); w = p.peek() {
		p.take(w.kind)
		link := p.node(OpCompare, w, left, p.span())
		link.Name, left, links = w.kind, link.Args[1], append(links, link)
	}
	switch len(links) {
	case 0:
		return left
	case 1:
		return links[0]
	}
	return p.node(OpAnd, word{offset: links[0].At}, links...)
}

func (p *modelParser) span() *Expr {
	low := p.sum()
	if w := p.peek(); p.take("..") {
		return p.node(OpRange, w, low, p.sum())
	}
	return low
}

func (p *modelParser) sum() *Expr {
	first := p.product()
	if w := p.peek(); w.kind != "+" && w.kind != "-" {
		return first
	}
	e := p.node(OpAdd, p.peek(), first)
	for {
		switch w := p.peek(); {
		case p.take("+"):
			e.Args = append(e.Args, p.product())
		case p.take("-"):
			e.Args = append(e.Args, p.node(OpSubtract, w, p.product()))
		default:
			return e
		}
	}
}

var products = map[string]Op{"*": OpTimes, "/": OpDivide, "%": OpModulo}

func (p *modelParser) product() *Expr {
	e, depth := p.prefixed(), p.depth
	for w := p.peek(); products[w.kind] != 0; w = p.peek() {
		p.take(w.kind)
		p.deeper()
		e = p.node(products[w.kind], w, e, p.prefixed())
	}
	p.depth = depth
	return e
}

// prefixed reads the forms that start with a sign or a word. Each may stand wherever
// an operand may, and takes as much as its own precedence allows.
func (p *modelParser) prefixed() *Expr {
	switch w := p.peek(); {
	case p.take("-"):
		return p.node(OpMinus, w, p.nested(p.prefixed))
	case p.take("not"):
		return p.node(OpNot, w, p.nested(p.comparison))
	case p.take("forall"):
		return p.quantified(p.node(OpForall, w))
	case p.take("exists"):
		return p.quantified(p.node(OpExists, w))
	case p.take("if"):
		e := p.node(OpIf, w, p.expression())
		for _, keyword := range []string{"then", "else"} {
			p.need(keyword)
			e.Args = append(e.Args, p.expression())
		}
		return e
	}
	if p.ofAtoms {
		return p.primary()
	}
	return p.selected(p.primary())
}

func (p *modelParser) quantified(e *Expr) *Expr {
	e.Loops = p.loops()
	p.need(":")
	e.Args = []*Expr{p.expression()}
	return e
}

// applied reads the brackets after an operand. It makes one node of q[i][j] and q(i,j).
func (p *modelParser) applied(e *Expr) *Expr {
	for isFirst := true; (p.peek().kind == "(" || p.peek().kind == "[") && e.Op != OpNumber && e.Op != OpTruth; isFirst = false {
		args := p.arguments(p.open())
		if isFirst {
			e = p.node(OpApply, word{offset: e.At}, e)
		}
		e.Args = append(e.Args, args...)
	}
	return e
}

func (p *modelParser) primary() *Expr {
	w := p.peek()
	e := p.node(OpNumber, w)
	switch {
	case p.take(numberWord):
		var err error
		if e.Number, err = strconv.Atoi(w.text); err != nil {
			p.src.Fail(w.offset, "this number is too large")
		}
	case p.take(quotedWord):
		e.Op, e.Name = OpText, strings.Trim(w.text, quotes)
	case p.take("true"):
		e.Op, e.Number = OpTruth, 1
	case p.take("false"):
		e.Op = OpTruth
	case p.startsTable():
		p.table(e)
	case p.take(nameWord):
		e.Op, e.Name = OpName, w.text
		if !p.ofAtoms {
			p.refuseMisplacedPrefer(w)
			p.refuseMisspeltKeyword(w)
		}
	default:
		closing := p.open()
		if closing == "" || p.ofAtoms && p.peek().kind == closing {
			p.expected(anOperand)
		}
		e.Op, e.Args = OpList, p.arguments(closing)
		if closing == ")" && len(e.Args) == 1 && e.Args[0].Op != OpFor {
			return e.Args[0]
		}
	}
	return e
}

// arguments reads up to the closing bracket. A comma may follow the last one.
func (p *modelParser) arguments(closing string) (args []*Expr) {
	for !p.take(closing) {
		e := p.expression()
		if w := p.peek(); p.take("for") {
			e = p.node(OpFor, w, e)
			e.Loops = p.loops()
		}
		if args = append(args, e); !p.take(",") {
			p.need(closing)
			break
		}
	}
	return args
}
