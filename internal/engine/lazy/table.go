package lazy

import (
	"slices"
	"unsafe"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A table says that some integers have the values of one of its rows.
//
// A row is live while each of its values is within the bounds of its integer, and is not ruled
// out by a Boolean. It infers that a value with no live row is not taken. In a column with
// Booleans it looks at every value, and in any other only at those on the bounds. Each value
// remembers the row that was live last, which mostly still is (Lecoutre and Hemery, 2007). The
// reason rules out each row of the value, if it can by what it has named already.
type table struct {
	columns []column
	// cells has the rows end to end. A value is given by its place in the column's domain.
	cells []int32
}

// A Column is an integer of a table or a circuit. Is is nil, or has for each of its values a Boolean that is
// 1 exactly when it has that value.
type Column struct {
	X  Int
	Is []Int
}

type column struct {
	Column
	// rows has where each row's cells start, by value. Those of a value begin at first[value].
	rows, first []int32
	support     []int32 // by value: an index into rows
	// now has the values that are left, and named those that a reason leaves so far.
	now, named window
}

// A window has the values from low to high that are not ruled out.
type window struct {
	low, high int32
	ruledOut  []bool
}

func (w *window) has(value int32) bool {
	return w.low <= value && value <= w.high && (w.ruledOut == nil || !w.ruledOut[value])
}

// An index is the rows of a table, laid out for some domains. A model often puts one table
// on many lists of integers, and those then share it.
type index struct {
	domains     []model.Domain
	cells       []int32
	rows, first [][]int32 // by column
}

// rowsKey tells one list of rows from another.
type rowsKey struct {
	first *[]int
	count int
}

func (s *Store) indexOf(rows [][]int, domains []model.Domain) index {
	key := rowsKey{unsafe.SliceData(rows), len(rows)}
	for _, known := range s.indexes[key] {
		if slices.Equal(known.domains, domains) {
			return known
		}
	}
	in, width := index{domains: domains}, len(domains)
	for _, row := range rows {
		if slices.EqualFunc(domains, row, model.Domain.Has) {
			for i, value := range row {
				in.cells = append(in.cells, int32(domains[i].Index(value)))
			}
		}
	}
	for i, domain := range domains { // a counting sort of the rows
		sorted, first := make([]int32, len(in.cells)/width), make([]int32, domain.Len()+1)
		for cell := i; cell < len(in.cells); cell += width {
			first[in.cells[cell]]++
		}
		for value := range domain.Len() {
			first[value+1] += first[value]
		}
		for row := len(in.cells) - width; row >= 0; row -= width {
			value := in.cells[row+i]
			first[value]--
			sorted[first[value]] = int32(row)
		}
		in.rows, in.first = append(in.rows, sorted), append(in.first, first)
	}
	s.indexes[key] = append(s.indexes[key], in)
	return in
}

// AddTable adds the rule that the columns have the values of a row, if all of when are 1.
func (s *Store) AddTable(columns []Column, rows [][]int, when []Int) {
	in := s.indexOf(rows, lists.Map(columns, func(c Column) model.Domain { return s.domains[c.X/2] }))
	p, ticks := &table{cells: in.cells}, moderate/4
	var wakes []Int
	for i, c := range columns {
		p.columns = append(p.columns, column{Column: c, rows: in.rows[i], first: in.first[i]}.fresh())
		wakes, ticks = append(wakes, c.X, c.X.Neg()), ticks+len(c.Is)
		for _, b := range c.Is {
			wakes = append(wakes, b.Neg())
		}
	}
	s.Add(p, Post{Wakes: wakes, When: when, Ticks: ticks})
}

// fresh returns the column with room of its own for what the search changes.
func (c column) fresh() column {
	if c.support = slices.Clone(c.first); c.Is != nil {
		c.now.ruledOut, c.named.ruledOut = make([]bool, len(c.Is)), make([]bool, len(c.Is))
	}
	return c
}

func (p *table) copy() Propagator { return &table{lists.Map(p.columns, column.fresh), p.cells} }

// look sets the windows by some lower bounds.
func (p *table) look(s *Store, least func(Int) int) {
	for i := range p.columns {
		c := &p.columns[i]
		domain := s.domains[c.X/2]
		c.now.low, c.now.high = int32(domain.Index(least(c.X))), int32(domain.Index(-least(c.X.Neg())))
		for value, b := range c.Is {
			c.now.ruledOut[value] = least(b.Neg()) == 0
		}
	}
}

// The note is the index of the column, plus the number of columns times the value of a Boolean.
func (p *table) Propagate(s *Store) bool {
	p.look(s, s.Min)
	for i := range p.columns {
		c := &p.columns[i]
		for value, b := range c.Is {
			if c.now.has(int32(value)) && !p.isSupported(s, c, int32(value)) && !s.Lower(b, 0, int32(i+len(p.columns)*value)) {
				return false
			}
		}
		if c.Is != nil {
			continue
		}
		domain, low, high := s.domains[c.X/2], c.now.low, c.now.high
		for low <= high && !p.isSupported(s, c, low) {
			low++
		}
		if low > high {
			return s.Raise(c.X, s.Max(c.X)+1, int32(i))
		}
		for !p.isSupported(s, c, high) {
			high--
		}
		if !s.Raise(c.X, domain.Nth(int(low)), int32(i)) || !s.Lower(c.X, domain.Nth(int(high)), int32(i)) {
			return false
		}
	}
	return true
}

func (p *table) isSupported(s *Store, c *column, value int32) bool {
	first, end, at := c.first[value], c.first[value+1], c.support[value]
	for tried := range end - first {
		if excluder, _ := p.excluder(c.rows[at], c); excluder == nil {
			c.support[value] = at
			s.Spend(int(tried))
			return true
		}
		if at++; at == end {
			at = first
		}
	}
	s.Spend(int(end - first))
	return false
}

// excluder returns a column that rules the row out and the value there, or else nil.
func (p *table) excluder(row int32, except *column) (*column, int32) {
	for i := range p.columns {
		if c, value := &p.columns[i], p.cells[int(row)+i]; c != except && !c.now.has(value) {
			return c, value
		}
	}
	return nil, 0
}

func (p *table) Explain(r *Reason, x Int, bound int, note int32) {
	s, own := r.store, &p.columns[int(note)%len(p.columns)]
	p.look(s, r.Min)
	for i := range p.columns {
		c := &p.columns[i]
		domain := s.domains[c.X/2]
		c.named.low, c.named.high = int32(domain.Index(r.RootMin(c.X))), int32(domain.Index(-r.RootMin(c.X.Neg())))
		clear(c.named.ruledOut)
	}
	// The values from low to high are the ones to rule out.
	low, high, domain := note/int32(len(p.columns)), note/int32(len(p.columns)), s.domains[own.X/2]
	switch {
	case own.Is != nil:
	case x == own.X:
		low, high = own.now.low, int32(domain.Index(bound))-1
		r.AtLeast(x, r.Min(x))
	default:
		low, high = int32(domain.Index(1-bound)), own.now.high
		r.AtLeast(x, r.Min(x))
	}
	rows := own.rows[own.first[low]:own.first[high+1]]
	for _, row := range rows {
		if !p.isNamed(row, own) {
			p.name(r, row, own)
		}
	}
	for i := range p.columns {
		c := &p.columns[i]
		r.AtLeast(c.X, s.domains[c.X/2].Nth(int(c.named.low)))
		r.AtMost(c.X, s.domains[c.X/2].Nth(int(c.named.high)))
	}
	s.Spend(len(rows))
}

// isNamed reports whether the reason so far rules the row out.
func (p *table) isNamed(row int32, except *column) bool {
	for i := range p.columns {
		if c := &p.columns[i]; c != except && !c.named.has(p.cells[int(row)+i]) {
			return true
		}
	}
	return false
}

// name makes it do so.
func (p *table) name(r *Reason, row int32, except *column) {
	switch c, value := p.excluder(row, except); {
	case value < c.now.low:
		c.named.low = value + 1
	case value > c.now.high:
		c.named.high = value - 1
	default:
		c.named.ruledOut[value] = true
		r.AtMost(c.Is[value], 0)
	}
}
