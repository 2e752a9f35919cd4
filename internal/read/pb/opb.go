package pb

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/wcnf"
	"github.com/clausal-sat/clausal/internal/text/dimacs"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// ReadOPB reads the format of the Pseudo-Boolean Competitions:
//
//	file       = [("min:" | "max:") sum ";"] {sum relation number ";"}
//	sum        = {number ["*"] literal {["*"] literal}}
//	literal    = ["~"] "x" digits
//
// Several literals in a term are a product. A line that starts with "*" is a comment.
func ReadOPB(ctx context.Context, name string, r io.Reader) (*Problem, error) {
	p := opbParser{ctx: ctx, lines: dimacs.NewLines(name, r), products: map[string]cnf.Lit{}, text: new(strings.Builder)}
	for p.next(); p.err == nil && p.token != nil; p.next() {
		p.statement()
	}
	warnings := p.checkCounts()
	if p.err != nil {
		return nil, p.err
	}
	problem := &Problem{Warnings: warnings, kind: OPB, text: p.text, numVars: p.numVars}
	return problem.with(p.model(ctx))
}

// An opbParser reads one token ahead. After its first error there are no more tokens.
type opbParser struct {
	builder
	ctx   context.Context
	lines *dimacs.Lines
	// token is nil at the end. It and rest are slices of the current line.
	token, rest []byte
	tokens      int
	err         error
	text        *strings.Builder

	// size is the sum of the numbers of the statement at hand, without their signs.
	size           int
	numConstraints int
	products       map[string]cnf.Lit // by their names

	headerAt                          source.Position
	declaredVars, declaredConstraints int
}

// fail blames the token at hand.
func (p *opbParser) fail(format string, args ...any) {
	switch {
	case p.err != nil:
	case p.token == nil:
		p.err = p.lines.At.Errorf(`the last statement has no ";", so the file may be cut short`)
	default:
		p.err = p.lines.ErrorAt(p.token, fmt.Sprintf(format, args...))
	}
	p.token = nil
}

func (p *opbParser) is(text string) bool { return string(p.token) == text }

// next moves on by one token: a relation, one of ; * + - or a word.
func (p *opbParser) next() {
	if p.token, p.rest = nil, bytes.TrimSpace(p.rest); p.err == nil {
		p.err = limit.Step(p.ctx, p.tokens)
	}
	for p.err == nil && len(p.rest) == 0 {
		line, ok := p.lines.Next()
		if !ok {
			p.err = p.lines.Err()
			return
		}
		if line[0] != '*' {
			p.rest = line
		} else if !p.header(line) {
			continue
		}
		p.text.Write(line)
		p.text.WriteByte('\n')
	}
	if p.err != nil {
		return
	}
	length := bytes.IndexAny(p.rest, " \t;*+-<>=!≥≤≠")
	switch colon := bytes.IndexByte(p.rest[:min(len(p.rest), len("min:"))], ':'); {
	case colon > 0 && (length < 0 || colon < length):
		length = colon + 1
	case length < 0:
		length = len(p.rest)
	case length == 0 && len(p.rest) > 1 && p.rest[1] == '=':
		length = 2
	case length == 0:
		_, length = utf8.DecodeRune(p.rest)
	}
	if digits := length - len(bytes.TrimLeft(p.rest[:length], "0123456789")); digits > 0 && digits < length && (p.rest[digits] == 'x' || p.rest[digits] == '~') {
		length = digits // as in 3x1
	}
	p.token, p.rest, p.tokens = p.rest[:length], p.rest[length:], p.tokens+1
}

var counts = source.Pattern(`^\*\s*#variable=\s*(\d+)\s+#constraint=\s*(\d+)`)

// header reports whether a comment is the one that has the counts, and takes them in.
func (p *opbParser) header(comment []byte) bool {
	if p.tokens > 0 || p.headerAt.Line > 0 {
		return false
	}
	match := counts().FindSubmatch(comment)
	if match == nil {
		return false
	}
	p.headerAt = p.lines.At
	p.declaredVars, _ = strconv.Atoi(string(match[1])) // too many digits give the largest number
	p.declaredConstraints, _ = strconv.Atoi(string(match[2]))
	if p.declaredVars > dimacs.MaxVars {
		p.err = p.headerAt.Errorf("%.20s variables are beyond the limit of %d", match[1], dimacs.MaxVars)
	}
	return true
}

// checkCounts refuses a file that has lost constraints, since its answer would look like that of the whole.
func (p *opbParser) checkCounts() (warnings []error) {
	switch p.numVars = max(p.numVars, p.declaredVars); {
	case p.err != nil:
	case p.headerAt.Line == 0 && p.tokens == 0:
		p.err = source.Position{File: p.lines.At.File}.Errorf("there is no objective or constraint")
	case p.numConstraints < p.declaredConstraints:
		p.err = p.headerAt.Errorf("the header says %d constraints, but the file has only %d, so it may be cut short", p.declaredConstraints, p.numConstraints)
	case p.headerAt.Line > 0 && (p.numVars > p.declaredVars || p.numConstraints > p.declaredConstraints):
		return []error{p.headerAt.Errorf("the header says %d variables and %d constraints, but the file has %d and %d",
			p.declaredVars, p.declaredConstraints, p.numVars, p.numConstraints)}
	}
	return nil
}

