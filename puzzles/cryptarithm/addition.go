package cryptarithm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// An Addition is a plain sum, ready to be set out in columns. Each word is a
// list of letters or digits, from the left.
type Addition struct {
	Addends [][]string
	Total   []string
	// carries[i] is what column i+1, counted from the right, carries into the
	// next. Only the Addition of a Solution has them.
	carries []int
}

// Addition returns the words of a puzzle that is one sum of words, pinned
// letters aside. For any other puzzle it returns false.
func (p *Puzzle) Addition() (Addition, bool) { return p.spellAddition(p.letter) }

// Addition is like that of the puzzle, with digits for letters, and carries.
func (s *Solution) Addition() (Addition, bool) {
	a, ok := s.puzzle.spellAddition(s.digit)
	carry := 0
	for column := 1; column < a.width(); column++ {
		for _, addend := range a.Addends {
			if column <= len(addend) {
				carry += readDigit(addend[len(addend)-column])
			}
		}
		carry /= s.puzzle.base
		a.carries = append(a.carries, carry)
	}
	return a, ok
}

func (p *Puzzle) spellAddition(letter func(model.Var) string) (Addition, bool) {
	equations := p.equations()
	if len(equations) != 1 || equations[0].op != "=" {
		return Addition{}, false
	}
	left, right := equations[0].oriented()
	sum, isChain := left.(chain)
	if !isChain {
		return Addition{}, false
	}
	var words [][]string
	for _, l := range slices.Concat([]link{{op: "+", operand: sum.first}}, sum.rest, []link{{op: "+", operand: right}}) {
		w, isWord := l.operand.(word)
		if !isWord || l.op != "+" {
			return Addition{}, false
		}
		words = append(words, lists.Map(w, func(d digit) string { return d.spell(letter) }))
	}
	last := len(words) - 1
	return Addition{Addends: words[:last:last], Total: words[last]}, true
}

// width returns the number of columns.
func (a Addition) width() int {
	width := len(a.Total)
	for _, addend := range a.Addends {
		width = max(width, len(addend))
	}
	return width
}

// Stacked sets the solved sum out as on paper, with each carry above the column
// that it goes into. A puzzle that is not an Addition comes back as its String.
func (s *Solution) Stacked() string {
	a, ok := s.Addition()
	if !ok {
		return s.String()
	}
	carries, cell := make([]string, a.width()), 1
	for i, carry := range a.carries {
		if carry > 0 {
			text := strconv.FormatInt(int64(carry), s.puzzle.base)
			carries[a.width()-2-i], cell = text, max(cell, len(text))
		}
	}
	var lines []string
	row := func(sign string, symbols []string) {
		var line strings.Builder
		line.WriteString(sign + strings.Repeat(" ", (cell+1)*(len(carries)-len(symbols))))
		for _, symbol := range symbols {
			fmt.Fprintf(&line, " %*s", cell, symbol)
		}
		if text := strings.TrimRight(line.String(), " "); text != "" {
			lines = append(lines, text)
		}
	}
	row(" ", carries)
	row(" ", a.Addends[0])
	for _, addend := range a.Addends[1:] {
		row("+", addend)
	}
	lines = append(lines, strings.Repeat("-", 1+(cell+1)*len(carries)))
	row(" ", a.Total)
	return strings.Join(lines, "\n")
}
