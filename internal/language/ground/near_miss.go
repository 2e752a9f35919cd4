package ground

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/typo"
)

// Where two cells are compared, a misspelt one would simply match nothing, and its row would
// be dropped without a word. So the first comparison of two columns looks through both for
// cells that just miss each other.

func (g *grounder) refuseNearMisses(n *node, a, b value) {
	x, _ := a.ref.(*cell)
	y, _ := b.ref.(*cell)
	switch {
	case x == nil && y == nil:
	case x == nil:
		g.matchText(n, y.column, a.text())
	case y == nil:
		g.matchText(n, x.column, b.text())
	case x.column != y.column && !x.column.matchedColumns[y.column]:
		g.matchColumn(n, x.column, y.column)
		g.matchColumn(n, y.column, x.column)
		if x.column.matchedColumns == nil {
			x.column.matchedColumns = map[*column]bool{}
		}
		x.column.matchedColumns[y.column] = true
	}
}

// looseKey is the same for texts that people take to be the same: Ann and ann, 07 and 7, yes and true.
func looseKey(key string) string {
	if n, ok := integerOf(key); ok {
		key = strconv.Itoa(n)
	}
	if holds, ok := truths[key]; ok {
		return strconv.FormatBool(holds)
	}
	return strings.ToLower(key)
}

// isMeant reports whether a cell is spelled as it is on purpose, since the model knows it.
func (g *grounder) isMeant(c *cell) bool {
	return c.key == "" || g.vocabulary().texts[c.key] || len(g.enumsWith(c.value())) > 0
}

func (g *grounder) matchText(n *node, c *column, text string) {
	if c.matchedTexts[text] {
		return
	}
	key := keyOf(text)
	loose := looseKey(key)
	g.spend(n, budget{steps: len(c.cells)})
	for i := range c.cells {
		if cell := &c.cells[i]; cell.key != key && looseKey(cell.key) == loose && !g.isMeant(cell) {
			g.refuse(n, cell.value(), strconv.Quote(text)+" or something else altogether", "; spell the two alike")
		}
	}
	if c.matchedTexts == nil {
		c.matchedTexts = map[string]bool{}
	}
	c.matchedTexts[text] = true
}

// matchColumn looks at the cells of a column that equal none of the other's.
func (g *grounder) matchColumn(n *node, c, other *column) {
	const mostStrangers = 100 // more are no accident, and each takes a pass through the other column
	keys, byLooseKey, strangers := map[string]bool{}, map[string]string{}, 0
	for _, cell := range other.cells {
		keys[cell.key], byLooseKey[looseKey(cell.key)] = true, cell.text
	}
	g.spend(n, budget{steps: len(c.cells) + len(other.cells)})
	for i := range c.cells {
		cell := &c.cells[i]
		if keys[cell.key] || g.isMeant(cell) {
			continue
		}
		keys[cell.key] = true // once is enough
		like, isNear := byLooseKey[looseKey(cell.key)]
		if strangers++; !isNear && !cell.isInteger && other.enum != 0 && strangers <= mostStrangers {
			like, isNear = slipOf(cell.key, g.enums[other.enum].members)
		}
		if isNear {
			g.refuse(n, cell.value(), "a match in the column "+other.heading+" of "+other.table.String(), "; did you mean "+like+"?")
		}
		if other.allIntegers && len(other.cells) > 0 && !cell.isInteger && looksNumeric(cell.key) {
			g.asScalar(n, cell.value())
		}
	}
}

// slipOf returns the name that a word misses by one letter. Names that differ in a digit, or
// have only a letter or two, are a series.
func slipOf(word string, names []string) (string, bool) {
	letters := func(text string) string { return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "") }
	for _, name := range names {
		if len(name) > 2 && typo.IsSlip(word, name) && letters(word) != letters(name) {
			return name, true
		}
	}
	return "", false
}
