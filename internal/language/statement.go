package language

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The first line that marks a text as a model, whatever its file is called.
const (
	ModelMark    = "clausal"
	ModelVersion = 1
)

// ParseModel reads the statements of a model. Names that are known from elsewhere are no keywords in it.
func ParseModel(ctx context.Context, src *Source, known ...string) (statements []Statement, err error) {
	err = abort.Catch(func() {
		s, declared := scanner{ctx: ctx, src: src}, map[string]bool{}
		for _, name := range known {
			declared[name] = true
		}
		s.version()
		for words := s.statement(); words != nil; words = s.statement() {
			p := modelParser{src: src, words: words, declared: declared}
			if len(statements) == cap(statements) {
				src.StopAt(words[0].offset, limit.Reserve(ctx, len(statements), bytesPerStatement))
			}
			statements = append(statements, p.statements()...)
		}
	})
	return statements, err
}

// ParseRule reads a text that is one formula, however its lines are indented. It may
// start with a name. A param's value is read in the same way.
func ParseRule(src *Source) (rule Statement, err error) {
	err = abort.Catch(func() {
		s, p := scanner{ctx: context.Background(), src: src}, modelParser{src: src}
		end := word{kind: endWord}
		for words := s.statement(); words != nil; words = s.statement() {
			p.words, end = append(p.words, words[:len(words)-1]...), words[len(words)-1]
		}
		p.words = append(p.words, end)
		rule = p.rule()
		p.end()
	})
	return rule, err
}

var markLine = source.Pattern(`^\s*` + ModelMark + `\s+\d+\s*(#.*)?$`)

// IsModelMark reports whether a line is "clausal 1", or that of another version.
func IsModelMark(line string) bool {
	return strings.Contains(line, ModelMark) && markLine().MatchString(line)
}

// version passes the line that marks a model, if it is there.
func (s *scanner) version() {
	s.skipBlanks()
	if line, _, _ := strings.Cut(s.src.Text[s.offset:], "\n"); IsModelMark(line) {
		s.next()
		s.skipBlanks()
		if w := s.next(); w.text != strconv.Itoa(ModelVersion) {
			s.src.Fail(w.offset, "the model has version %.20s, and this clausal reads up to %d: use a newer one", w.text, ModelVersion)
		}
	}
}

// keyword takes a word that starts a statement. These words are not reserved, so a
// model that declares one as a name means that name.
func (p *modelParser) keyword(spellings ...string) bool {
	w := p.peek()
	if w.kind != nameWord || !slices.Contains(spellings, w.text) || p.declared[w.text] && !startsOperand(p.words[1]) {
		return false
	}
	return p.take(nameWord)
}

func (p *modelParser) statements() (list []Statement) {
	line := p.src.Line(p.peek().offset)
	lastLine := p.src.Line(p.words[len(p.words)-1].offset)
	start := p.peek().offset
	switch helper := p.keyword("helper"); {
	case p.keyword(AtomDecl):
		list = p.variables(AtomDecl, helper)
	case p.keyword(Var):
		list = p.variables(Var, helper)
	case helper:
		p.expected("atom or var")
	case p.keyword(Param):
		list = commaList(p, p.param)
	case p.keyword(Enum):
		list = append(list, p.enum())
	case p.keyword(Def):
		list = append(list, p.def())
	case p.keyword(Minimize, "minimise"):
		list = append(list, Statement{Keyword: Minimize, Name: Name{At: start}, Body: p.expression()})
	case p.keyword(Maximize, "maximise"):
		list = append(list, Statement{Keyword: Maximize, Name: Name{At: start}, Body: p.expression()})
	case p.startsDrawing():
		list = append(list, Statement{Keyword: Draw, Name: Name{At: start}, Drawing: p.drawing()})
	case p.keyword(Show):
		list = commaList(p, p.shown)
	default:
		p.refuseForeignStatement()
		list = append(list, p.rule())
	}
	p.end()
	for i := range list {
		list[i].Line, list[i].LastLine = line, lastLine
	}
	return list
}

func commaList[T any](p *modelParser, item func() T) (items []T) {
	for more := true; more; more = p.take(",") {
		items = append(items, item())
	}
	return items
}

func (p *modelParser) name() Name {
	if w := p.peek(); w.kind != nameWord && w.kind != numberWord && IsAtom(w.text+"_") && w.text != "" {
		p.src.Fail(w.offset, "%s is a word of the language, and cannot be a name", w.text)
	}
	w := p.need(nameWord)
	return Name{w.text, w.offset}
}

func (p *modelParser) declaration(keyword string) Statement {
	s := Statement{Keyword: keyword, Name: p.name()}
	p.declared[s.Name.Text] = true
	return s
}

func (p *modelParser) param() Statement {
	s := p.declaration(Param)
	if p.take("=") {
		s.Body = p.expression()
	}
	s.End = p.read
	return s
}

func (p *modelParser) enum() Statement {
	s := p.declaration(Enum)
	p.need("=")
	p.members(&s)
	return s
}

func (p *modelParser) def() Statement {
	s := p.declaration(Def)
	if p.take("(") && !p.take(")") {
		s.Members = commaList(p, p.name)
		p.need(")")
	}
	p.need("=")
	s.Body = p.expression()
	return s
}

// variables reads "a, b(R)" or "x, y in 0..9, z in R": a domain is that of all the
// names since the last one.
func (p *modelParser) variables(keyword string, helper bool) []Statement {
	list := commaList(p, func() Statement {
		s := p.declaration(keyword)
		s.Helper = helper
		for closing := p.open(); closing != ""; closing = p.open() {
			s.Indices = append(s.Indices, commaList(p, p.span)...)
			p.need(closing)
		}
		if w := p.peek(); keyword == AtomDecl && w.kind == "in" {
			p.src.Fail(w.offset, "an atom is true or false; for an integer, write var")
		}
		if keyword == Var && p.peek().kind != "," {
			p.need("in")
			s.Body = p.span()
		}
		return s
	})
	for i := len(list) - 2; i >= 0; i-- {
		if list[i].Body == nil {
			list[i].Body = list[i+1].Body
		}
	}
	return list
}

func (p *modelParser) rule() Statement {
	s := Statement{Keyword: Rule, Name: Name{At: p.peek().offset}}
	if w := p.peek(); p.words[0].kind == quotedWord && !continuesText(p.words[1]) && p.take(quotedWord) {
		s.Name.Text = source.OneLine(strings.Trim(w.text, quotes))
		p.need(":")
	}
	s.Body = p.ruleBody(false)
	return s
}
