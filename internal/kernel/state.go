package kernel

import "math/bits"

// A state is all that the search knows: for each of the 54 triads, the set of
// digits that it may hold. A triad is the three cells that a box shares with
// a row or a column, and a band is three boxes in a line.
//
// state[d][l] holds line l of the three boxes on diagonal d, where the box in
// box row r and box column c is on diagonal (c-r) mod 3. The word has a field
// for each band: three horizontal ones in its low half, three vertical ones in
// its high half. Every band meets every diagonal in one box.
type state [3][3]uint64

// A field is nine digit bits and a guard bit, which is clear in a state.
const (
	digitBits = 0x1ff
	fieldBits = 10
	halfOnes  = 1 | 1<<fieldBits | 1<<(2*fieldBits)
	ones      = halfOnes | halfOnes<<32
	allDigits = digitBits * ones
	guards    = ones << 9
)

// maxDepth bounds the search stack: each guess settles one digit's row or
// column in one box, for good.
const maxDepth = 9*9*2 + 1

// fieldShift is the position of each band's field.
var fieldShift = [6]uint8{0, 10, 20, 32, 42, 52}

// digitBit maps a cell's value to its digit set, and a value above 9 to a
// guard bit.
func digitBit(value byte) uint64 { return 1 << min(value, 10) >> 1 }

// load sets s to the puzzle's givens, and reports whether all are digits. A
// given takes its digit from the other rows and columns of its box, and the
// first sweep does the rest.
func (s *state) load(puzzle *Grid) bool {
	var seen uint64
	for d := range s {
		var rows, columns [3]uint64
		for l := range rows {
			for m := range columns {
				at := 9*l + m
				given := digitBit(puzzle[at+corner(d, 0)]) |
					digitBit(puzzle[at+corner(d, 1)])<<fieldBits |
					digitBit(puzzle[at+corner(d, 2)])<<(2*fieldBits)
				rows[l] |= given
				columns[m] |= given
			}
		}
		a, b, c := rows[0]|columns[0]<<32, rows[1]|columns[1]<<32, rows[2]|columns[2]<<32
		seen |= a | b | c
		s[d] = [3]uint64{allDigits &^ (b | c), allDigits &^ (a | c), allDigits &^ (a | b)}
		for l, word := range s[d] {
			s[d][l] = turns[d].back.apply(word)
		}
	}
	return seen&guards == 0
}

// store writes the grid of a solved state.
func (s *state) store(solution *Grid) {
	for d := range s {
		for m, word := range s[d] {
			columns := turns[d].forth.apply(word) >> 32
			for l, rows := range s[d] {
				cells, at := rows&columns, 9*l+m
				solution[at+corner(d, 0)] = byte(bits.TrailingZeros64(cells) + 1)
				solution[at+corner(d, 1)] = byte(bits.TrailingZeros64(cells>>fieldBits) + 1)
				solution[at+corner(d, 2)] = byte(bits.TrailingZeros64(cells>>(2*fieldBits)) + 1)
			}
		}
	}
}

// corner is the first cell of the box in which diagonal d meets box row r.
func corner(d, r int) int { return 27*r + 3*((r+d)%3) }

// A turn rotates the three vertical fields of a word.
type turn struct{ down, up uint8 }

// turns[d].forth brings the columns of each box on diagonal d to the same
// place in the high half as its rows have in the low half; back undoes that.
var turns = [3]struct{ forth, back turn }{
	{turn{0, 30}, turn{0, 30}},
	{turn{10, 20}, turn{20, 10}},
	{turn{20, 10}, turn{10, 20}},
}

func (t turn) apply(word uint64) uint64 {
	const vertical = (1<<30 - 1) << 32
	high := word & vertical
	return word ^ high | (high>>(t.down&63)|high<<(t.up&63))&vertical
}
