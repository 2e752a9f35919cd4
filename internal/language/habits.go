package language

import (
	"strings"

	"github.com/clausal-sat/clausal/internal/text/typo"
)

// This file explains the slips of somebody who has the habits of another language, or
// of mathematics. Each is an error anyway: only the message depends on it.

// strayHints are for characters that are no part of the language.
var strayHints = map[rune]string{
	';':  "; a statement ends with its line",
	'^':  "; write xor, or for a power, pow(a, b)",
	'\'': `; a rule's name stands in double quotes`,
	'.':  "; a range is a..b, and a colon follows the loops of forall and exists",
}

const commentHint = "a comment starts with #"

// misplacedHints are for words that stand where they make no sense.
var misplacedHints = map[string]string{
	"mod":   "the remainder is a % b",
	"div":   "a / b rounds down",
	"if":    "a loop's condition starts with where, and a choice is: if F then A else B",
	"for":   "a rule for each value is: forall i in R: FORMULA; and a sum is: sum(EXPR for i in R)",
	"where": "where follows a loop, as in: forall i in R where i > 0: FORMULA",
	"%":     commentHint,
}

// hint returns what to add to an error at the next word, or "".
func (p *modelParser) hint() string {
	w := p.peek()
	around, hint := p.src.Text[max(w.offset-1, 0):], misplacedHints[w.text]
	switch {
	case strings.HasPrefix(around, "<>"):
		hint = "write != for unequal"
	case strings.HasPrefix(around, "**"):
		hint = "a power is pow(a, b)"
	case strings.HasPrefix(around, "//"), strings.HasPrefix(p.src.Text[w.offset:], "//"), strings.HasPrefix(p.src.Text[w.offset:], "/*"):
		hint = commentHint + ", and a / b rounds down"
	case hint == "" && p.read == 0 && p.declared != nil && w.offset > 0:
		hint = "to go on with the statement above, indent this line"
	case hint == "":
		return ""
	}
	return "; " + hint
}

// refuseForeignStatement explains "n = 4", which declares nothing, and a rule's name
// without its quotes.
func (p *modelParser) refuseForeignStatement() {
	w := p.peek()
	if w.kind != nameWord || p.declared[w.text] {
		return
	}
	if p.words[1].kind == ":" {
		p.src.Fail(w.offset, `a rule's name stands in double quotes, as in "%s": FORMULA`, w.text)
	}
	if len(p.declared) == 0 && p.words[1].kind == "=" {
		p.src.Fail(w.offset, "%s is not declared before this use; to declare a constant, write param %[1]s = ...", w.text)
	}
}

var keywords = []string{Param, Enum, AtomDecl, Var, Def, Minimize, Maximize, Show, preferWord, "helper", "forall", "exists"}

// foreignKeywords say what takes the place of the words that other languages have.
var foreignKeywords = map[string]string{
	"constraint": "a rule is just its formula", "require": "a rule is just its formula", "assert": "a rule is just its formula",
	"bool": "write atom", "int": "write param for a constant, or var for an unknown",
	"const": "write param", "let": "write param for a constant, or def for an abbreviation",
	"solve": "the command solves, and an objective is minimize SUM or maximize SUM",
}

// refuseMisspeltKeyword explains two names side by side, as in "parm n".
func (p *modelParser) refuseMisspeltKeyword(w word) {
	if next := p.peek().kind; next != nameWord && next != "forall" && next != "exists" || p.declared[w.text] || p.peek().text == costWord {
		return
	}
	if instead := foreignKeywords[w.text]; instead != "" {
		p.src.Fail(w.offset, "%s is no word of the language; %s", w.text, instead)
	}
	lower := strings.ToLower(w.text)
	if near := typo.Nearest(lower, keywords); near != w.text && typo.IsSlip(lower, near) {
		p.src.Fail(w.offset, "%s is no word of the language; did you mean %s?", w.text, near)
	}
}
