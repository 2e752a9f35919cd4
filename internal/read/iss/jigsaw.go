package iss

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
)

// spellJigsaw returns the constraints of a jigsaw in ISS's short form: a character
// for each given, and then one for each cell's region. A value is a digit, or on a board
// above 9x9 a letter, from A for 1. It reports false for any other line.
func spellJigsaw(line string) (string, bool) {
	const maxSize = 16
	line = strings.Join(strings.Fields(line), "")
	size := int(math.Sqrt(float64(len(line) / 2)))
	if size > maxSize || len(line) != 2*size*size || size < gridtext.MinSize {
		return "", false
	}
	givens, layout := line[:size*size], line[size*size:]
	if !gridtext.IsRegionMap(slices.Collect(slices.Chunk([]byte(layout), size))) {
		return "", false
	}
	values := "123456789"
	if size > len(values) {
		values = "ABCDEFGHIJKLMNOP"
	}
	var text strings.Builder
	fmt.Fprintf(&text, ".Shape~%dx%d.NoBoxes.Jigsaw~%s", size, size, layout)
	for i, char := range givens {
		if value := strings.IndexRune(values[:size], char) + 1; value > 0 {
			const places = "123456789abcdefg"
			fmt.Fprintf(&text, ".~R%cC%c_%d", places[i/size], places[i%size], value)
		} else if char != '.' && char != '0' {
			return "", false
		}
	}
	return text.String(), !strings.ContainsAny(layout, ".~")
}
