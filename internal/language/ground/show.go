package ground

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/model"
)

// A display is an item of a show statement. It is evaluated at each solution that is written.
type display struct {
	title string
	*node
}

func (l *loader) resolveDisplay(s language.Statement) {
	l.grounder.forSolution(func() { l.displays = append(l.displays, display{s.Name.Text, l.grounder.resolve(s.Body)}) })
}

// tryDisplays evaluates what is shown with arbitrary values, so that a misspelt column is found
// before the search and not after it. It passes over a fault that other values may avoid.
func (p *Problem) tryDisplays(ctx context.Context) error {
	var values model.Assignment
	for _, d := range p.displays {
		if values == nil {
			values = lists.Map(p.model.Domains(), model.Domain.Min)
		}
		if err := p.atSolution(ctx, values, func(g *grounder) { g.display(d) }); err != nil && !d.branches() {
			return err
		}
	}
	return nil
}

// branches reports whether the values of variables decide which parts of a node are evaluated.
func (n *node) branches() bool {
	return n.any(func(n *node) bool {
		isChoice := slices.Contains([]language.Op{language.OpIf, language.OpAnd, language.OpOr, language.OpImplies, language.OpRange}, n.Op)
		return isChoice && n.varies || n.symbol != nil && n.symbol.body != nil && n.symbol.body.branches() ||
			n.nest != nil && slices.ContainsFunc(n.nest.loops, func(l *loop) bool { return l.where != nil && l.where.varies })
	})
}

// Shows reports whether the model has a show statement.
func (s *Solution) Shows() bool { return len(s.problem.displays) > 0 }

// Tables returns what the model shows. If it has no show, each atom and var is a table.
func (s *Solution) Tables() (tables []sheet.Table, err error) {
	p := s.problem
	err = p.atSolution(context.Background(), s.values, func(g *grounder) {
		for _, d := range p.displays {
			tables = append(tables, g.display(d))
		}
		for _, f := range p.Families() {
			if !s.Shows() && !f.Helper {
				tables = append(tables, g.familyTable(f.Name, f, 0, f.Axes))
			}
		}
	})
	return tables, err
}

func (g *grounder) display(d display) sheet.Table {
	v := g.measured(d.node)
	if p, ok := v.ref.(*subfamily); ok {
		given := len(p.family.Axes)
		for ; p.inner != nil; p = p.inner {
			given--
		}
		return g.familyTable(d.title, p.family, v.n, p.family.Axes[given-1:])
	}
	t := sheet.Table{Title: d.title, Rows: [][]any{}}
	if !v.isSequence() || v.row() != nil {
		v = listOf([]value{v})
	}
	for i := range v.length() {
		item := g.item(v, i)
		if row := item.row(); row != nil && i == 0 {
			t.Header = lists.Map(row.columns, func(c *column) string { return c.heading })
		}
		t.Rows = append(t.Rows, g.appendCells(nil, d.node, item))
	}
	return t
}

// appendCells appends a value as cells of a row, one for each item of a list.
func (g *grounder) appendCells(row []any, n *node, v value) []any {
	g.spend(n, budget{terms: 1})
	switch v = g.workedOut(v); {
	case v.isSequence():
		for i := range v.length() {
			row = g.appendCells(row, n, g.item(v, i))
		}
		return row
	case v.kind == isCell && v.ref.(*cell).isInteger && strconv.Itoa(v.ref.(*cell).number) == v.key():
		return append(row, v.ref.(*cell).number)
	case v.isTextual():
		return append(row, v.text())
	case v.kind == isTruth:
		return append(row, v.n == 1)
	case v.kind != isNumber: // it has no value
		return append(row, nil)
	case v.enum != 0:
		return append(row, g.spell(v))
	}
	return append(row, v.n)
}

// familyTable shows the members of a family from the first, which have these indices. The last
// of several runs across, and the others down.
func (g *grounder) familyTable(title string, f *Family, first int, axes [][]string) sheet.Table {
	t := sheet.Table{Title: title, Rows: [][]any{}}
	down, across := axes, []string{"value"}
	if len(axes) > 1 {
		down, across = axes[:len(axes)-1], axes[len(axes)-1]
	}
	if len(axes) > 0 {
		t.Header = slices.Concat([]string{title}, make([]string, len(down)-1), across)
	}
	var addRows func(labels []any, down [][]string)
	addRows = func(labels []any, down [][]string) {
		if len(down) > 0 {
			for _, label := range down[0] {
				addRows(append(slices.Clip(labels), labelCell(label)), down[1:])
			}
			return
		}
		for range across {
			labels, first = append(labels, f.typed(g.solution[int(f.First)+first])), first+1
		}
		t.Rows = append(t.Rows, labels)
	}
	addRows(nil, down)
	return t
}

// labelCell is a number if that is spelled as the label is.
func labelCell(label string) any {
	if n, err := strconv.Atoi(label); err == nil && strconv.Itoa(n) == label {
		return n
	}
	return label
}

// Text is the solution as people read it: what the model shows or else each name, and what is broken.
func (s *Solution) Text() (string, error) {
	var parts []string
	if !s.Shows() {
		parts = append(parts, s.everyName())
	} else if tables, err := s.Tables(); err != nil {
		return "", err
	} else {
		parts = lists.Map(tables, sheet.Table.String)
	}
	if broken := s.Broken(); len(broken) > 0 {
		parts = append(parts, BrokenTable(broken).String())
	}
	return strings.Join(parts, "\n\n"), nil
}

// String is Text, or every name if what is shown is at fault.
func (s *Solution) String() string {
	text, err := s.Text()
	if err != nil {
		return s.everyName()
	}
	return text
}
