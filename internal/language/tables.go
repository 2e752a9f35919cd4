package language

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file has the syntax of tables: r.name, enums from columns, and a table that is written out.

// fieldWord is the ".name" of r.name. It is one word, so a column may be called "in" or "2027".
const fieldWord = "a column"

// fieldLength measures the ".name" that the scanner stands at, or returns 0.
func (s *scanner) fieldLength(text string) int {
	name, ok := strings.CutPrefix(text, ".")
	if !ok || s.offset == 0 || unicode.IsSpace(rune(s.src.Text[s.offset-1])) {
		return 0
	}
	if length := len(name) - len(strings.TrimLeftFunc(name, inName)); length > 0 {
		return length + 1
	}
	return 0
}

// selected reads the brackets and the columns after an operand, as in staff[0].name.
func (p *modelParser) selected(e *Expr) *Expr {
	depth := p.depth
	for e = p.applied(e); p.peek().kind == fieldWord; e = p.applied(e) {
		w := p.need(fieldWord)
		p.deeper()
		e = p.node(OpField, word{offset: w.offset + 1}, e)
		e.Name = w.text[1:]
	}
	p.depth = depth
	return e
}

// members reads those of an enum: new names, and expressions that give texts.
func (p *modelParser) members(s *Statement) {
	closing := ""
	if !slices.ContainsFunc(p.words, func(w word) bool { return w.kind == "for" }) {
		closing = p.open()
	}
	s.Texts = commaList(p, func() *Expr {
		if w := p.peek(); w.kind == quotedWord || w.kind == "[" || w.kind == nameWord && p.words[1].kind == fieldWord {
			s.Members = append(s.Members, Name{At: w.offset})
			return p.expression()
		}
		s.Members = append(s.Members, p.declaration(Enum).Name)
		return nil
	})
	if closing != "" {
		p.need(closing)
	}
}

// startsTable reports whether "table {" follows. No name is ever followed by a brace.
func (p *modelParser) startsTable() bool {
	return !p.ofAtoms && p.peek().kind == nameWord && p.peek().text == "table" && p.words[1].kind == "{"
}

// table reads table {["Name", "Day"], ["Ann", 3]}, whose first row is the header.
func (p *modelParser) table(e *Expr) {
	p.need(nameWord)
	p.need("{")
	for e.Op = OpTable; e.Rows == nil || p.take(",") && p.peek().kind != "}"; {
		start, row := p.need("["), []string{}
		if !p.take("]") {
			row = commaList(p, p.cell)
			p.need("]")
		}
		if e.Rows = append(e.Rows, row); len(row) != len(e.Rows[0]) {
			p.src.Fail(start.offset, "this row does not have the %d cells of the header", len(e.Rows[0]))
		}
	}
	p.need("}")
}

func (p *modelParser) cell() string {
	w := p.peek()
	switch {
	case p.take("-"):
		return "-" + p.need(numberWord).text
	case p.take(numberWord), p.take("true"), p.take("false"):
		return w.text
	case !p.take(quotedWord):
		p.expected("a number, or a text in quotes")
	}
	text, err := strconv.Unquote(`"` + strings.Trim(w.text, quotes) + `"`)
	if err != nil {
		p.src.Fail(w.offset, `in a table, a backslash starts the code of a character, such as \u0022 for a quotation mark`)
	}
	return text
}

// AppendCell spells a cell for a table that is written out, so that it is read back as it is.
func AppendCell(out []byte, cell string) []byte {
	if cell != "" && IsNumber(cell) {
		return append(out, cell...)
	}
	out = append(out, '"')
	for _, r := range cell {
		if r == '\\' || strings.ContainsRune(quotes, r) || !unicode.IsPrint(r) || r > unicode.MaxASCII && source.Visible(string(r)) != string(r) {
			if r > 0xffff {
				out = fmt.Appendf(out, `\U%08x`, r)
			} else {
				out = fmt.Appendf(out, `\u%04x`, r)
			}
		} else {
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}

// Mentions returns the columns that a model names, and its texts in quotes other than cells. The
// model must have been parsed.
func Mentions(src *Source) (columns, texts []string) {
	var last word
	inTable := false
	for s := (scanner{ctx: context.Background(), src: src}); s.skipBlanks(); {
		w := s.next()
		inTable, last = inTable && w.kind != "}" || w.kind == "{" && last.text == "table", w
		if w.kind == fieldWord {
			columns = append(columns, w.text[1:])
		} else if w.kind == quotedWord && !inTable {
			texts = append(texts, strings.Trim(w.text, quotes))
		}
	}
	return columns, texts
}

// continuesText reports whether the word after a text in quotes makes an operand of it, and not a rule's name.
func continuesText(w word) bool {
	return slices.Contains(comparisons, w.kind) || w.kind == "in" || w.kind == "not in" || w.kind == ".." || w.kind == endWord
}
