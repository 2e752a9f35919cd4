package gridtext

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// Symbols spell the values of a grid, from 1 up, in upper case.
type Symbols []string

var numberRange = source.Pattern(`^([01])-(\d\d)$`)

// ParseSymbols reads a list of characters and ranges, such as "1-9A-G" or
// "WORDPLAYS", or a range of numbers such as "0-15". For "" it returns nil.
func ParseSymbols(text string) (Symbols, error) {
	if text == "" {
		return nil, nil
	}
	var symbols Symbols
	if match := numberRange().FindStringSubmatch(text); match != nil {
		first, _ := strconv.Atoi(match[1])
		last, _ := strconv.Atoi(match[2])
		symbols = numbers(first, max(0, last+1-first))
	} else {
		symbols = expand([]rune(strings.ToUpper(text)))
	}
	for i, symbol := range symbols[:min(len(symbols), MaxSize)] {
		if c := []rune(symbol)[0]; !unicode.IsLetter(c) && !unicode.IsDigit(c) || slices.Index(symbols, symbol) < i {
			return nil, fmt.Errorf("symbols are different letters and digits, as in 1-9A-G; %q is repeated or is neither", symbol)
		}
	}
	if len(symbols) < MinSize || len(symbols) > MaxSize {
		return nil, fmt.Errorf("a grid has %d to %d symbols, as in 1-9A-G, and %.40q does not", MinSize, MaxSize, text)
	}
	return symbols, nil
}

func expand(chars []rune) (symbols Symbols) {
	for i := 0; i < len(chars) && len(symbols) <= MaxSize; i++ {
		first, last := chars[i], chars[i]
		if i+2 < len(chars) && chars[i+1] == '-' && chars[i+2] > first {
			last, i = chars[i+2], i+2
		}
		for c := first; c <= last && len(symbols) <= MaxSize; c++ {
			symbols = append(symbols, string(c))
		}
	}
	return symbols
}

func numbers(first, n int) Symbols {
	symbols := make(Symbols, n)
	for i := range symbols {
		symbols[i] = strconv.Itoa(first + i)
	}
	return symbols
}

// String returns the symbols as ParseSymbols reads them.
func (s Symbols) String() string {
	if len(s[len(s)-1]) == 2 && allDigits(s[len(s)-1]) {
		return s[0] + "-" + s[len(s)-1]
	}
	chars, text := []rune(strings.Join(s, "")), ""
	for len(chars) > 0 {
		n := 1
		for n < len(chars) && chars[n] == chars[0]+rune(n) {
			n++
		}
		if n > 2 {
			text += string(chars[0]) + "-" + string(chars[n-1])
		} else {
			text += string(chars[:n])
		}
		chars = chars[n:]
	}
	return text
}

// Spell reports whether the row could be a row or a line in these symbols.
func (s Symbols) Spell(row Row) bool {
	return s != nil && (len(row.cells) == len(s) || len(row.cells) == len(s)*len(s)) &&
		!slices.ContainsFunc(row.cells, func(c Cell) bool {
			_, ok := s.value(c.Text)
			return !ok
		})
}

// value returns what a cell's text stands for, 0 being a blank.
func (s Symbols) value(text string) (int, bool) {
	if text = number(text); len(text) == 2 && text[0] == '0' && allDigits(text) {
		text = text[1:]
	}
	if i := slices.Index(s, strings.ToUpper(text)); i >= 0 {
		return i + 1, true
	}
	return 0, text == "0" || IsBlank(text)
}

// letterIndex returns the place in the alphabet of a text that is one letter,
// from 0, or else -1.
func letterIndex(text string) int {
	if len(text) != 1 || text[0]|0x20 < 'a' || text[0]|0x20 > 'z' {
		return -1
	}
	return int(text[0] | 0x20 - 'a')
}

// A census counts the symbols of a grid.
type census struct {
	size, zeros, blanks, digits, letters int
	// adjacent counts the cells that touch the one before them, as in "53..7".
	adjacent int
	seen     map[string]int
}

func takeCensus(table [][]Cell, size int) census {
	c := census{size: size, seen: map[string]int{}}
	for r, row := range table {
		for i, cell := range row {
			text := strings.ToUpper(number(cell.Text))
			c.seen[text]++
			switch {
			case size != len(table) && isGap(r, i):
			case text == "0":
				c.zeros++
			case IsBlank(cell.Text):
				c.blanks++
			case letterIndex(text) >= 0:
				c.letters++
			default:
				c.digits++
			}
			if i > 0 && cell.Text != "" && row[i-1].Text != "" && cell.At.Column == row[i-1].At.Column+1 {
				c.adjacent++
			}
		}
	}
	return c
}

// chooseSymbols returns the one set of symbols that explains the table.
func chooseSymbols(table [][]Cell, size int, chosen Symbols) (Symbols, error) {
	at := table[0][0].At
	if chosen != nil {
		if len(chosen) != size {
			return nil, at.Errorf("the grid has %d values, but --symbols %v names %d", size, chosen, len(chosen))
		}
		return chosen, nil
	}
	c := takeCensus(table, size)
	options := c.options()
	switch {
	case len(options) > 1:
		return nil, at.Errorf("the values could be %v or %v; say which with --symbols", options[0], options[1])
	case size > 9 && c.letters == 0 && c.digits > 0 && c.adjacent > 0:
		return nil, at.Errorf("these are the cells of a %dx%d grid, but none is above 9; if that is right, name the values with --symbols", size, size)
	case slices.Contains(options[0], "X") && c.seen["X"] > size:
		return nil, at.Errorf("X is a value in a %dx%d grid; write . for a blank", size, size)
	}
	return options[0], nil
}

// options returns the sets of symbols that explain the grid equally well. If
// none does, it returns the nearest, under which some cell will be at fault.
func (c census) options() []Symbols {
	sets := []Symbols{numbers(1, c.size), numbers(0, c.size)}
	if c.letters > 0 && c.size > 9 && c.size <= 35 {
		const alphanumerics = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		sets = []Symbols{strings.Split(alphanumerics[1:1+c.size], ""), strings.Split(alphanumerics[:c.size], "")}
	}
	switch {
	case c.zeros > c.size || c.zeros > 0 && c.blanks == 0 && c.zeros < c.size:
		sets = sets[:1] // too many zeros for a value, or they are the only blanks
	case c.letters == 0 && (c.zeros == 0 || c.blanks == 0):
		sets = sets[:1] // numbers count from 1 unless a 0 stands among other blanks
	case c.letters > 0 && c.zeros > 0 && c.blanks > 0 && c.size > 9:
		sets = []Symbols{sets[1]}
	}
	if c.letters > c.digits && c.size <= 26 {
		sets = append(sets, expand([]rune{'A', '-', 'A' + rune(c.size-1)}))
	}
	fewest := slices.MinFunc(sets, func(a, b Symbols) int { return c.misfits(a) - c.misfits(b) })
	if c.misfits(fewest) > 0 {
		return []Symbols{fewest}
	}
	return slices.DeleteFunc(sets, func(s Symbols) bool { return c.misfits(s) > 0 })
}

func (c census) misfits(s Symbols) (n int) {
	for text, times := range c.seen {
		if _, ok := s.value(text); !ok && !IsBlank(strings.ToLower(text)) && text != "NONE" {
			n += times
		}
	}
	return n
}
