package lp

import "math"

// This file is the ratio test. As the duals move along the pivot row, reduced costs reach 0 one
// after another. A variable whose cost does so can flip to its other bound, which mends some
// of the leaving variable's excess. The first that would mend too much enters the basis.

// A breakpoint is a variable whose reduced cost runs towards 0.
type breakpoint struct {
	variable int
	// Its reduced cost is that far from 0, and comes nearer at that rate.
	distance, rate float64
}

// minRate is the smallest entry that may be a pivot.
const minRate = 1e-9

// ratioTest returns the entering variable and those that flip, or none if all of them together
// cannot mend the excess.
func (s *Solver) ratioTest(sign, excess float64) (entering int, passed []breakpoint) {
	points := s.breakpoints[:0]
	for j := range s.pivotRow.used.all() {
		v := &s.variables[j]
		if rate := sign * v.side * s.pivotRow.values[j]; rate > minRate && v.low < v.high {
			points = append(points, breakpoint{j, v.side * v.reducedCost, rate})
		}
		s.ticks += 4
	}
	s.breakpoints = points
	// A small pivot magnifies rounding errors, so a step stops short if that gives a far larger one.
	const minShareOfLargest = 0.01
	entering, largest := none, 0.0
	for done := 0; done < len(points); {
		group := nearest(points[done:])
		s.ticks += 2 * (len(points) - done)
		best := group[0]
		for _, b := range group {
			excess -= b.rate * (s.variables[b.variable].high - s.variables[b.variable].low)
			if b.rate > best.rate {
				best = b
			}
		}
		if largest = max(largest, best.rate); best.rate >= minShareOfLargest*min(1, largest) {
			entering, passed = best.variable, points[:done]
		}
		if done += len(group); excess <= primalTolerance {
			return entering, passed
		}
	}
	return none, nil
}

// nearest moves to the front the breakpoints that come first, as far as the tolerance can tell
// them apart (Harris, 1973), and returns them.
func nearest(points []breakpoint) []breakpoint {
	reach, first := math.Inf(1), 0
	for i, b := range points {
		if b.distance+dualTolerance < reach*b.rate {
			reach, first = (b.distance+dualTolerance)/b.rate, i
		}
	}
	points[0], points[first] = points[first], points[0]
	n, reach := 1, max(reach, 0)
	for i := 1; i < len(points); i++ {
		if points[i].distance <= reach*points[i].rate {
			points[n], points[i] = points[i], points[n]
			n++
		}
	}
	return points[:n]
}
