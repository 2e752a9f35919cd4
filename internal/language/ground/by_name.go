package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A member of an enum indexes a list by its place. In a table that would pick the wrong row as
// soon as the rows are sorted anew, or the enum has a member of its own, such as off. So there
// it picks by name: the row that holds it, and in a row the cell under that heading.

// A directory has, for each member of an enum, the place of the row or the cell that it names.
type directory []int

// In a directory, these stand for a member that names no place, or more than one.
const nowhere, several = -1, -2

type directoryKey struct {
	enum   enumID
	ofRows bool
}

// directoryOf returns nil unless the sequence is a table, or a row or a column of one, in which
// the members of the enum are looked up by name.
func (g *grounder) directoryOf(sequence value, id enumID) directory {
	if id == 0 {
		return nil
	}
	t, c := sequence.tableOrColumn()
	if row := sequence.row(); row != nil {
		t = row.table
	}
	if t == nil {
		return nil
	}
	key := directoryKey{id, sequence.row() == nil}
	d, isKnown := t.directories[key]
	if !isKnown {
		if !key.ofRows {
			d = g.directory(id, lists.Map(t.columns, func(c *column) string { return keyOf(c.heading) }))
		} else if names := g.namesOfRows(t, id); names != nil {
			d = g.directory(id, lists.Map(names.cells, func(c cell) string { return c.key }))
		}
		t.directories[key] = d
	}
	if c != nil && c.enum != id && c == t.columns[0] && c == g.namesOfRows(t, id) {
		return nil // a column of members alone, such as each guest's partner, says nothing of its order
	}
	return d
}

// tableOrColumn returns the table that a value is, or the column that it is with its table.
func (v value) tableOrColumn() (*table, *column) {
	if l, ok := v.ref.(*list); ok && len(l.items) > 0 {
		if first, ok := l.items[0].ref.(*cell); ok && first.column.list == l {
			return first.column.table, first.column
		}
	}
	return v.table(), nil
}

// namesOfRows returns the column that the enum is made from, or else the first if it holds
// members, or else nil.
func (g *grounder) namesOfRows(t *table, id enumID) *column {
	if i := slices.IndexFunc(t.columns, func(c *column) bool { return c.enum == id }); i >= 0 {
		return t.columns[i]
	}
	if len(t.columns) == 0 {
		return nil
	}
	first := t.columns[0]
	first.isLookedAt = true
	isMember := func(c cell) bool { _, ok := g.enums[id].places[c.key]; return ok }
	if !slices.ContainsFunc(first.cells, isMember) {
		return nil
	}
	return first
}

func (g *grounder) directory(id enumID, names []string) directory {
	d := slices.Repeat(directory{nowhere}, len(g.enums[id].members))
	for place, name := range names {
		if member, ok := g.enums[id].places[name]; ok && d[member] == nowhere {
			d[member] = place
		} else if ok {
			d[member] = several
		}
	}
	return d
}

// placeByName returns where the row or the cell of a member stands, which must be one place.
func (g *grounder) placeByName(n *node, sequence value, d directory, member value) int {
	t, _ := sequence.tableOrColumn()
	what := "row"
	if row := sequence.row(); row != nil {
		t, what = row.table, "column"
	}
	switch isMissing := uint(member.n) >= uint(len(d)) || d[member.n] == nowhere; {
	case isMissing && g.solution != nil && n.varies: // an empty cell is better than losing the solution
		return nowhere
	case isMissing:
		g.fail(n, "%s has no %s for %s; add one, or loop over those that there are", t, what, g.spell(member))
	case d[member.n] == several:
		g.fail(n, "%s has more than one %s for %s; keep one, or loop over them", t, what, g.spell(member))
	}
	return d[member.n]
}

// inOrderOf lists the rows or the cells in the order of an enum, for an index that depends on
// variables. Each member that the index may be must have one.
func (g *grounder) inOrderOf(n *node, sequence value, d directory, index value) value {
	possible := model.Between(0, len(d)-1)
	if variable, ok := index.ref.(model.Var); ok {
		possible = g.model.Domains()[variable]
	}
	items := make([]value, len(d))
	for member := range items {
		named := member
		if !possible.Has(member) { // any item will do, as it is never picked
			named = possible.Min()
		}
		items[member] = g.item(sequence, g.placeByName(n, sequence, d, memberOf(index.enum, named)))
	}
	return listOf(items)
}

// underHeading returns the place in a row of the cell that a textual value names, as in r["Mon"].
func (g *grounder) underHeading(n *node, t *table, heading value) int {
	place := slices.IndexFunc(t.columns, func(c *column) bool { return keyOf(c.heading) == heading.key() })
	if place < 0 {
		headings := lists.Map(t.columns, func(c *column) string { return c.heading })
		g.refuse(n, heading, "a heading of "+t.String(), didYouMean(heading.text(), headings))
	}
	return place
}
