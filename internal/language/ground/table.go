package ground

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A table is rows under a header. As a value it is a list of rows, and a row is a list of cells.
type table struct {
	sheet   *sheet.Sheet
	rows    []sheet.Row
	columns []*column
	// named has the columns that have been asked for, by the spelling that was used.
	named map[string]*column
	// isReadByPlace is set once a row is used as a list, which may reach any column.
	isReadByPlace bool
	directories   map[directoryKey]directory
}

// A tablePart says which table a list is, or which of its rows.
type tablePart struct {
	*table
	row int // or wholeTable
	// words spells a row, once that has been asked for.
	words string
}

const wholeTable = -1

type column struct {
	table   *table
	heading string
	// name is the plainName of the heading.
	name string
	// place is that among the cells of the sheet's rows.
	place int
	cells []cell
	// These say what all the cells are that are not empty.
	allIntegers, allTruths bool
	// enum is the first that takes its members from the column, or 0.
	enum enumID
	list *list // of the cells, once it has been asked for
	// isLookedAt is set once the column has been searched for the names of the rows.
	isLookedAt bool
	// isReadByPlace is set once one of its cells is taken as an item of a row.
	isReadByPlace bool
	// The cells have been held against these columns and texts; see near_miss.go.
	matchedColumns map[*column]bool
	matchedTexts   map[string]bool
}

// newTable takes the columns that have a heading. Anything else is a note in the margin.
func newTable(s *sheet.Sheet, header []string, rows []sheet.Row) value {
	t := &table{sheet: s, rows: rows, named: map[string]*column{}, directories: map[directoryKey]directory{}}
	for place, heading := range header {
		if heading == "" {
			continue
		}
		c := &column{table: t, heading: heading, name: plainName(heading), place: place, cells: make([]cell, len(rows)), allIntegers: true, allTruths: true}
		for i, row := range rows {
			c.cells[i] = newCell(c, i, row.Cell(place))
			if _, isTruth := truths[c.cells[i].key]; c.cells[i].key != "" {
				c.allIntegers, c.allTruths = c.allIntegers && c.cells[i].isInteger, c.allTruths && isTruth
			}
		}
		t.columns = append(t.columns, c)
	}
	items := make([]value, len(rows))
	for i := range items {
		items[i] = t.part(i, lists.Map(t.columns, func(c *column) value { return c.cells[i].value() }))
	}
	return t.part(wholeTable, items)
}

func (t *table) part(row int, items []value) value {
	return (&list{items: items, length: len(items), part: &tablePart{table: t, row: row}}).value()
}

// row returns nil unless the value is a row of a table.
func (v value) row() *tablePart {
	if l, ok := v.ref.(*list); ok && l.part != nil && l.part.row != wholeTable {
		return l.part
	}
	return nil
}

// table returns nil unless the value is a whole table.
func (v value) table() *table {
	if l, ok := v.ref.(*list); ok && l.part != nil && l.part.row == wholeTable {
		return l.part.table
	}
	return nil
}

// writtenTable is the value of a table that stands in the model's text.
func (g *grounder) writtenTable(n *node) value {
	if n.table == nil { // it is made once, though a loop may come by often
		g.spend(n, budget{terms: len(n.Rows) * len(n.Rows[0])})
		at, rows := n.Source.Position(n.At), make([]sheet.Row, len(n.Rows))
		for i, cells := range n.Rows {
			rows[i] = sheet.Row{Number: i + 1, Line: at.Line, Cells: lists.Map(cells, sheet.Clean)}
		}
		n.table = newTable(&sheet.Sheet{File: at.File}, rows[0].Cells, rows[1:]).ref.(*list)
	}
	return n.table.value()
}

// exactName is a heading in lower case, with _ for anything but letters and digits.
func exactName(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return '_'
	}, source.Visible(heading))
}

