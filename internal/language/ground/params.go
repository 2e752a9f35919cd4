package ground

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/text/typo"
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
	if err != nil {
		language.Throw(err)
	}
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

// checkNames refuses a value that misses its param by a slip, or that is for a name which is no param.
func (l *loader) checkNames() {
	var params, unset []string
	declared := map[string]language.Statement{}
	for _, s := range l.statements {
		if name := s.Name.Text; s.Declares() {
			if declared[name] = s; s.Keyword == language.Param {
				params = append(params, name)
				if _, ok := l.options.Params[name]; !ok && l.options.Data[name] == nil {
					unset = append(unset, name)
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.options.Params)) {
		if declared[name].Keyword != language.Param && (!l.options.Lenient || l.overlooks(name, unset, declared)) {
			language.Throw(source.Position{File: l.src.Start.File}.Errorf("-D %s: the model has no such param%s", name, didYouMean(name, params)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(l.options.Data)) {
		datum, s := l.options.Data[key], declared[key]
		if s.Keyword == language.Param {
			continue
		}
		// A graph gives its size whether or not that is wanted, and a lenient model is somebody else's.
		mayBeSpare := datum.isGraphSize || l.options.Lenient
		if s.Keyword != "" && !mayBeSpare {
			datum.fail("the data has %s, but only a param takes data, and line %d declares it with %s", key, s.Line, s.Keyword)
		}
		for _, param := range unset {
			if plain(key) == plain(param) || !mayBeSpare && len(key) > 1 && typo.IsSlip(plain(key), plain(param)) {
				datum.fail("the data has %s, which is no param of the model; did you mean %s?", source.OneLine(key), param)
			}
		}
	}
}

// overlooks reports whether -D misses a param only by its spelling, which leaves that at another value.
func (l *loader) overlooks(name string, unset []string, declared map[string]language.Statement) bool {
	return slices.ContainsFunc(unset, func(param string) bool {
		usual := declared[param].Body
		return plain(name) == plain(param) && usual != nil && usual.Op == language.OpNumber && strconv.Itoa(usual.Number) != l.options.Params[name]
	})
}

// plain leaves out what people do not notice in a name.
func plain(name string) string {
	return strings.ToLower(separators.Replace(name))
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// checkSpareKeys looks at the data that no param took. That is an error if it may be meant for
// a param that has kept its default. Otherwise it changes no answer, and gets a warning.
func (l *loader) checkSpareKeys() {
	if l.options.Lenient || len(l.options.Data) == 0 {
		return
	}
	spare, usedFiles := maps.Clone(l.options.Data), map[*language.Source]bool{}
	var defaults []setting
	for _, s := range l.settings {
		if datum := spare[s.Name.Text]; datum != nil {
			usedFiles[datum.src] = true
			delete(spare, s.Name.Text)
		}
		if !s.given {
			defaults = append(defaults, s)
		}
	}
	hasOwnGraph := slices.ContainsFunc(l.statements, func(s language.Statement) bool { return s.Name.Text == graphEdges && s.Body != nil })
	for _, key := range slices.Sorted(maps.Keys(spare)) {
		datum := spare[key]
		if datum.isGraphSize && !hasOwnGraph {
			continue
		}
		for _, s := range defaults {
			if !usedFiles[datum.src] || datum.resembles(s.value) {
				datum.fail("the data has %s, which is no param of the model, while %s keeps its default; rename it, leave it out, or give %[2]s too",
					source.OneLine(key), s.Name.Text)
			}
		}
		if !datum.isGraphSize && len(l.warnings) < maxWarnings {
			l.warnings = append(l.warnings, datum.src.Position(datum.at).Errorf("the data has %s, which is no param of the model", source.OneLine(key)))
		}
	}
}

// Params returns the params in the order of their declaration.
func (p *Problem) Params() (params []Param) {
	for _, s := range p.settings {
		params = append(params, Param{s.Name.Text, string(p.grounder.appendValue(nil, s.value, math.MaxInt))})
	}
	return params
}

// String is Text without the comments, which may not be meant for whoever gets a DIMACS file.
func (p *Problem) String() string {
	text := strings.TrimRight(language.WithoutComments(p.Text()), "\n")
	if p.grounder.keptOperand {
		return text + keptOperandsMark
	}
	return text
}

// Text returns the model's text, with the values that were given written into it.
// Every statement stays in its line, since a rule may be called by that.
func (p *Problem) Text() string {
	var text strings.Builder
	done := 0
	for i, param := range p.Params() {
		s := p.settings[i]
		if !s.given {
			continue
		}
		start := s.Name.At + len(s.Name.Text)
		if len(param.Value) > source.MaxLine/2 { // a line that could not be read back is worse
			param.Value = strings.ReplaceAll(param.Value, ",", ",\n")
		} else if breaks := strings.Count(p.src.Text[start:s.End], "\n"); breaks > 0 {
			param.Value = "(" + param.Value + strings.Repeat("\n", breaks) + ")"
		}
		text.WriteString(p.src.Text[done:start] + " = " + param.Value)
		done = s.End
	}
	return language.ExpandTabs(strings.TrimRight(text.String()+p.src.Text[done:], "\n"))
}
