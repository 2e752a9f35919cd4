package lp

import "math"

// This file is one step of the method. A basic variable that is out of bounds leaves the basis,
// and comes to rest on the bound that it broke. The ratio test finds the one that enters.

// chooseLeaving returns the position of the variable that is furthest out of bounds, for the
// length of the step that mends it: the steepest edge (Forrest and Goldfarb, 1992).
func (s *Solver) chooseLeaving() int {
	best, steepest := none, 0.0
	for position := range s.infeasible.all() {
		v := &s.variables[s.basis.variableAt[position]]
		switch excess := v.excess(); {
		case excess == 0:
			s.infeasible.remove(position)
		case excess*excess > steepest*v.weight:
			best, steepest = position, excess*excess/v.weight
		}
		s.ticks += 4
	}
	return best
}

// pivot returns Optimal if it has changed the basis.
func (s *Solver) pivot(position int) Status {
	leaving := &s.variables[s.basis.variableAt[position]]
	sign := math.Copysign(1, leaving.excess())
	s.computePivotRow(position)
	j, passed := s.ratioTest(sign, math.Abs(leaving.excess()))
	if j == none {
		s.ray = sign
		return Infeasible
	}
	s.pivotColumn.clear()
	s.addColumn(&s.pivotColumn, j, 1)
	s.basis.solve(&s.pivotColumn, true)
	// The row and the column both have the pivot, so they show how far rounding has gone.
	const maxDisagreement = 1e-6
	pivot := s.pivotColumn.values[position]
	if !(math.Abs(pivot-s.pivotRow.values[j]) <= maxDisagreement*math.Abs(pivot)) {
		return Unstable
	}
	s.flip(passed)
	entering := &s.variables[j]
	s.updateWeights(entering, pivot)

	leaving.side = -sign
	step := (leaving.value - leaving.bound()) / pivot
	s.moveBasis(&s.pivotColumn, step)
	entering.value, leaving.value = entering.value+step, leaving.bound()

	if entering.reducedCost*entering.side > 0 {
		s.objective += entering.reducedCost * step
		s.updateReducedCosts(entering.reducedCost / pivot)
	}
	entering.side, entering.reducedCost = 0, 0
	s.infeasible.remove(position)
	s.infeasible.add(s.basis.update(position, j, pivot))
	s.Pivots++
	return Optimal
}

// computePivotRow finds the equation that ties one basic variable to those outside the basis.
func (s *Solver) computePivotRow(position int) {
	s.inverseRow.clear()
	s.inverseRow.add(position, 1)
	s.basis.solveTransposed(&s.inverseRow, true)
	s.combineRows(&s.inverseRow)
}

// flip moves variables to their other bounds.
func (s *Solver) flip(passed []breakpoint) {
	if len(passed) == 0 {
		return
	}
	for _, b := range passed {
		v := &s.variables[b.variable]
		change := v.side * (v.high - v.low)
		v.side = -v.side
		v.value = v.bound()
		s.objective += v.reducedCost * change
		s.addColumn(&s.work, b.variable, change)
	}
	s.followWork()
}

func (s *Solver) updateReducedCosts(step float64) {
	for j := range s.pivotRow.used.all() {
		v := &s.variables[j]
		v.reducedCost -= step * s.pivotRow.values[j] * v.side * v.side
		s.ticks += 2
	}
}

// updateWeights follows the rows of the inverse, each of which loses a multiple of the leaving one.
func (s *Solver) updateWeights(entering *variable, pivot float64) {
	const minWeight = 1e-4
	products, weight := &s.work, 0.0
	for i := range s.inverseRow.used.all() {
		x := s.inverseRow.values[i]
		products.add(i, x)
		weight += x * x
	}
	s.basis.solve(products, false)
	for position := range s.pivotColumn.used.all() {
		v, multiple := &s.variables[s.basis.variableAt[position]], s.pivotColumn.values[position]/pivot
		if v.weight += multiple * (multiple*weight - 2*products.values[position]); v.weight < minWeight {
			v.weight = minWeight
		}
		s.ticks += 4
	}
	entering.weight = max(minWeight, weight/(pivot*pivot))
	products.clear()
}
