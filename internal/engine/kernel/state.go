package kernel

// A state is all that the search knows: for each of the 54 triads, the set of
// digits that it may hold. A triad is the three cells that a box shares with
// a row or a column, and a band is three boxes in a line.
//
// Word 3d+l holds line l of the three boxes on diagonal d, where the box in
// box row r and box column c is on diagonal (c-r) mod 3. The word has a field
// for each band: three horizontal ones in its low half, three vertical ones in
// its high half. Every band meets every diagonal in one box.
type state [9]uint64

// diagonal returns the three lines of the boxes on diagonal d.
func (s *state) diagonal(d int) *[3]uint64 { return (*[3]uint64)(s[3*d:]) }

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

// givenBit maps a cell's value to its digit set, and a value above 9 to a
// guard bit.
var givenBit = func() (table [256]uint32) {
	for value := range table {
		table[value] = 1 << min(value, 10) >> 1
	}
	return table
}()

// boxesOf returns the three boxes on diagonal d, each from its first cell to
// its last.
func boxesOf(g *Grid, d int) (top, middle, bottom *[21]byte) {
	first := &firstCells[d]
	return (*[21]byte)(g[first[0]:]), (*[21]byte)(g[first[1]:]), (*[21]byte)(g[first[2]:])
}

var firstCells = [3][3]uint8{{0, 30, 60}, {3, 33, 54}, {6, 27, 57}}

// load sets s to the puzzle's givens, and reports whether all are digits. A
// given takes its digit from the other rows and columns of its box, and the
// first sweep does the rest.
func (s *state) load(puzzle *Grid) bool {
	var seen uint64
	for d := range 3 {
		top, middle, bottom := boxesOf(puzzle, d)
		given := func(at int) uint64 {
			return uint64(givenBit[top[at]] | givenBit[middle[at]]<<fieldBits | givenBit[bottom[at]]<<(2*fieldBits))
		}
		x, y, z := given(0), given(1), given(2)
		a, left, centre, right := x|y|z, x, y, z
		x, y, z = given(9), given(10), given(11)
		b, left, centre, right := x|y|z, left|x, centre|y, right|z
		x, y, z = given(18), given(19), given(20)
		c, left, centre, right := x|y|z, left|x, centre|y, right|z
		seen |= a | b | c

		back := turns[d].back
		a, b, c = back.apply(a|left<<32), back.apply(b|centre<<32), back.apply(c|right<<32)
		lines := s.diagonal(d)
		lines[0], lines[1], lines[2] = allDigits&^(b|c), allDigits&^(a|c), allDigits&^(a|b)
	}
	return seen&guards == 0
}

// valueOf maps a set of one digit to that digit.
var valueOf = [512]byte{1: 1, 2: 2, 4: 3, 8: 4, 16: 5, 32: 6, 64: 7, 128: 8, 256: 9}

// store writes the grid of a solved state.
func (s *state) store(solution *Grid) {
	for d := range 3 {
		top, middle, bottom := boxesOf(solution, d)
		put := func(at int, cells uint64) {
			top[at] = valueOf[cells&digitBits]
			middle[at] = valueOf[cells>>fieldBits&digitBits]
			bottom[at] = valueOf[cells>>(2*fieldBits)&digitBits]
		}
		rows, forth := *s.diagonal(d), turns[d].forth
		for column := range 3 {
			digits := forth.apply(rows[column]) >> 32
			put(column, rows[0]&digits)
			put(column+9, rows[1]&digits)
			put(column+18, rows[2]&digits)
		}
	}
}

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
