package kernel

import "math/bits"

// A search that has made this many guesses checks [state.triadsFit] before
// each further one. The check hardly ever fails on a proper puzzle, but a
// sparse grid with no solution can take millions of guesses without it.
const waryAfter = 256

// triadsFit reports whether each triad may hold at least three digits, and
// must hold at most three.
func (s *state) triadsFit() bool {
	for d := range 3 {
		t := s.diagonal(d)
		for l, may := range t {
			must := may &^ (t[(l+1)%3] | t[(l+2)%3])
			if nonEmpty(dropLowest(dropLowest(may))) != allDigits || dropLowest(dropLowest(dropLowest(must))) != 0 {
				return false
			}
		}
	}
	return true
}

// split guesses that a digit takes a certain line of a box in an unfinished
// band. It leaves the case that this is right in s, and the other in denied.
//
// It prefers a digit that has no box with all three lines open: such a digit
// has two arrangements, so either case settles it in the whole band.
func (s *state) split(band int, denied *state) {
	shift := fieldShift[band] & 63
	two0, three0 := spread(s[0], s[1], s[2])
	two1, three1 := spread(s[3], s[4], s[5])
	two2, three2 := spread(s[6], s[7], s[8])
	digits := (two0 | two1 | two2) & (digitBits << shift)
	if narrow := digits &^ (three0 | three1 | three2); narrow != 0 {
		digits = narrow
	}
	digit := digits & -digits

	// Take the digit's first line in the first box where it has a choice.
	// This is arithmetic because a branch here cannot be predicted.
	box := 3 * (isZero(two0&digit) + isZero((two0|two1)&digit))
	first := s[box] & digit
	second := first ^ digit

	both := *s // a direct copy would be a call, in case the two overlap
	*denied = both
	denied[box] &^= first
	denied[box+1] &^= second
	s[box+1] &^= first
	s[box+2] &^= digit
}

// tightestBand returns the first of the unfinished bands with the least slack.
func (s *state) tightestBand() int {
	two0, three0 := spread(s[0], s[1], s[2])
	two1, three1 := spread(s[3], s[4], s[5])
	two2, three2 := spread(s[6], s[7], s[8])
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

// isZero is 1 for a word with no digit, else 0.
func isZero(word uint64) uint64 { return (word - 1) >> 63 }

// joinFields packs the lowest fields of three words into one.
func joinFields(a, b, c uint64) uint64 {
	return a&digitBits | b&digitBits<<fieldBits | c&digitBits<<(2*fieldBits)
}
