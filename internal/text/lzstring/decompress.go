package lzstring

import (
	"errors"
	"math/bits"
	"unicode/utf16"
)

// The errors of Decompress.
var (
	ErrDamaged  = errors.New("the compressed text is cut short or damaged")
	ErrTooLarge = errors.New("the compressed text inflates beyond the limit")
)

// A phrase is a stretch of the output so far.
type phrase struct{ start, end int }

// Decompress returns the text, if it has at most limit UTF-16 code units. It
// needs a limit because the output can grow with the square of the input.
func Decompress(compressed string, limit int) (string, error) {
	r := bitReader{text: compressed}
	table := make([]phrase, firstPhrase)
	var out []uint16
	for previous := 0; len(out) <= limit; {
		start := len(out)
		code, ok := r.read(bits.Len(uint(len(table))))
		switch {
		case !ok || code > len(table) || code == len(table) && start == 0:
			return "", ErrDamaged
		case code == codeEnd:
			return string(utf16.Decode(out)), nil
		case code < codeEnd:
			unit, ok := r.read(unitWidth(code))
			if !ok {
				return "", ErrDamaged
			}
			out, table = append(out, uint16(unit)), append(table, phrase{start, start + 1})
		case code < len(table):
			out = append(out, out[table[code].start:table[code].end]...)
		default: // the very phrase that this step is about to define
			out = append(append(out, out[previous:start]...), out[previous])
		}
		if start > 0 {
			table = append(table, phrase{previous, start + 1})
		}
		previous = start
	}
	return "", ErrTooLarge
}
