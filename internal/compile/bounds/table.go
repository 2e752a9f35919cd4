package bounds

import "github.com/clausal-sat/clausal/model"

// enforceTable keeps the values that some possible row has.
func enforceTable(s Store, c model.Table) bool {
	columns, possible := make([]column, len(c.Vars)), false
	for i, v := range c.Vars {
		columns[i] = newColumn(s.Domain(v), len(c.Rows))
	}
rows:
	for _, row := range c.Rows {
		for i, value := range row {
			if !columns[i].allows(value) {
				continue rows
			}
		}
		possible = true
		for i, value := range row {
			columns[i].use(value)
		}
	}
	for i, v := range c.Vars {
		possible = possible && s.Narrow(v, model.Among(columns[i].used...))
	}
	return possible
}

// A column gathers the values that the possible rows of a table have in one place.
type column struct {
	domain model.Domain
	// marks, by value from the least, spares a long table a search of the domain for each
	// cell. It is nil if the values are far apart.
	marks []mark
	used  []int
}

type mark uint8

const (
	absent mark = iota
	unused
	inUse
)

func newColumn(domain model.Domain, rows int) column {
	c := column{domain: domain}
	if span := domain.Max() - domain.Min(); uint(span) < uint(rows) {
		c.marks = make([]mark, span+1)
		for value := range domain.Values() {
			c.marks[value-domain.Min()] = unused
		}
	}
	return c
}

func (c *column) allows(value int) bool {
	if i := uint(value - c.domain.Min()); i < uint(len(c.marks)) {
		return c.marks[i] != absent
	}
	return c.marks == nil && c.domain.Has(value)
}

func (c *column) use(value int) {
	if c.marks == nil {
		c.used = append(c.used, value)
	} else if m := &c.marks[value-c.domain.Min()]; *m == unused {
		*m, c.used = inUse, append(c.used, value)
	}
}
