package lp

import (
	"math"
	"slices"
)

// This file is Gaussian elimination on a sparse matrix. Each step takes a pivot whose row and
// column have few other entries, so that few zeros are filled in (Markowitz, 1957).

const (
	// minShare is how small a pivot may be beside the largest entry of its column.
	minShare = 0.1
	// minPivot is the size below which a column counts as dependent on the others.
	minPivot = 1e-10
	// linesSearched is how many of the shortest rows and columns compete for a pivot.
	linesSearched = 4
)

// An elimination holds the part of the matrix that has had no pivot yet.
type elimination struct {
	columns [][]entry
	// rows have only the columns of their entries.
	rows                          [][]int
	rowsOfLength, columnsOfLength buckets
	// upper has, for each column, its entries in the rows that are done, by their positions.
	upper [][]entry
	// left is how many columns have had no pivot.
	left int
	// placeOf has, for the rows of the column at hand, their place in it plus 1.
	placeOf []int
	ticks   int
}

func (e *elimination) reset(rows, columns int) {
	e.rows, e.columns, e.upper = emptied(e.rows, rows), emptied(e.columns, columns), emptied(e.upper, columns)
	e.placeOf, e.left, e.ticks = zeroed(e.placeOf, rows), 0, 0
}

func (e *elimination) addColumn(j int, column []entry, positionOfRow []int) {
	for _, x := range column {
		if position := positionOfRow[x.index]; position != none {
			e.upper[j] = append(e.upper[j], entry{position, x.value})
		} else {
			e.columns[j], e.rows[x.index] = append(e.columns[j], x), append(e.rows[x.index], j)
		}
	}
	e.left++
	e.ticks += 10 * len(column)
}

func (e *elimination) start() {
	e.rowsOfLength.reset(len(e.rows), e.left)
	e.columnsOfLength.reset(len(e.columns), e.left)
	for i, row := range e.rows {
		e.rowsOfLength.put(i, len(row))
	}
	for j, column := range e.columns {
		e.columnsOfLength.put(j, len(column))
	}
}

// choosePivot returns none if no entry will do.
func (e *elimination) choosePivot() (row, column int) {
	row, column = none, none
	least, searched := math.MaxInt, 0
	// consider looks at the entries of a column, or at just that in one row.
	consider := func(j, only int) {
		largest := 0.0
		for _, x := range e.columns[j] {
			largest = max(largest, math.Abs(x.value))
		}
		for _, x := range e.columns[j] {
			fill := (len(e.rows[x.index]) - 1) * (len(e.columns[j]) - 1)
			if (only == none || only == x.index) && fill < least && math.Abs(x.value) >= max(minPivot, minShare*largest) {
				row, column, least = x.index, j, fill
			}
		}
		e.ticks += 4 + 2*len(e.columns[j])
	}
	for length := 1; length <= e.left; length++ {
		isGoodEnough := func() bool {
			searched++
			return row != none && (searched >= linesSearched || least <= (length-1)*(length-1))
		}
		for j := e.columnsOfLength.first[length]; j != none; j = e.columnsOfLength.links[j].next {
			if consider(j, none); isGoodEnough() {
				return row, column
			}
		}
		for i := e.rowsOfLength.first[length]; i != none; i = e.rowsOfLength.links[i].next {
			for _, j := range e.rows[i] {
				consider(j, i)
			}
			if isGoodEnough() {
				return row, column
			}
		}
	}
	return row, column
}

// eliminate subtracts multiples of the pivot's row from the others, so that they have no entry
// in its column. It returns those multiples.
func (e *elimination) eliminate(row, column, position int) (pivot float64, multiples []entry) {
	pivot = e.take(row, column)
	multiples = e.columns[column]
	for k, x := range multiples {
		multiples[k].value /= pivot
		others := e.rows[x.index]
		others[slices.Index(others, column)] = others[len(others)-1]
		e.rows[x.index] = others[:len(others)-1]
		e.ticks += 10 + len(others)/2
	}
	for _, j := range e.rows[row] {
		if j != column {
			value := e.take(row, j)
			e.upper[j] = append(e.upper[j], entry{position, value})
			e.subtract(j, value, multiples)
			e.columnsOfLength.put(j, len(e.columns[j]))
		}
	}
	for _, x := range multiples {
		e.rowsOfLength.put(x.index, len(e.rows[x.index]))
	}
	e.rowsOfLength.put(row, 0)
	e.columnsOfLength.put(column, 0)
	e.left--
	return pivot, multiples
}

// take removes an entry from its column, and returns its value.
func (e *elimination) take(row, j int) float64 {
	column := e.columns[j]
	k := slices.IndexFunc(column, func(x entry) bool { return x.index == row })
	value := column[k].value
	column[k], e.columns[j] = column[len(column)-1], column[:len(column)-1]
	e.ticks += 10 + k
	return value
}

// subtract takes a multiple of some entries from a column.
func (e *elimination) subtract(j int, factor float64, entries []entry) {
	if len(entries) == 0 {
		return
	}
	column := e.columns[j]
	for k, x := range column {
		e.placeOf[x.index] = k + 1
	}
	for _, x := range entries {
		if k := e.placeOf[x.index]; k > 0 {
			column[k-1].value -= factor * x.value
		} else {
			column, e.rows[x.index] = append(column, entry{x.index, -factor * x.value}), append(e.rows[x.index], j)
		}
	}
	for _, x := range column {
		e.placeOf[x.index] = 0
	}
	e.columns[j] = column
	e.ticks += len(column) + 2*len(entries)
}

// buckets list rows or columns by their lengths. The empty ones are in no list.
type buckets struct {
	first []int
	links []link
}

type link struct{ length, previous, next int }

func (b *buckets) reset(lines, maxLength int) {
	b.links, b.first = zeroed(b.links, lines), zeroed(b.first, maxLength+1)
	for length := range b.first {
		b.first[length] = none
	}
}

// put moves a line to the list for its length.
func (b *buckets) put(line, length int) {
	if old := b.links[line]; old.length > 0 {
		if old.previous == none {
			b.first[old.length] = old.next
		} else {
			b.links[old.previous].next = old.next
		}
		if old.next != none {
			b.links[old.next].previous = old.previous
		}
	}
	next := b.first[length]
	if b.links[line] = (link{length, none, next}); length > 0 {
		if b.first[length] = line; next != none {
			b.links[next].previous = line
		}
	}
}
