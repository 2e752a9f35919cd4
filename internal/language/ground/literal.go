package ground

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A literal spells the value of a param so that the model reads it back, as a DIMACS header needs.
type literal struct {
	*grounder
	// separator stands between the items of a list.
	separator string
	// onlyUsed leaves out the columns that the model does not read, as they may not be meant
	// for whoever gets the text.
	onlyUsed bool
}

func (w literal) append(text []byte, v value) []byte {
	switch l, _ := v.ref.(*list); {
	case v.table() != nil:
		return w.appendTable(text, v.table(), 0, l.length)
	case v.row() != nil:
		return append(w.appendTable(text, l.part.table, l.part.row, l.part.row+1), "[0]"...)
	case v.kind == isCell:
		return append(language.AppendCell(append(text, `table {["cell"],[`...), v.text()), "]}[0].cell"...)
	case v.kind == isNumber && w.enums[v.enum].hasTexts:
		return fmt.Appendf(text, "%s[%d]", w.enums[v.enum].name, v.n)
	case l == nil:
		return w.appendValue(text, v, math.MaxInt)
	case l.isRange() && l.length > 0:
		return w.append(append(w.append(text, l.first), ".."...), l.item(l.length-1))
	default:
		text = append(text, '[')
		for i, item := range l.items {
			if i > 0 {
				text = append(text, w.separator...)
			}
			text = w.append(text, item)
		}
		return append(text, ']')
	}
}

// appendTable spells the header, and the rows from the first up to the end.
func (w literal) appendTable(text []byte, t *table, first, end int) []byte {
	columns := slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool {
		return w.onlyUsed && !t.isReadByPlace && !c.isLookedAt && !w.isNamed(c)
	})
	appendRow := func(start string, cell func(*column) string) {
		text = append(text, start+"["...)
		for i, c := range columns {
			if i > 0 {
				text = append(text, ',')
			}
			text = language.AppendCell(text, cell(c))
		}
		text = append(text, ']')
	}
	appendRow("table {", func(c *column) string { return c.heading })
	for row := first; row < end; row++ {
		appendRow(w.separator, func(c *column) string { return c.cells[row].text })
	}
	return append(text, '}')
}

// Given returns the rule that gives a variable a value, as a line of the model.
func (p *Problem) Given(v model.Var, of int) string {
	f := p.familyOf(v)
	text, stride := f.Name, f.Size
	indices := lists.Map(f.axes, func(axis *list) string {
		stride /= axis.length
		return p.grounder.written(axis.item(int(v-f.First) / stride % axis.length))
	})
	if len(indices) > 0 {
		text += "(" + strings.Join(indices, ", ") + ")"
	}
	switch {
	case !f.Atom:
		return text + " = " + p.grounder.written(memberOf(f.enum, of))
	case of == 0:
		return "not " + text
	}
	return text
}

// written spells an index or a value as a person would. A member from a table goes by its text if
// quotes can hold that, since its place changes when the rows are sorted.
func (g *grounder) written(v value) string {
	endsQuote := func(r rune) bool { return strings.ContainsRune(`"“”„`, r) || !unicode.IsPrint(r) }
	switch l, _ := v.ref.(*list); {
	case l != nil && len(l.items) > 1:
		return "(" + strings.Join(lists.Map(l.items, g.written), ", ") + ")"
	case v.kind == isNumber && g.enums[v.enum].hasTexts && !strings.ContainsFunc(g.spell(v), endsQuote):
		return `"` + g.spell(v) + `"`
	}
	return string(literal{grounder: g, separator: ", "}.append(nil, v))
}
