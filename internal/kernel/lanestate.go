package kernel

import "math/bits"

const laneCount = 16

type (
	// A vector has a value for each lane.
	vector = [laneCount]uint16
	// laneTriads is a [state] for each lane, by diagonal, band and line.
	laneTriads = [3][6][3]vector
	// A savedLane is one lane of laneTriads.
	savedLane [3][6][3]uint16
)

// split is [state.split] for a lane: it leaves the case that the guess is
// wrong in s, and the case that it is right in the lane.
func (s *savedLane) split(t *laneTriads, lane, band int) {
	lane &= laneCount - 1
	for d := range s {
		to, from := &s[d], &t[d]
		for b := range to {
			to[b][0], to[b][1], to[b][2] = from[b][0][lane], from[b][1][lane], from[b][2][lane]
		}
	}
	line := func(l int) uint64 {
		return joinFields(uint64(s[0][band][l]), uint64(s[1][band][l]), uint64(s[2][band][l]))
	}
	g := chooseGuess(line(0), line(1), line(2))
	digit := uint16(g.digit)
	s[g.diagonal][band][g.line] &^= digit
	t[g.diagonal][band][1-g.line][lane] &^= digit
	t[g.diagonal][band][2][lane] &^= digit
}

func (s *savedLane) restore(t *laneTriads, lane int) {
	lane &= laneCount - 1
	for d := range s {
		to, from := &t[d], &s[d]
		for b := range to {
			to[b][0][lane], to[b][1][lane], to[b][2][lane] = from[b][0], from[b][1], from[b][2]
		}
	}
}

// loadLane is [state.load] for a lane.
func loadLane(t *laneTriads, lane int, puzzle *Grid) bool {
	lane &= laneCount - 1
	var seen uint64
	for d := range t {
		for r := range 3 {
			box := (*[21]byte)(puzzle[corner(d, r):])
			a0, a1, a2 := digitBit(box[0]), digitBit(box[1]), digitBit(box[2])
			b0, b1, b2 := digitBit(box[9]), digitBit(box[10]), digitBit(box[11])
			c0, c1, c2 := digitBit(box[18]), digitBit(box[19]), digitBit(box[20])
			seen |= setLines(&t[d][r], lane, a0|a1|a2, b0|b1|b2, c0|c1|c2)
			setLines(&t[d][3+(r+d)%3], lane, a0|b0|c0, a1|b1|c1, a2|b2|c2)
		}
	}
	return seen&guards == 0
}

// setLines takes the givens of a box's three lines, and returns their union.
func setLines(lines *[3]vector, lane int, a, b, c uint64) uint64 {
	lines[0][lane] = uint16(digitBits &^ (b | c))
	lines[1][lane] = uint16(digitBits &^ (a | c))
	lines[2][lane] = uint16(digitBits &^ (a | b))
	return a | b | c
}

// storeLane is [state.store] for a lane.
func storeLane(t *laneTriads, lane int, solution *Grid) {
	lane &= laneCount - 1
	value := func(set uint16) byte { return byte(bits.TrailingZeros16(set) + 1) }
	for d := range t {
		for r := range 3 {
			box := (*[21]byte)(solution[corner(d, r):])
			rows, columns := &t[d][r], &t[d][3+(r+d)%3]
			a, b, c := rows[0][lane], rows[1][lane], rows[2][lane]
			x, y, z := columns[0][lane], columns[1][lane], columns[2][lane]
			box[0], box[1], box[2] = value(a&x), value(a&y), value(a&z)
			box[9], box[10], box[11] = value(b&x), value(b&y), value(b&z)
			box[18], box[19], box[20] = value(c&x), value(c&y), value(c&z)
		}
	}
}
