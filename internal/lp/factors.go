package lp

import "slices"

// This file solves equations with the matrix of the basis, which is kept as a product of a
// lower and an upper triangle. Rows and basic variables are both numbered by their position
// on the diagonal.
//
// When a variable leaves the basis, its position dies, and the one that enters gets a new one
// at the end (Forrest and Tomlin, 1972). The row of the dead position moves there too, once
// multiples of the later rows have cleared it.

// maxUpdates is how many changes of basis the factors take before they are made afresh.
const maxUpdates = 100

type factors struct {
	lowerColumns, lowerRows, upperColumns, upperRows triangle
	moves                                            []move
	positionOfRow, rowAt, variableAt                 []int

	// The last solves leave here what an update needs: the entering column before the upper
	// triangle, and the leaving row after it.
	spike, clearing []entry
	elimination     elimination
	ticks           int
}

// A move replaces a row by a combination of rows, at a new position.
type move struct {
	from, to    int
	combination []entry
}

// size is how many positions there can be.
func (f *factors) size() int { return len(f.rowAt) + maxUpdates }

// solve turns a column into the combination of basic columns that equals it.
func (f *factors) solve(v *vector, isEntering bool) {
	f.ticks += f.lowerColumns.forward(v)
	for _, m := range f.moves {
		sum := 0.0
		for _, e := range m.combination {
			sum += e.value * v.values[e.index]
		}
		if v.values[m.from] = 0; sum != 0 {
			v.add(m.to, sum)
		}
		f.ticks += 1 + len(m.combination)/2
	}
	if isEntering {
		f.spike = v.appendTo(f.spike[:0])
	}
	f.ticks += f.upperColumns.backward(v)
}

// solveTransposed turns a number for each basic variable into the combination of rows that has
// those as its coefficients.
func (f *factors) solveTransposed(v *vector, isLeaving bool) {
	f.ticks += f.upperRows.forward(v)
	if isLeaving {
		f.clearing = v.appendTo(f.clearing[:0])
	}
	for _, m := range slices.Backward(f.moves) {
		if x := v.values[m.to]; x != 0 {
			v.values[m.to] = 0
			v.used.remove(m.to)
			v.addMultiple(x, m.combination)
			f.ticks += len(m.combination)
		}
	}
	f.ticks += len(f.moves) + f.lowerRows.backward(v)
}

// update puts a variable into the basis for the one at a position, and returns its own.
func (f *factors) update(from, entering int, pivot float64) (to int) {
	to, reciprocals := len(f.variableAt), f.upperColumns.reciprocals
	diagonal := 1 / reciprocals[from]
	f.moves = slices.Grow(f.moves, 1)[:len(f.moves)+1]
	m := &f.moves[len(f.moves)-1]
	m.from, m.to, m.combination = from, to, m.combination[:0]
	for _, e := range f.clearing {
		m.combination = append(m.combination, entry{e.index, e.value * diagonal})
	}
	for _, e := range f.spike {
		f.upperColumns.lines[to] = append(f.upperColumns.lines[to], e)
		f.upperRows.lines[e.index] = append(f.upperRows.lines[e.index], entry{to, e.value})
		f.upperRows.busy.add(e.index)
	}
	for _, busy := range [...]bitset{f.upperColumns.busy, f.upperRows.busy} {
		busy.add(from)
		busy.add(to)
	}
	// Entries in a dead row or column stay, since all that they add up to is multiplied by 0.
	reciprocals[from], reciprocals[to] = 0, 1/(pivot*diagonal)
	f.variableAt[from], f.variableAt = none, append(f.variableAt, entering)
	f.ticks += len(f.clearing) + 4*len(f.spike)
	return to
}

// none stands where there is no variable, position, row or column.
const none = -1

// factorize makes the factors of the basis. If its columns are not independent, slacks take the
// place of some.
func (s *Solver) factorize() {
	f, m, n := &s.basis, len(s.rows), len(s.columns)
	f.rowAt, f.variableAt, f.moves = f.rowAt[:0], f.variableAt[:0], f.moves[:0]
	f.positionOfRow = zeroed(f.positionOfRow, m)
	for _, t := range []*triangle{&f.lowerColumns, &f.upperColumns} {
		t.lines, t.reciprocals = emptied(t.lines, m+maxUpdates), zeroed(t.reciprocals, m+maxUpdates)
	}
	place := func(row, variable int, diagonal float64) {
		position := len(f.rowAt)
		f.positionOfRow[row], f.rowAt, f.variableAt = position, append(f.rowAt, row), append(f.variableAt, variable)
		f.lowerColumns.reciprocals[position], f.upperColumns.reciprocals[position] = 1, 1/diagonal
	}
	// A slack has one entry, so it takes its row with no elimination.
	e := &f.elimination
	e.reset(m, n)
	for i := range s.rows {
		if f.positionOfRow[i] = none; s.IsSlack(i) {
			place(i, n+i, 1)
		}
	}
	for j, column := range s.columns {
		if s.variables[j].side == 0 {
			e.addColumn(j, column, f.positionOfRow)
		}
	}
	e.start()
	for row, column := e.choosePivot(); row != none; row, column = e.choosePivot() {
		position := len(f.rowAt)
		pivot, lower := e.eliminate(row, column, position)
		place(row, column, pivot)
		f.lowerColumns.lines[position] = append(f.lowerColumns.lines[position], lower...)
		f.upperColumns.lines[position] = append(f.upperColumns.lines[position], e.upper[column]...)
	}
	if len(f.rowAt) < m {
		for j := range s.columns {
			if v := &s.variables[j]; v.side == 0 && !slices.Contains(f.variableAt, j) {
				v.side = 1
			}
		}
		for i := range s.rows {
			if f.positionOfRow[i] == none {
				s.slack(i).side, s.slack(i).weight = 0, 1
				place(i, n+i, 1)
			}
		}
	}
	for _, line := range f.lowerColumns.lines {
		for k := range line {
			line[k].index = f.positionOfRow[line[k].index]
		}
	}
	f.lowerRows.transpose(&f.lowerColumns)
	f.upperRows.transpose(&f.upperColumns)
	for _, t := range []*triangle{&f.lowerColumns, &f.lowerRows, &f.upperColumns, &f.upperRows} {
		t.findBusy(m)
	}
	f.ticks += e.ticks + 20*m + 4*n
	s.stale = false
}