var relations = map[string]model.Op{
	">=": model.AtLeast, "=": model.Equal, "<=": model.AtMost, ">": model.Greater, "<": model.Less, "!=": model.NotEqual,
	"≥": model.AtLeast, "≤": model.AtMost, "≠": model.NotEqual,
}

// statement reads up to the semicolon.
func (p *opbParser) statement() {
	switch p.size = 0; {
	case p.is("soft:") || p.token[0] == '[':
		p.fail("this is WBO, which has soft constraints; give each a variable that excuses it, and a term in min:")
	case (p.is("min:") || p.is("max:")) && p.hasObjective:
		p.fail("a second objective")
	case p.is("min:") || p.is("max:"):
		p.hasObjective, p.maximize = true, p.is("max:")
		p.next()
		p.objective = p.sum()
	default:
		p.numConstraints++
		c := constraint{number: p.numConstraints, terms: p.sum()}
		op, ok := relations[string(p.token)]
		if !ok {
			p.fail("expected a term such as +3 x1, or one of >= = <=, found %.20q", p.token)
		}
		p.next()
		c.op, c.bound = op, p.number()
		p.add(c)
	}
	if !p.is(";") {
		p.fail(`expected ";", found %.20q`, p.token)
	}
}

func (p *opbParser) sum() (terms []term) {
	for p.token != nil && strings.IndexByte("+-0123456789", p.token[0]) >= 0 {
		terms = append(terms, term{p.number(), p.product()})
	}
	return terms
}

func (p *opbParser) number() int {
	sign := 1
	if p.is("-") {
		sign = -1
	}
	if p.is("-") || p.is("+") {
		p.next()
	}
	n, _ := strconv.ParseUint(string(p.token), 10, 64) // too many digits give the largest number
	switch {
	case p.token == nil || len(bytes.Trim(p.token, "0123456789")) > 0:
		p.fail("expected a whole number, found %.20q", p.token)
	case n > uint64(wcnf.MaxSum-p.size):
		p.fail("the number %.40s takes the sum of the statement's numbers beyond the limit of %d", p.token, wcnf.MaxSum)
	default:
		p.size += int(n)
	}
	p.next()
	return sign * int(n)
}

// product returns a literal that holds exactly when all those of a term do.
func (p *opbParser) product() cnf.Lit {
	var negated []cnf.Lit
	for len(negated) == 0 || p.token != nil && strings.IndexByte("x~*", p.token[0]) >= 0 {
		if p.is("*") {
			p.next()
		}
		negated = append(negated, -p.literal())
	}
	if len(negated) == 1 || p.err != nil {
		return -negated[0]
	}
	slices.SortFunc(negated, func(a, b cnf.Lit) int { return cmp.Compare(a.Var(), b.Var()) })
	factors := lists.Map(negated, func(lit cnf.Lit) string { return strings.Replace(fmt.Sprint("x", -lit), "x-", "not x", 1) })
	name := strings.Join(factors, " and ")
	if p.products[name] == 0 {
		p.products[name] = p.noneOf(negated, func() string { return name })
	}
	return p.products[name]
}

func (p *opbParser) literal() cnf.Lit {
	name, isNegated := bytes.CutPrefix(p.token, []byte("~"))
	digits, isVariable := bytes.CutPrefix(name, []byte("x"))
	v, _ := strconv.ParseUint(string(digits), 10, 31) // 0 for no number, and the largest for too many digits
	switch {
	case !isVariable || v == 0 || digits[0] == '0':
		p.fail("expected a literal such as x1 or ~x1, numbered from 1, found %.20q", p.token)
	case v > dimacs.MaxVars:
		p.fail("%.20s is beyond the limit of %d variables", name, dimacs.MaxVars)
	}
	p.numVars = max(p.numVars, int(v))
	if p.next(); isNegated {
		return -cnf.Lit(v)
	}
	return cnf.Lit(v)
}

// add keeps a constraint, as a clause if it is one: most are, and a rule takes far more memory.
func (p *opbParser) add(c constraint) {
	if clause, ok := c.asClause(); ok {
		p.addClause(c.number, clause)
	} else {
		p.constraints = append(p.constraints, c)
	}
}

// asClause reports whether the constraint says that one of some literals holds. That is so if,
// with the coefficients made positive, each reaches the bound alone.
func (c constraint) asClause() (clause []cnf.Lit, ok bool) {
	sign := 1
	if c.op == model.AtMost {
		sign = -1
	} else if c.op != model.AtLeast {
		return nil, false
	}
	bound, least := sign*c.bound, model.MaxValue
	for _, t := range c.terms {
		if t.coefficient *= sign; t.coefficient < 0 {
			t, bound = term{-t.coefficient, -t.lit}, bound-t.coefficient
		}
		clause, least = append(clause, t.lit), min(least, t.coefficient)
	}
	return clause, 0 < bound && bound <= least
}