// plainName is exactName with one _ between words and none around them, so "Cost (net)" is cost_net.
func plainName(heading string) string {
	return strings.Join(strings.FieldsFunc(exactName(heading), func(r rune) bool { return r == '_' }), "_")
}

// field evaluates r.name, which is a cell, and staff.name, which is a list of them.
func (g *grounder) field(n *node, of value) value {
	if row := of.row(); row != nil {
		return g.column(n, row.table).cells[row.row].sound().value()
	}
	if t := of.table(); t != nil {
		c := g.column(n, t)
		if c.list == nil {
			items := make([]value, len(c.cells))
			for i := range items {
				items[i] = c.cells[i].sound().value()
			}
			c.list = &list{items: items, length: len(items)}
		}
		return c.list.value()
	}
	l, ok := of.ref.(*list)
	g.expect(n, of, ok && (!l.isRange() || l.length == 0), "a table or one of its rows before ."+n.Name)
	g.spend(n, budget{terms: l.length})
	return listOf(lists.Map(l.items, func(row value) value { return g.field(n, row) }))
}

// column returns the one that a field names.
func (g *grounder) column(n *node, t *table) *column {
	if c := t.named[n.Name]; c != nil {
		return c
	}
	for _, nameOf := range []func(string) string{exactName, plainName} {
		found := slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return nameOf(c.heading) != nameOf(n.Name) })
		if len(found) > 1 {
			n.Source.Fail(n.At, "%s has two columns of this name, %.60q and %.60q; rename one", t, found[0].heading, found[1].heading)
		} else if len(found) == 1 {
			t.named[n.Name] = found[0]
			return found[0]
		}
	}
	names := lists.Map(t.columns, func(c *column) string { return c.name })
	n.Source.Fail(n.At, "%s has no column %s, but only %.200s%s", t, n.Name, strings.Join(names, ", "), didYouMean(n.Name, names))
	return nil
}

func (t *table) String() string {
	switch {
	case t.sheet.Tab != "":
		return "the sheet " + t.sheet.Tab + " of " + t.sheet.File
	case t.sheet.File != "":
		return "the table in " + t.sheet.File
	}
	return "the table"
}

// ownWords spells a row, as in "Name=Ann, Day=3", by its first column and those that the model
// reads. Others may be private notes. A column that a member picks is named by that member already.
func (g *grounder) ownWords(p *tablePart) string {
	const room = 200
	if p.row == wholeTable {
		return p.String()
	}
	if p.words == "" {
		var words []byte
		for i, c := range p.columns {
			if i > 0 && !g.isNamed(c) && (!c.isReadByPlace || len(p.directories) > 0) {
				continue
			}
			if text := c.cells[p.row].text; text != "" && len(words) > room {
				words = append(words, ", ..."...)
				break
			} else if text != "" {
				words = append(words, ", "+shortened(c.heading)+"="+shortened(text)...)
			}
		}
		p.words = strings.TrimPrefix(string(words), ", ")
	}
	return p.words
}

func shortened(text string) string {
	if runes := []rune(text); len(runes) > shortSpelling {
		return string(runes[:shortSpelling]) + "..."
	}
	return text
}

// A vocabulary is what a model's text says of its tables.
type vocabulary struct {
	// columns has the plainName of each field, and texts the key of each text in quotes.
	columns, texts map[string]bool
}

// isNamed reports whether the model's text has the column as a field.
func (g *grounder) isNamed(c *column) bool { return g.vocabulary().columns[c.name] }

// vocabulary reads the model's text once more, if it has tables.
func (g *grounder) vocabulary() *vocabulary {
	if g.words == nil {
		g.words = &vocabulary{map[string]bool{}, map[string]bool{}}
		var columns, texts []string
		if g.src != nil {
			columns, texts = language.Mentions(g.src)
		}
		for _, name := range columns {
			g.words.columns[plainName(name)] = true
		}
		for _, text := range texts {
			g.words.texts[keyOf(text)] = true
		}
	}
	return g.words
}
