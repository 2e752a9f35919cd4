// Package lp solves linear programs by the dual simplex method. It is made for a search that
// solves one program again and again, with other bounds and a few more rows: each solve starts
// from the basis that the last one left. The methods are those of Koberstein, "The Dual Simplex
// Method, Techniques for a Fast and Stable Implementation" (2005).
//
// It minimises the cost of the columns, each between finite bounds. Every row has a slack
// variable, which equals the row's sum and has the row's bounds. A basis has as many variables
// as there are rows, and their values follow from the others, which rest on a bound.
//
// All is in floating point, so an answer is advice. A caller that must be right checks the
// multipliers of the rows in exact arithmetic.
package lp

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A Term is a multiple of a column.
type Term struct {
	Column      int
	Coefficient float64
}

// An entry is a number of a sparse row or column, with its place.
type entry struct {
	index int
	value float64
}

// A variable is a column, or the slack of a row.
type variable struct {
	low, high, value float64
	// reducedCost is what the objective gains for each unit that the variable rises, while the
	// basis follows. The method keeps every variable outside the basis on its cheaper bound.
	reducedCost float64
	// weight is, in the basis, the squared length of the variable's row of the inverse.
	weight float64
	// side is 0 in the basis, and otherwise the way in which the variable can move: 1 or -1.
	side float64
}

// A Solver holds a program and a basis.
type Solver struct {
	// Pivots counts the changes of basis so far.
	Pivots int

	// variables has the columns, and then the slacks.
	variables []variable
	// The matrix is kept both ways. Each row is scaled so that its greatest entry is about 1, and
	// negated so that it adds up to 0 with its slack.
	rows, columns [][]entry
	rowScales     []float64
	// costs are scaled and perturbed, and perturbations says by how much.
	costs, perturbations []float64
	costScale            float64

	basis factors
	// stale is set when the factors are not those of the basis.
	stale bool
	// objective is the least that the true costs can come to, as far as the basis shows.
	objective float64
	// infeasible has the positions in the basis whose variables may be out of bounds.
	infeasible bitset
	// ray is the way in which the duals can go on for ever, if the last solve found one.
	ray   float64
	ticks int

	// The vectors of one pivot.
	inverseRow, pivotRow, pivotColumn, work vector
	breakpoints                             []breakpoint
}

// A Column is a variable of the program.
type Column struct{ Cost, Low, High float64 }

// Precision is the most by which the perturbation of the costs changes the objective.
const Precision = 0.02

// New returns the solver of a program that has no rows yet.
func New(columns []Column) *Solver {
	n := len(columns)
	s := &Solver{columns: make([][]entry, n), costScale: 1, stale: true}
	least, most := math.Inf(1), 0.0
	for _, c := range columns {
		if size := math.Abs(c.Cost); size > 0 {
			least, most = min(least, size), max(most, size)
		}
	}
	if most > 0 {
		s.costScale = scaleFor(max(least, most/1e6))
	}
	// Where many reduced costs are 0, pivots gain nothing and may go round in circles. Slightly
	// different costs break those ties.
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range columns {
		most := min(1e-4, s.costScale*Precision/float64(n)/max(1, c.High-c.Low))
		perturbation := math.Copysign(most*(1+random.Float64())/2, c.Cost)
		s.costs, s.perturbations = append(s.costs, c.Cost*s.costScale+perturbation), append(s.perturbations, perturbation)
		s.variables = append(s.variables, variable{low: c.Low, high: c.High, side: 1})
	}
	return s
}

// scaleFor returns the power of two that brings a number close to 1. Such a scale rounds nothing.
func scaleFor(size float64) float64 {
	_, exponent := math.Frexp(size)
	return math.Ldexp(1, 1-exponent)
}

// SetBounds changes the bounds of a column.
func (s *Solver) SetBounds(column int, low, high float64) {
	s.variables[column].low, s.variables[column].high = low, high
}

// AddRow requires that a sum of different columns lies between bounds, which may be infinite.
func (s *Solver) AddRow(terms []Term, low, high float64) {
	largest := 0.0
	for _, t := range terms {
		largest = max(largest, math.Abs(t.Coefficient))
	}
	scale, row := scaleFor(largest), make([]entry, len(terms))
	for i, t := range terms {
		row[i] = entry{t.Column, -t.Coefficient * scale}
		s.columns[t.Column] = append(s.columns[t.Column], entry{len(s.rows), row[i].value})
	}
	s.rows, s.rowScales = append(s.rows, row), append(s.rowScales, scale)
	s.variables = append(s.variables, variable{low: low * scale, high: high * scale, weight: 1})
	s.stale = true
}

// IsSlack reports whether the basis would be as good without the row.
func (s *Solver) IsSlack(row int) bool { return s.slack(row).side == 0 }

func (s *Solver) slack(row int) *variable { return &s.variables[len(s.columns)+row] }

// DropRows offers each row that IsSlack, in order, and removes those that are unwanted. The
// other rows move up.
func (s *Solver) DropRows(unwanted func(row int) bool) {
	for j := range s.columns {
		s.columns[j] = s.columns[j][:0]
	}
	kept := 0
	for i, row := range s.rows {
		if s.IsSlack(i) && unwanted(i) {
			continue
		}
		s.rows[kept], s.rowScales[kept], *s.slack(kept) = row, s.rowScales[i], *s.slack(i)
		for _, e := range row {
			s.columns[e.index] = append(s.columns[e.index], entry{kept, e.value})
		}
		s.ticks += len(row)
		kept++
	}
	s.rows, s.rowScales, s.variables = slices.Delete(s.rows, kept, len(s.rows)), s.rowScales[:kept], s.variables[:len(s.columns)+kept]
	s.stale = true
}

// Value returns the value of a column after a solve.
func (s *Solver) Value(column int) float64 { return s.variables[column].value }

// Objective returns the lower bound on the cost that the last solve reached.
func (s *Solver) Objective() float64 { return s.objective / s.costScale }

// Multipliers appends a number for each row: positive for its lower bound, and negative for its
// upper. After the status Infeasible, those multiples add up to a row that no values within the
// bounds of the columns satisfy. Otherwise they add up to the proof of the Objective.
func (s *Solver) Multipliers(multipliers []float64) []float64 {
	for i, scale := range s.rowScales {
		if s.ray != 0 {
			multipliers = append(multipliers, -s.ray*scale*s.inverseRow.values[s.basis.positionOfRow[i]])
		} else {
			multipliers = append(multipliers, s.slack(i).reducedCost*scale/s.costScale)
		}
	}
	return multipliers
}
