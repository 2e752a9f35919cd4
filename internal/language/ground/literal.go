package ground

import (
	"fmt"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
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
		return w.onlyUsed && !t.isReadByPlace && !c.isLookedAt && !w.vocabulary().columns[plainName(c.heading)]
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
