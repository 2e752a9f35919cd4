package language

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file has the syntax of prefer and show.

const preferWord, costWord = "prefer", "cost"

// startsOperand reports whether a word starts an operand, and could not follow a name.
func startsOperand(w word) bool {
	return slices.Contains([]string{nameWord, numberWord, quotedWord, "forall", "exists", "if", "true", "false"}, w.kind)
}

// takePrefer takes the keyword, unless the model or a loop of the rule means something else by it.
func (p *modelParser) takePrefer(isLoopVariable bool) bool {
	if w := p.peek(); w.kind != nameWord || w.text != preferWord || p.declared == nil {
		return false
	}
	return (startsOperand(p.words[1]) || !isLoopVariable && !p.declared[preferWord]) && p.take(nameWord)
}

// ruleBody reads a formula, or a preference within the loops that a rule starts with.
func (p *modelParser) ruleBody(preferIsLoopVariable bool) *Expr {
	w := p.peek()
	if p.takePrefer(preferIsLoopVariable) {
		e := p.node(OpPrefer, w, p.expression())
		if p.peek().text == costWord && p.take(nameWord) {
			e.Args = append(e.Args, p.expression())
		}
		return e
	}
	if !slices.ContainsFunc(p.words, func(w word) bool { return w.text == preferWord }) || !p.take("forall") {
		return p.expression()
	}
	e := p.node(OpForall, w)
	e.Loops = p.loops()
	p.need(":")
	for _, l := range e.Loops {
		preferIsLoopVariable = preferIsLoopVariable || slices.ContainsFunc(l.Names, func(n Name) bool { return n.Text == preferWord })
	}
	e.Args = []*Expr{p.nested(func() *Expr { return p.ruleBody(preferIsLoopVariable) })}
	return e
}

// IsPreference reports whether the body of a rule is a preference, or loops around one.
func (e *Expr) IsPreference() bool {
	return e.Op == OpPrefer || e.Op == OpForall && e.Args[0].IsPreference()
}

// refuseMisplacedPrefer explains "a -> prefer b", once the word has been read as a name.
func (p *modelParser) refuseMisplacedPrefer(w word) {
	if w.text == preferWord && startsOperand(p.peek()) && p.peek().text != costWord {
		p.src.Fail(w.offset, "prefer starts a rule of a model, or follows the forall that does; write prefer A -> B, or put a constant condition after where")
	}
}

// shown reads one item of a show statement, with its title if it has one.
func (p *modelParser) shown() Statement {
	w := p.peek()
	s := Statement{Keyword: Show, Name: Name{At: w.offset}}
	if w.kind == quotedWord && p.words[1].kind == ":" {
		s.Name.Text = source.OneLine(strings.Trim(p.need(quotedWord).text, quotes))
		p.need(":")
	}
	start := p.peek().offset
	if s.Body = p.expression(); s.Name.Text == "" {
		s.Name.Text = strings.Join(strings.Fields(WithoutComments(p.src.Text[start:p.read])), " ")
	}
	return s
}
