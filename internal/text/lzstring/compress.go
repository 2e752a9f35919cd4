package lzstring

import (
	"math/bits"
	"unicode/utf16"
)

// An extension is a phrase, as the code of a shorter one and one more unit.
// The code 0 stands for the empty phrase.
type extension struct {
	prefix int
	unit   uint16
}

type compressor struct {
	bitWriter
	codes map[extension]int
	// unsent holds, by code, the units that the reader has not yet seen.
	unsent map[int]uint16
	// tableSize follows the length of the reader's table, which sets the width
	// of a code.
	tableSize int
}

// Compress returns what lz-string's compressToBase64 does.
func Compress(text string) string {
	c := compressor{codes: map[extension]int{}, unsent: map[int]uint16{}, tableSize: firstPhrase}
	current := 0
	for _, unit := range utf16.Encode([]rune(text)) {
		alone := extension{0, unit}
		if c.codes[alone] == 0 {
			c.unsent[c.define(alone)] = unit
		}
		longer := extension{current, unit}
		if c.codes[longer] == 0 {
			c.emit(current)
			c.define(longer)
			longer = alone
		}
		current = c.codes[longer]
	}
	if current != 0 {
		c.emit(current)
	}
	c.writeCode(codeEnd)
	return c.finish()
}

func (c *compressor) define(e extension) int {
	code := firstPhrase + len(c.codes)
	c.codes[e] = code
	return code
}

func (c *compressor) writeCode(code int) { c.write(code, bits.Len(uint(c.tableSize))) }

func (c *compressor) emit(code int) {
	first := c.tableSize == firstPhrase
	if unit, isNew := c.unsent[code]; isNew {
		delete(c.unsent, code)
		kind := codeNarrow
		if unit > 0xff {
			kind = codeWide
		}
		c.writeCode(kind)
		c.write(int(unit), unitWidth(kind))
		c.tableSize++
	} else {
		c.writeCode(code)
	}
	if !first {
		c.tableSize++
	}
}
