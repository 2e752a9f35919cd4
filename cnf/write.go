package cnf

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// A Comment is one comment line of a DIMACS file, without its "c ".
type Comment struct {
	// Before is the index of the clause that follows the comment, or Preamble.
	Before int
	Text   string
	// Line is where the comment was read. Writing ignores it.
	Line int
}

// Preamble is the place of a comment above the "p cnf" line.
const Preamble = -1

// WriteDIMACS writes the formula with the comments, which must be in order.
// Control characters in a comment become spaces, so that no text can end the
// comment and be read as a clause.
func WriteDIMACS(w io.Writer, f *Formula, comments []Comment) error {
	out := bufio.NewWriterSize(w, 64<<10)
	commentsBefore := func(clause int) {
		for ; len(comments) > 0 && comments[0].Before <= clause; comments = comments[1:] {
			fmt.Fprintln(out, strings.TrimRight("c "+strings.Map(printable, comments[0].Text), " "))
		}
	}
	commentsBefore(Preamble)
	fmt.Fprintf(out, "p cnf %d %d\n", f.NumVars(), f.NumClauses())
	for i, clause := range f.Clauses() {
		commentsBefore(i)
		if _, err := out.Write(append(clause.appendTo(out.AvailableBuffer()), '\n')); err != nil {
			return err
		}
	}
	commentsBefore(f.NumClauses())
	return out.Flush()
}

func printable(r rune) rune {
	if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' { // the separators of lines and of paragraphs
		return ' '
	}
	return r
}

func (c Clause) appendTo(line []byte) []byte {
	for _, lit := range c {
		line = append(strconv.AppendInt(line, int64(lit), 10), ' ')
	}
	return append(line, '0')
}

// String returns the clause as a DIMACS line, as in "1 -2 0".
func (c Clause) String() string { return string(c.appendTo(nil)) }
