package kernel

import "math/bits"

// An outcome is how propagation ends.
type outcome int

const (
	contradicted outcome = iota
	solved
	stalled // time to guess
)

const (
	// slowProgress is the fall in slack at which a guess pays better than
	// another sweep.
	slowProgress = 2
	// unknownSlack stands for the slack of a state that has not been swept.
	unknownSlack = 1 << 10
)

// propagate sweeps s for as long as that is worth while. A solution is a state
// with no slack that survives one more sweep.
func (s *state) propagate() outcome {
	for before := unknownSlack; ; {
		if !s.sweep() {
			return contradicted
		}
		if before == 0 {
			return solved
		}
		slack := s.slack()
		if slack > 0 && before-slack <= slowProgress {
			return stalled
		}
		before = slack
	}
}

// sweep applies every rule once to every box, and reports whether s may still
// have a solution.
func (s *state) sweep() bool {
	t, u, v := s.diagonal(0), s.diagonal(1), s.diagonal(2)
	return narrow(t, u, v, 0) && narrow(u, v, t, 1) && narrow(v, t, u, 2)
}

// narrow applies the rules to the three boxes t on diagonal d, whose bands go
// on through the boxes u and v. It reports whether every cell still has a
// digit, and every digit a place.
func narrow(t, u, v *[3]uint64, d int) bool {
	// A digit can take a line here only if the band's other two boxes can
	// give it the other two lines.
	t0 := t[0] & (u[1]&v[2] | u[2]&v[1])
	t1 := t[1] & (u[0]&v[2] | u[2]&v[0])
	t2 := t[2] & (u[0]&v[1] | u[1]&v[0])
	if d != 0 {
		forth := turns[d].forth
		t0, t1, t2 = forth.apply(t0), forth.apply(t1), forth.apply(t2)
	}

	// A digit with one line left must go there, and three such fill it.
	m0, m1, m2 := t0&^(t1|t2), t1&^(t0|t2), t2&^(t0|t1)
	t0 = t0&^nonEmpty(dropLowest(dropLowest(m0))) | m0
	t1 = t1&^nonEmpty(dropLowest(dropLowest(m1))) | m1
	t2 = t2&^nonEmpty(dropLowest(dropLowest(m2))) | m2

	// A cell is where a row meets a column. The word for cell (i, j) has cell
	// (j, i) in its high half, so six words cover the nine.
	c00, s00, bad00 := cell(t0&flip(t0), m0&flip(m0))
	c01, s01, bad01 := cell(t0&flip(t1), m0&flip(m1))
	c02, s02, bad02 := cell(t0&flip(t2), m0&flip(m2))
	bad := bad00 | bad01 | bad02
	t0, s0 := c00|c01|c02, s00|s01|s02
	c11, s11, bad11 := cell(t1&flip(t1), m1&flip(m1))
	c12, s12, bad12 := cell(t1&flip(t2), m1&flip(m2))
	bad |= bad11 | bad12
	t1, s1 := flip(c01)|c11|c12, flip(s01)|s11|s12
	c22, s22, bad22 := cell(t2&flip(t2), m2&flip(m2))
	bad |= bad22
	t2, s2 := flip(c02|c12)|c22, flip(s02|s12)|s22

	// A cell's last digit leaves the other lines of its box.
	t0, t1, t2 = t0&^(s1|s2), t1&^(s0|s2), t2&^(s0|s1)
	if d != 0 {
		back := turns[d].back
		t0, t1, t2 = back.apply(t0), back.apply(t1), back.apply(t2)
	}
	t[0], t[1], t[2] = t0, t1, t2
	return bad == 0 && t0|t1|t2 == allDigits
}

// cell takes the digits that may go in some cells and those that must. It
// returns what is left of each cell, the same for the cells with one digit,
// and bad, which is not zero if a cell has no digit or must hold two.
func cell(may, must uint64) (left, single, bad uint64) {
	left = may&^nonEmpty(must) | must
	carried := left + allDigits
	others := left & carried
	return left, left &^ nonEmpty(others), others&must | guards&^carried
}

// dropLowest removes the lowest digit of each field.
func dropLowest(word uint64) uint64 { return word & (word + allDigits) }

// nonEmpty fills each field that holds any digit.
func nonEmpty(word uint64) uint64 {
	carries := (word + allDigits) & guards
	return carries - carries>>9
}

// flip swaps rows and columns.
func flip(word uint64) uint64 { return bits.RotateLeft64(word, 32) }

// spread returns the digits that have at least two of the lines a, b and c,
// and those that have all three.
func spread(a, b, c uint64) (two, three uint64) {
	return a&b | (a|b)&c, a & b & c
}

// slack counts the lines that digits have beyond the one that each needs in
// each box.
func (s *state) slack() int {
	slack := 0
	for at := 0; at < len(s)-2; at += 3 {
		two, three := spread(s[at], s[at+1], s[at+2])
		slack += bits.OnesCount64(two) + bits.OnesCount64(three)
	}
	return slack
}
