package sudoku

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// readClue reads the text after a key's colon, which starts at the position.
// The puzzle's shape must be known. Its errors are *source.Error.
func (p *Puzzle) readClue(key, text string, at source.Position) (Clue, error) {
	kind, err := p.kindOf(key)
	if err != nil {
		at.Column = min(at.Column, 1)
		return Clue{}, at.Errorf("%v", err)
	}
	r := clueReader{syntax: kind.syntax, clue: Clue{Key: key}, words: splitClue(text, at)}
	start := r.words[0].at
	if err := r.read(); err != nil {
		return Clue{}, err
	}
	if fault := p.checkClue(r.clue, kind.syntax); fault != nil {
		if fault.part != wholeClue {
			start = r.parts[fault.part]
		}
		return Clue{}, start.Errorf("%v", fault)
	}
	return r.clue, nil
}

type clueWord struct {
	text string
	at   source.Position
}

// splitClue splits at spaces and commas, and makes a word of each "+" and "=".
// The last word is empty, and marks the end.
func splitClue(text string, at source.Position) []clueWord {
	var words []clueWord
	start, startAt := 0, at
	for i, char := range text + " " {
		here := at
		at.Column++
		sign := char == '+' || char == '='
		if !sign && char != ',' && !unicode.IsSpace(char) {
			continue
		}
		if start < i {
			words = append(words, clueWord{text[start:i], startAt})
		}
		if sign {
			words = append(words, clueWord{string(char), here})
		}
		start, startAt = i+len(string(char)), at
	}
	at.Column--
	return append(words, clueWord{"", at})
}

type clueReader struct {
	syntax
	clue  Clue
	words []clueWord        // those not yet read
	parts []source.Position // where each cell and value stands
}

func (r *clueReader) read() error {
	if err := r.readNumber(); err != nil {
		return err
	}
	for !r.atEnd() && (!r.values || !r.skip("=")) {
		if err := r.readCell(); err != nil {
			return err
		}
	}
	for !r.atEnd() {
		r.parts = append(r.parts, r.words[0].at)
		value, err := r.readInt("a value")
		if err != nil {
			return err
		}
		r.clue.Values = append(r.clue.Values, value)
	}
	return nil
}

func (r *clueReader) atEnd() bool { return len(r.words) == 1 }

// skip passes over the next word if it is this one.
func (r *clueReader) skip(text string) bool {
	found := r.words[0].text == text
	if found {
		r.words = r.words[1:]
	}
	return found
}

func (r *clueReader) unexpected(what string) error {
	found := "nothing"
	if !r.atEnd() {
		found = fmt.Sprintf("%.40q", r.words[0].text)
	}
	return r.words[0].at.Errorf("found %s, %v", found, r.expected(r.clue.Key, wholeClue, what))
}

func (r *clueReader) readNumber() (err error) {
	switch {
	case r.number == aNumberOrNone && r.skip("?"):
		r.clue.Number = NoSum
	case r.number == aNumberOrNone:
		r.clue.Number, err = r.readInt(`a number or "?"`)
	case r.number == anOptionalNumber && r.words[0].text != "" && strings.Trim(r.words[0].text, "0") == "":
		err = r.unexpected("a cell, or a number from 1 up")
	case r.number == anOptionalNumber:
		r.clue.Number, _ = r.readInt("") // anything else is left to be read as a cell
	case r.number != noNumber:
		r.clue.Number, err = r.readInt("a number")
	}
	return err
}

func (r *clueReader) readInt(what string) (int, error) {
	n, err := strconv.ParseUint(r.words[0].text, 10, strconv.IntSize-1)
	if err != nil {
		return 0, r.unexpected(what)
	}
	r.words = r.words[1:]
	return int(n), nil
}

func (r *clueReader) readCell() error {
	if r.circle && (len(r.clue.Cells) == 0 || len(r.clue.Cells) == r.clue.Circle && r.skip("+")) {
		r.clue.Circle++
	}
	what, spellings := "a cell", []string{r.words[0].text}
	if r.cells.outside {
		what = r.cells.String()
	}
	if r.cells.eitherEnd {
		spellings = append(spellings, spellings[0]+"c0", "r0"+spellings[0])
	}
	for _, spelling := range spellings {
		if cell, ok := ParseCell(spelling); ok {
			r.clue.Cells, r.parts = append(r.clue.Cells, cell), append(r.parts, r.words[0].at)
			r.words = r.words[1:]
			return nil
		}
	}
	return r.unexpected(what)
}

var cellPattern = source.Pattern(`^r(\d{1,6})c(\d{1,6})$`)

// ParseCell reads a cell's name, such as "r3c7", in either letter case.
func ParseCell(name string) (cell Cell, ok bool) {
	match := cellPattern().FindStringSubmatch(strings.ToLower(name))
	if match == nil {
		return Cell{}, false
	}
	cell.Row, _ = strconv.Atoi(match[1]) // the pattern lets only numbers through
	cell.Column, _ = strconv.Atoi(match[2])
	return cell, true
}
