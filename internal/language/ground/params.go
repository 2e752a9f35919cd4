package ground

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// Params give values by name. Each is a constant of the language, such as "8", "[1, 2]"
// or "random_graph(n, 2*n, 1)", and may mention whatever is declared above its param.
type Params map[string]string

// A Param is a param with the value that it has.
type Param struct{ Name, Value string }

// A setting is a Param with what it takes to write it into the text.
type setting struct {
	language.Statement
	value
	given bool
}

// given parses a param's value. A shell has its own use for brackets, so a list may go without.
func given(flag, name, text string) *language.Expr {
	at, text := source.Position{File: flag + " " + name}, source.Visible(text)
	rule, err := language.ParseRule(&language.Source{Text: text, Start: at})
	if err != nil {
		list, err := language.ParseRule(&language.Source{Text: "[" + text + "]", Start: at})
		if err == nil && len(list.Body.Args) > 1 {
			return list.Body
		}
	}
	abort.On(err)
	return rule.Body
}

// param declares a param, with the value that the options give it or else its own.
func (l *loader) param(s language.Statement) {
	g, name, usual := l.grounder, s.Name.Text, s.Body
	wasNumber := usual != nil && usual.Op == language.OpNumber
	const noSweep = "%s is one number; several make a sweep, which only -D gives, and only to a command that takes many inputs"
	if text, ok := l.options.Params[name]; ok {
		s.Body = given("-D", name, text)
	} else if datum, ok := l.options.Data[name]; ok {
		v := g.valueOf(name, datum)
		if wasNumber && v.isSequence() {
			datum.fail(noSweep, name)
		}
		g.define(l.src, s.Name, &symbol{name: name, line: s.Line, value: v})
		l.settings, l.warnings = append(l.settings, setting{s, v, true}), append(l.warnings, datum.warnings...)
		return
	} else if i := slices.IndexFunc(l.options.Defaults, func(p Param) bool { return p.Name == name }); i >= 0 && usual == nil {
		s.Body = given("the default of", name, l.options.Defaults[i].Value)
	}
	v := g.declare(l.src, s).value
	if wasNumber && v.isSequence() {
		s.Body.Source.Fail(s.Body.At, noSweep, name)
	}
	l.settings = append(l.settings, setting{s, v, s.Body != usual})
}

// Params returns the params in the order of their declaration.
func (p *Problem) Params() (params []Param) {
	for _, s := range p.settings {
		params = append(params, Param{s.Name.Text, string(literal{p.grounder, ",", false}.append(nil, s.value))})
	}
	return params
}

// HeaderText is the text for a DIMACS header. It has no comments, as those may not be meant
// for whoever gets the file, and no columns that the model does not read.
func (p *Problem) HeaderText() string {
	text := strings.TrimRight(language.WithoutComments(p.withGivenValues(true)), "\n")
	if p.grounder.keptOperand {
		return text + keptOperandsMark
	}
	return text
}

// String returns the model's text, with the values that were given written into it.
// Every statement stays in its line, since a rule may be called by that.
func (p *Problem) String() string { return p.withGivenValues(false) }

func (p *Problem) withGivenValues(onlyUsed bool) string {
	p.evaluating.Lock()
	defer p.evaluating.Unlock()
	var text strings.Builder
	done := 0
	for _, s := range p.settings {
		if !s.given {
			continue
		}
		start := s.Name.At + len(s.Name.Text)
		spelled := string(literal{p.grounder, ",", onlyUsed}.append(nil, s.value))
		if len(spelled) > source.MaxLine/2 { // a line that could not be read back is worse
			spelled = string(literal{p.grounder, ",\n", onlyUsed}.append(nil, s.value))
		} else if breaks := strings.Count(p.src.Text[start:s.End], "\n"); breaks > 0 {
			spelled = "(" + spelled + strings.Repeat("\n", breaks) + ")"
		}
		text.WriteString(p.src.Text[done:start] + " = " + spelled)
		done = s.End
	}
	return language.ExpandTabs(strings.TrimRight(text.String()+p.src.Text[done:], "\n"))
}
