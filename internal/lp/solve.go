package lp

import "math"

// A Status says why a solve ended.
type Status int

// The statuses.
const (
	Optimal    Status = iota
	Infeasible        // no values satisfy the rows
	CutOff            // the objective has passed the cut-off
	Stopped           // the work ran out, and the next solve goes on from here
	Unstable          // rounding errors leave no pivot that can be trusted
)

// By how much a value may pass its bound, and a reduced cost have the wrong sign.
const primalTolerance, dualTolerance = 1e-7, 1e-9

// Solve raises the objective until it is optimal or above the cut-off. After each pivot it tells
// spend of its work, and stops if that returns false. A tick is about one multiplication, and
// the same program always takes as many.
func (s *Solver) Solve(cutoff float64, spend func(ticks int) bool) Status {
	s.ray = 0
	s.refresh()
	for {
		ticks := s.ticks + s.basis.ticks
		s.ticks, s.basis.ticks = 0, 0
		mayGoOn, leaving := spend(ticks), s.chooseLeaving()
		switch {
		case s.objective > cutoff*s.costScale:
			return CutOff
		case leaving == none:
			return Optimal
		case !mayGoOn:
			return Stopped
		}
		isFresh := len(s.basis.moves) == 0
		switch s.pivot(leaving) {
		case Infeasible:
			return Infeasible
		case Unstable:
			if s.stale = true; isFresh {
				return Unstable
			}
		default:
			s.stale = len(s.basis.moves) == maxUpdates
		}
		if s.stale {
			s.refresh()
		}
	}
}

// refresh works out from the basis alone all that pivots keep up to date.
func (s *Solver) refresh() {
	if s.stale {
		s.factorize()
		for _, v := range []*vector{&s.inverseRow, &s.pivotColumn, &s.work} {
			v.resize(s.basis.size())
		}
		s.pivotRow.resize(len(s.variables))
		s.computeReducedCosts()
	}
	s.computeValues()
}

func (s *Solver) computeReducedCosts() {
	duals := &s.work
	for position, j := range s.basis.variableAt {
		if j < len(s.columns) {
			duals.add(position, s.costs[j])
		}
	}
	s.basis.solveTransposed(duals, false)
	s.combineRows(duals)
	duals.clear()
	for j := range s.variables {
		v := &s.variables[j]
		if v.reducedCost = -s.pivotRow.values[j]; j < len(s.columns) {
			v.reducedCost += s.costs[j]
		}
		// The sign can only be wrong by rounding, where there is no other bound to move to.
		if v.side == 0 || v.reducedCost*v.side < 0 && math.IsInf(v.high-v.low, 0) {
			v.reducedCost = 0
		}
	}
}

// computeValues puts each variable outside the basis on its cheaper bound, and solves for the rest.
func (s *Solver) computeValues() {
	s.objective = 0
	for j := range s.variables {
		v := &s.variables[j]
		if j < len(s.columns) {
			s.objective -= max(s.perturbations[j]*v.low, s.perturbations[j]*v.high)
		}
		if v.side == 0 {
			v.value = 0
			continue
		}
		if v.reducedCost*v.side < -dualTolerance && !math.IsInf(v.high-v.low, 0) {
			v.side = -v.side
		}
		if v.value = v.bound(); v.value != 0 {
			s.objective += v.reducedCost * v.value
			s.addColumn(&s.work, j, v.value)
		}
	}
	s.infeasible = zeroed(s.infeasible, len(s.work.used))
	s.followWork()
	for position, j := range s.basis.variableAt {
		if j != none && s.variables[j].excess() != 0 {
			s.infeasible.add(position)
		}
	}
	s.ticks += 4 * len(s.variables)
}

// bound returns the value of a variable outside the basis.
func (v *variable) bound() float64 {
	if v.side > 0 {
		return v.low
	}
	return v.high
}

// excess returns how far a variable is above its upper bound or, as a negative number, below its lower.
func (v *variable) excess() float64 {
	switch {
	case v.value > v.high+primalTolerance:
		return v.value - v.high
	case v.value < v.low-primalTolerance:
		return v.value - v.low
	}
	return 0
}

// addColumn adds a multiple of a variable's column to a vector.
func (s *Solver) addColumn(v *vector, j int, factor float64) {
	positions := s.basis.positionOfRow
	if j >= len(s.columns) {
		v.add(positions[j-len(s.columns)], factor)
		return
	}
	for _, e := range s.columns[j] {
		v.add(positions[e.index], factor*e.value)
	}
	s.ticks += len(s.columns[j])
}

// combineRows makes the pivot row a combination of the rows, with their slacks.
func (s *Solver) combineRows(multiples *vector) {
	s.pivotRow.clear()
	for position := range multiples.used.all() {
		if factor := multiples.values[position]; math.Abs(factor) > negligible {
			i := s.basis.rowAt[position]
			s.pivotRow.addMultiple(factor, s.rows[i])
			s.pivotRow.add(len(s.columns)+i, factor)
			s.ticks += 4 + len(s.rows[i])
		}
	}
}

// followWork lets the basis make up for the change in the rows that is in the work vector.
func (s *Solver) followWork() {
	s.basis.solve(&s.work, false)
	s.moveBasis(&s.work, 1)
	s.work.clear()
}

// moveBasis takes a multiple of a vector from the values of the basic variables.
func (s *Solver) moveBasis(direction *vector, step float64) {
	for position := range direction.used.all() {
		v := &s.variables[s.basis.variableAt[position]]
		if v.value -= step * direction.values[position]; v.excess() != 0 {
			s.infeasible.add(position)
		}
		s.ticks += 4
	}
}
