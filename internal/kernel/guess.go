package kernel

import "math/bits"

// A guess says that a digit takes a line of the box on a diagonal, in a band
// that is named elsewhere.
type guess struct {
	diagonal, line int
	digit          uint64 // a set of one
}

// split guesses in the tightest band of a stalled state. It leaves the case
// that the guess is wrong in s, and the case that it is right in assumed.
func (s *state) split(assumed *state) {
	shift := fieldShift[s.tightestBand()] & 63
	line := func(l int) uint64 {
		return joinFields(s[0][l]>>shift, s[1][l]>>shift, s[2][l]>>shift)
	}
	g := chooseGuess(line(0), line(1), line(2))
	digit := g.digit << shift
	*assumed = *s
	s[g.diagonal][g.line] &^= digit
	assumed[g.diagonal][1-g.line] &^= digit
	assumed[g.diagonal][2] &^= digit
}

// tightestBand returns the first of the unfinished bands with the least slack.
func (s *state) tightestBand() int {
	two0, three0 := spread(s[0][0], s[0][1], s[0][2])
	two1, three1 := spread(s[1][0], s[1][1], s[1][2])
	two2, three2 := spread(s[2][0], s[2][1], s[2][2])
	best := ^uint(0)
	for band, shift := range &fieldShift {
		shift &= 63
		slack := bits.OnesCount64(joinFields(two0>>shift, two1>>shift, two2>>shift) |
			joinFields(three0>>shift, three1>>shift, three2>>shift)<<32)
		// A finished band wraps round to the highest rank.
		best = min(best, uint(slack-1)<<3|uint(band))
	}
	return int(best & 7)
}

// chooseGuess takes the three lines of an unfinished band, each with a field
// for each diagonal. It prefers a digit that has no box with all three lines
// open: such a digit has two arrangements, so either branch settles it in the
// whole band. The line is 0 or 1.
func chooseGuess(a, b, c uint64) guess {
	two, three := spread(a, b, c)
	digits := foldFields(two)
	if narrow := digits &^ foldFields(three); narrow != 0 {
		digits = narrow
	}
	digit := digits & -digits
	place := bits.TrailingZeros64(two & (digit * halfOnes))
	return guess{diagonal: place / fieldBits, line: int(^a >> (place & 63) & 1), digit: digit}
}

// joinFields packs the lowest fields of three words into one.
func joinFields(a, b, c uint64) uint64 {
	return a&digitBits | b&digitBits<<fieldBits | c&digitBits<<(2*fieldBits)
}

// foldFields is the union of the three lowest fields.
func foldFields(word uint64) uint64 {
	return (word | word>>fieldBits | word>>(2*fieldBits)) & digitBits
}
