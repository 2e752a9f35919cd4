// Package killertext reads the two one-line spellings of a 9x9 killer: numbers
// after "3x3::k:", and 81 characters that point at each cage's sum.
package killertext

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

const (
	size     = 9
	numCells = size * size
)

var numbersPrefix = source.Pattern(`^3x3:(d?):k:`)

// Detect reports whether the line is meant as a killer string. As "." is also
// a blank, the pointer form needs one of "<>^v".
func Detect(line string) bool {
	line = strings.TrimSpace(line)
	return numbersPrefix().MatchString(line) ||
		len(line) == numCells && strings.ContainsAny(line, "<>^v") && !strings.ContainsFunc(line, isForeign)
}

// Parse reads a killer string. Its errors are *source.Error, on line 1.
func Parse(line string) (*sudoku.Puzzle, error) {
	text := strings.TrimLeftFunc(line, unicode.IsSpace)
	r := reader{
		indent: utf8.RuneCountInString(line) - utf8.RuneCountInString(text),
		text:   strings.TrimSpace(text),
		cages:  map[int]int{},
	}
	var err error
	if r.puzzle, err = sudoku.New(size); err != nil {
		return nil, err
	}
	if prefix := numbersPrefix().FindStringSubmatch(r.text); prefix != nil {
		err = r.readNumbers(len(prefix[0]), prefix[1] == "d")
	} else {
		err = r.readPointers()
	}
	if err != nil {
		return nil, err
	}
	return r.puzzle, nil
}

type reader struct {
	text   string
	indent int
	puzzle *sudoku.Puzzle
	cages  map[int]int // from a cage's id to its place among the clues
}

func (r *reader) errorAt(offset int, format string, args ...any) error {
	column := r.indent + utf8.RuneCountInString(r.text[:min(offset, len(r.text))]) + 1
	return source.Position{Line: 1, Column: column}.Errorf(format, args...)
}

func cellAt(i int) sudoku.Cell { return sudoku.Cell{Row: i/size + 1, Column: i%size + 1} }

// join puts cell i in a cage, and returns the sum that the cage started with.
func (r *reader) join(i, id, sum int) int {
	if _, ok := r.cages[id]; !ok {
		r.cages[id] = len(r.puzzle.Clues)
		r.puzzle.Clues = append(r.puzzle.Clues, sudoku.Clue{Key: "cage", Number: sum})
	}
	cage := &r.puzzle.Clues[r.cages[id]]
	cage.Cells = append(cage.Cells, cellAt(i))
	return cage.Number
}

// readNumbers reads 256*sum + id for each cell. A sum of 0 means no cage.
func (r *reader) readNumbers(offset int, diagonal bool) error {
	words := strings.Split(strings.TrimSuffix(r.text[offset:], ":"), ":")
	if len(words) != numCells {
		return r.errorAt(offset, "a killer string has %d numbers, not %d", numCells, len(words))
	}
	for i, word := range words {
		n, err := strconv.ParseUint(word, 10, 16)
		if err != nil {
			return r.errorAt(offset, "%.20q is not 256 times a sum plus a cage's number", word)
		}
		if id, sum := int(n%256), int(n/256); sum > 0 && r.join(i, id, sum) != sum {
			return r.errorAt(offset, "%v gives cage %d a second sum, %d", cellAt(i), id, sum)
		}
		offset += len(word) + len(":")
	}
	if diagonal {
		return r.puzzle.AddRules("diagonal")
	}
	return nil
}

const (
	// pointers is the 3x3 block around a cell, in reading order. Its centre is
	// a repeat, and so is never found first.
	pointers = "`^'<<>,v."
	// sums spells 0, for a cage with no sum, to 45.
	sums = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"
)

func isForeign(char rune) bool { return !strings.ContainsRune(pointers+sums, char) }

func (r *reader) readPointers() error {
	if i := strings.IndexFunc(r.text, isForeign); i >= 0 {
		return r.errorAt(i, "%.1q is neither a sum nor a pointer", r.text[i:])
	}
	if len(r.text) != numCells {
		return r.errorAt(0, "a killer string has %d characters, not %d", numCells, len(r.text))
	}
	for i := range numCells {
		head, err := r.follow(i)
		if err != nil {
			return err
		}
		r.join(i, head, cmp.Or(strings.IndexByte(sums, r.text[head]), sudoku.NoSum))
	}
	return nil
}

// follow returns the cell with the sum that the pointers from cell start lead to.
func (r *reader) follow(start int) (int, error) {
	i := start
	for range numCells {
		direction := strings.IndexByte(pointers, r.text[i])
		if direction < 0 {
			return i, nil
		}
		row, column := i/size+direction/3-1, i%size+direction%3-1
		if min(row, column) < 0 || max(row, column) >= size {
			return 0, r.errorAt(i, "%v points off the grid", cellAt(i))
		}
		i = row*size + column
	}
	return 0, r.errorAt(start, "the pointers from %v run in a loop", cellAt(start))
}
