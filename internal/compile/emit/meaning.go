package emit

import (
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
)

// A meaning is a sentence in the user's names. The variable stands for it, or for its negation.
type meaning struct {
	text    string
	negated bool
}

// Name says what a literal means, in place of what its variable meant before.
func (w *Writer) Name(lit cnf.Lit, text func() string) {
	if !w.Describe || lit.Var() == True.Var() {
		return
	}
	if missing := int(lit.Var()) + 1 - len(w.meanings); missing > 0 {
		w.meanings = append(w.meanings, make([]meaning, missing)...)
	}
	w.meanings[lit.Var()] = meaning{Shorten(text()), lit < 0}
}

// Meaning says what a literal stands for. Describe must be set.
func (w *Writer) Meaning(lit cnf.Lit) string {
	if lit.Var() == True.Var() {
		return strconv.FormatBool(lit == True)
	}
	m := w.meanings[lit.Var()]
	if m.negated != (lit < 0) {
		return "not " + enclose(m.text, " ")
	}
	return m.text
}

// Operand is Meaning for a literal that counts as 0 or 1 in arithmetic.
func (w *Writer) Operand(lit cnf.Lit) string { return enclose(w.Meaning(lit), " =<>+") }

// List spells the literals with a separator, such as " or ", between them.
func (w *Writer) List(lits []cnf.Lit, separator string) string {
	return Join(len(lits), separator, func(i int) string {
		text := w.Meaning(lits[i])
		if len(lits) == 1 || strings.HasPrefix(text, "not ") {
			return text
		}
		return enclose(text, " ")
	})
}

// AnyOf is the meaning "one of the literals holds".
func (w *Writer) AnyOf(lits []cnf.Lit) func() string {
	return func() string { return w.List(lits, " or ") }
}

// enclose puts parentheses around a text that has one of the characters.
func enclose(text, characters string) string {
	if strings.ContainsAny(text, characters) {
		return "(" + text + ")"
	}
	return text
}

// Join spells n items with a separator between them. Of a long list it gives the first
// few and the last.
func Join(n int, separator string, item func(i int) string) string {
	const most = 9 // a unit of a classic grid
	items := make([]string, 0, most)
	for i := 0; i < n; i++ {
		if n > most && i == most/2 {
			items, i = append(items, "..."), n-1
		}
		items = append(items, item(i))
	}
	return strings.Join(items, separator)
}

// Shorten keeps a text to about two lines. It keeps the end, where a comparison has its bound.
func Shorten(text string) string {
	const start, end = 150, 50
	if len(text) <= start+end {
		return text
	}
	runes := []rune(text)
	if len(runes) <= start+end {
		return text
	}
	return string(runes[:start]) + "..." + string(runes[len(runes)-end:])
}
