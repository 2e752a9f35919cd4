// Package language reads models and formulas as people type them. A formula is an
// expression of the model language that has only atoms and connectives, so one parser
// reads both. It knows only syntax: package ground gives a model its meaning.
package language

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A Line is a line of a file over named atoms.
type Line struct {
	// Formula has only OpName, OpTruth, OpNot, OpAnd, OpOr, OpImplies and OpIff. An
	// atom is one name, with its indices and its value: q(1,2), or r1c2=9.
	Formula *Expr
	// OrV says that the line is a clause in which v was read as "or", though it could
	// also be an atom there.
	OrV   bool
	words []word
}

// ParseLine reads a formula, or a clause whose literals only spaces keep apart. The text
// starts at the position, and may have several lines.
func ParseLine(text string, at source.Position) (line Line, err error) {
	src := &Source{Text: text, Start: at}
	err = abort.Catch(func() {
		line.words, line.OrV = withOrSigns(formulaWords(src))
		p := modelParser{src: src, words: append(line.words, word{kind: endWord, offset: len(text)}), ofAtoms: true}
		if line.Formula = p.expression(); p.peek().kind == endWord {
			return
		}
		if i := slices.IndexFunc(p.words, isForeignConnective); i >= 0 {
			p.words = p.words[i:]
			p.expected("one of the connectives & | -> <->")
		}
		p.expected("a connective or the end of the line")
	})
	return line, err
}

// String spells the line as a rule of a model.
func (l Line) String() string {
	texts := make([]string, len(l.words))
	for i, w := range l.words {
		if texts[i] = w.kind; w.kind == nameWord {
			texts[i] = w.text
		}
	}
	return strings.Join(texts, " ")
}

// withOrSigns puts in the | that a clause leaves out, and turns a v between two operands
// into one. It drops a last 0, which is a habit from DIMACS.
func withOrSigns(words []word, spaced []bool) (signed []word, orV bool) {
	if n := len(words); n > 1 && words[n-1].text == "0" && spaced[n-1] {
		words = words[:n-1]
	}
	isClause, afterOperand := isBareClause(words, spaced), false
	signed = make([]word, 0, len(words)+1)
	for i, w := range words {
		switch isV := w.text == "v" || w.text == "V"; {
		case afterOperand && isV && (!isClause || i+1 < len(words)):
			w.kind, orV = "|", isClause
		case afterOperand && isClause:
			signed = append(signed, word{kind: "|", offset: w.offset})
		}
		signed, afterOperand = append(signed, w), isOperand(w) || w.kind == ")"
	}
	return signed, orV
}

// isBareClause reports whether the words are literals with spaces between them.
func isBareClause(words []word, spaced []bool) bool {
	for i := 0; i < len(words); i++ {
		if !spaced[i] || i > 0 && i+1 < len(words) && isForeignConnective(words[i]) {
			return false
		}
		if words[i].kind == "not" && i+1 < len(words) {
			i++
		}
		if !isOperand(words[i]) || IsNumber(words[i].text) {
			return false
		}
	}
	return true
}

func isOperand(w word) bool { return w.kind == nameWord || w.kind == "true" || w.kind == "false" }

// isForeignConnective keeps "a xor b" from being read as a clause of three atoms.
func isForeignConnective(w word) bool {
	return slices.Contains([]string{"xor", "xnor", "nand", "nor", "if", "then", "unless", "equiv"}, strings.ToLower(w.text))
}

// inFormulas words for a formula what the parser expects of a model.
var inFormulas = strings.NewReplacer(anOperand, "an atom", `")"`, `a connective or ")"`)

func (p *modelParser) expectedInFormula(what string) {
	w := p.peek()
	if w.kind == endWord {
		p.src.Fail(w.offset, "expected %s, but the line ends", inFormulas.Replace(what))
	}
	p.src.Fail(w.offset, "expected %s, found %.20q", inFormulas.Replace(what), w.text)
}

// HasOnlyTokens reports whether every character of the line can be part of a formula.
func HasOnlyTokens(line string) bool {
	return abort.Catch(func() { formulaWords(&Source{Text: line}) }) == nil
}

// IsClause reports whether a line is written as a clause: literals, and nothing but "or".
func IsClause(text string) bool {
	line, err := ParseLine(text, source.Position{})
	for i, w := range line.words {
		if w.kind == "&" || w.kind == "->" || w.kind == "<->" || i > 0 && line.words[i-1].kind == "not" && !isOperand(w) {
			return false
		}
	}
	return err == nil
}
