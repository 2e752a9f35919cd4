package sudoku

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// fileVersion is the newest version of the puzzle file that Parse reads.
const fileVersion = 1

// maxFile bounds one puzzle's text. Candidates in every cell of the largest
// grid take a quarter of it.
const maxFile = 4 << 20

// maxRows bounds the lines below a key: the largest grid, with ruled lines between its rows.
const maxRows = 4 * MaxSize

// shapeKeys may each appear once. All other keys may repeat.
var shapeKeys = []string{"version", "title", "author", "size", "box", "layout", "grid", "regions"}

const defineKey, unappliedKey = "define", "unapplied"

// longKeys may go on in indented lines.
var longKeys = []string{"note", unappliedKey, defineKey, requireKey}

// proseKeys hold text for people, in which # starts no comment.
var proseKeys = []string{"title", "author", "note", unappliedKey}

// Keys returns the keys of the puzzle file.
func Keys() []string {
	return slices.Concat(shapeKeys, []string{"rules", "note", unappliedKey, defineKey}, clueKeys())
}

// Parse reads one puzzle in the puzzle file's format, as String writes it. An
// error gives its line and column.
func Parse(text string) (*Puzzle, error) { return ParseSymbols(text, "") }

// ParseSymbols is Parse for a grid whose values are spelled with the given
// symbols, such as "0-9A-F". With "" it detects them.
func ParseSymbols(text, symbols string) (*Puzzle, error) { return parse(text, symbols, false) }

// ParseStored is Parse for the text in the header of a DIMACS file whose clauses were made
// under the earlier meaning of two rules. An entropic line of two cells says nothing, and
// formulas are read as the first release of the language read them.
func ParseStored(text string) (*Puzzle, error) { return parse(text, "", true) }

func parse(text, symbols string, stored bool) (*Puzzle, error) {
	spelling, err := gridtext.ParseSymbols(symbols)
	if err != nil {
		return nil, err
	}
	f, err := readEntries(text)
	if err != nil {
		return nil, err
	}
	p, err := f.board(spelling)
	if err != nil {
		return nil, err
	}
	p.stored = stored
	for _, e := range f {
		if err := p.apply(e); err != nil {
			return nil, err
		}
	}
	if _, err := p.ownRules(f.formulaStarts()); err != nil {
		return nil, err
	}
	return p, nil
}

// formulaStarts returns the positions of a puzzle's formulas, in their order.
func (f entries) formulaStarts() (starts []source.Position) {
	for _, key := range []string{defineKey, requireKey} {
		for _, e := range f {
			if e.key == key {
				starts = append(starts, e.at)
			}
		}
	}
	return starts
}

var listItem = source.Pattern(`[^\s,]+`)

// apply adds an entry that does not shape the board.
func (p *Puzzle) apply(e entry) error {
	switch {
	case e.key == "title":
		p.Title = e.value
	case e.key == "author":
		p.Author = e.value
	case e.key == "note":
		if note := e.paragraph(); note != "" {
			p.Notes = append(p.Notes, note)
		}
	case e.key == unappliedKey:
		if words := e.paragraph(); words != "" {
			p.Unapplied = append(p.Unapplied, words)
		}
	case e.key == defineKey:
		p.Definitions = append(p.Definitions, e.formula())
	case e.key == requireKey:
		p.Clues = append(p.Clues, Clue{Key: requireKey, Text: e.formula()})
	case e.key == "rules":
		for _, span := range listItem().FindAllStringIndex(e.value, -1) {
			if err := p.AddRules(e.value[span[0]:span[1]]); err != nil {
				e.at.Column += span[0]
				return e.at.Errorf("%v", err)
			}
		}
	case !slices.Contains(shapeKeys, e.key):
		clue, err := p.readClue(e.key, e.value, e.at)
		p.Clues = append(p.Clues, clue)
		return err
	}
	return nil
}

// String returns the puzzle file, with no line break at the end.
func (p *Puzzle) String() string {
	var lines []string
	add := func(key string, value any) {
		if value != "" {
			lines = append(lines, fmt.Sprint(key, ": ", value))
		}
	}
	add("version", fileVersion)
	add("title", source.OneLine(p.Title))
	add("author", source.OneLine(p.Author))
	for _, note := range p.Notes {
		add("note", source.OneLine(note))
	}
	for _, words := range p.Unapplied {
		add(unappliedKey, source.OneLine(words))
	}
	add("size", p.Size)
	switch {
	case p.Samurai:
		add("layout", "samurai")
	case p.Regions != nil || p.Box == DefaultBox(p.Size):
	case p.Box == Box{}:
		add("box", "none")
	default:
		add("box", fmt.Sprintf("%dx%d", p.Box.Rows, p.Box.Columns))
	}
	add("rules", strings.Join(p.Rules, " "))
	if slices.ContainsFunc(p.Givens, func(row []int) bool { return slices.ContainsFunc(row, func(v int) bool { return v > 0 }) }) {
		lines = appendRows(lines, "grid", p.spell(p.Givens, "."))
	}
	if p.Regions != nil {
		lines = appendRows(lines, "regions", p.regionLabels())
	}
	for _, definition := range p.Definitions {
		add(defineKey, indented(definition))
	}
	for _, clue := range p.Clues {
		if clue.Key == requireKey {
			add(clue.Key, indented(clue.Text))
		} else {
			add(clue.Key, clue.text())
		}
	}
	return strings.Join(lines, "\n")
}

// indented spells a formula so that its later lines are read as part of it.
func indented(formula string) string {
	lines := formulaLines(formula)
	for i, line := range lines {
		if lines[i] = source.OneLine(line); i > 0 {
			lines[i] = strings.Repeat(" ", max(2, len(line)-len(strings.TrimLeft(line, " ")))) + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func appendRows(lines []string, key string, rows [][]string) []string {
	lines = append(lines, key+":")
	for _, row := range rows {
		lines = append(lines, strings.TrimRight("  "+strings.Join(row, " "), " "))
	}
	return lines
}

func (p *Puzzle) regionLabels() [][]string {
	rows := make([][]string, len(p.Regions))
	for r, row := range p.Regions {
		for _, region := range row {
			label := string(rune('A' + region))
			if p.Size > 26 {
				label = fmt.Sprintf("%2d", region+1)
			}
			rows[r] = append(rows[r], label)
		}
	}
	return rows
}
