package sudoku

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/text/typo"
)

// An entry is a key, its value, and the rows below it.
type entry struct {
	key, value string
	keyAt, at  source.Position
	rows       []source.Line
}

type entries []entry

var keyPattern = source.Pattern(`^\s*(\pL[\pL\d_ -]*?)\s*:\s*`)

func readEntries(text string) (entries, error) {
	if len(text) > maxFile {
		return nil, source.Position{Line: 1}.Errorf("the puzzle is longer than the limit of %d MiB", maxFile>>20)
	}
	var f entries
	known := Keys()
	lines := source.NewLines("", strings.NewReader(text))
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		raw := line.Text
		line.Text = source.Fold(raw)
		var err error
		switch match := keyPattern().FindStringSubmatchIndex(line.Text); {
		case f.isIndentedBelow(line) && !startsWithKey(line, match, known):
			f[len(f)-1].goOn(line, raw)
		case f.isIndentedBelow(line) && f[len(f)-1].isProse() && !strings.EqualFold(line.Text[match[2]:match[3]], f[len(f)-1].key):
			err = line.At(match[2]).Errorf(`this line is indented like more of the %s, but starts like a rule; remove the indent to apply it, or put "%[1]s:" before it`, f[len(f)-1].key)
		case match != nil:
			err = f.addKey(newEntry(line, raw, match), known)
		default:
			err = f.addRow(line)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, lines.Err()
}

func newEntry(line source.Line, raw string, match []int) entry {
	e := entry{key: strings.ToLower(line.Text[match[2]:match[3]]), keyAt: line.At(match[2]), at: line.At(match[1])}
	if e.isProse() {
		e.value = source.OneLine(string([]rune(raw)[e.at.Column-1:]))
		return e
	}
	if slices.Contains(longKeys, e.key) {
		e.value = line.Text[match[1]:]
		return e
	}
	e.value, _, _ = strings.Cut(line.Text[match[1]:], "#")
	e.value = strings.TrimSpace(e.value)
	if e.hasRows() && e.value != "" {
		line.Text = strings.Repeat(" ", e.at.Column-1) + e.value
		e.rows = append(e.rows, line)
	}
	return e
}

func (e entry) isProse() bool { return slices.Contains(proseKeys, e.key) }

func (e entry) hasRows() bool { return e.key == "grid" || e.key == "regions" }

// isIndentedBelow reports whether the line is indented further than the last entry, and
// that entry's key lets it go on in such lines.
func (f entries) isIndentedBelow(line source.Line) bool {
	if len(f) == 0 || !slices.Contains(longKeys, f[len(f)-1].key) {
		return false
	}
	indent := strings.IndexFunc(line.Text, func(char rune) bool { return !unicode.IsSpace(char) })
	return indent >= f[len(f)-1].keyAt.Column
}

// startsWithKey counts a mistyped key too, so that no rule is taken for words of a note.
func startsWithKey(line source.Line, match []int, known []string) bool {
	if match == nil {
		return false
	}
	word := strings.ToLower(line.Text[match[2]:match[3]])
	return slices.ContainsFunc(known, func(key string) bool { return word == key || len(key) > 3 && typo.IsSlip(word, key) })
}

// goOn keeps a further line of the entry. Prose is kept as it was written.
func (e *entry) goOn(line source.Line, raw string) {
	if e.isProse() {
		line.Text = raw
	}
	e.rows = append(e.rows, line)
}

// paragraph returns the entry's lines as one.
func (e entry) paragraph() string {
	lines := []string{e.value}
	for _, row := range e.rows {
		lines = append(lines, source.OneLine(row.Text))
	}
	return strings.TrimSpace(strings.Join(lines, " "))
}

// formula returns the entry's lines as one text. Each line keeps
// its place, so that a fault in it is reported where it stands in the file.
func (e entry) formula() string {
	var text strings.Builder
	text.WriteString(e.value)
	last := e.at.Line
	for _, row := range e.rows {
		text.WriteString(strings.Repeat("\n", row.At(0).Line-last) + row.Text)
		last = row.At(0).Line
	}
	return strings.TrimRight(text.String(), " \t")
}

// formulaLines returns the lines of a formula that hold more than a comment, without it.
func formulaLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimRightFunc(beforeComment().FindString(line), unicode.IsSpace); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

var beforeComment = source.Pattern(`^(?:[^"#]|"[^"]*"?)*`)

func (f *entries) addKey(e entry, known []string) error {
	if !slices.Contains(known, e.key) {
		return e.keyAt.Errorf("unknown key %.40q; did you mean %q?", e.key, typo.Nearest(e.key, known))
	}
	if slices.Contains(shapeKeys, e.key) {
		if first, found := f.find(e.key); found {
			return e.keyAt.Errorf("%s appears twice, first %d lines above; put --- between puzzles", e.key, e.keyAt.Line-first.keyAt.Line)
		}
	}
	if e.key == "version" {
		if n, err := strconv.Atoi(e.value); err != nil || n != fileVersion {
			return e.at.Errorf("this program reads version %d of the puzzle file, not %.20q", fileVersion, e.value)
		}
	}
	*f = append(*f, e)
	return nil
}

func (f entries) addRow(line source.Line) error {
	text, _, _ := strings.Cut(line.Text, "#")
	switch {
	case strings.Trim(text, " ") == "" || strings.TrimSpace(text) == "" && (len(f) == 0 || !f[len(f)-1].hasRows()):
		return nil
	case len(f) > 0 && len(f[len(f)-1].rows) > maxRows:
		return line.At(0).Errorf("more than %d lines below %s", maxRows, f[len(f)-1].key)
	case len(f) > 0 && f[len(f)-1].hasRows():
		f[len(f)-1].rows = append(f[len(f)-1].rows, line)
		return nil
	}
	row := gridtext.Split(line)
	if row.Kind == gridtext.Cells || row.Kind == gridtext.Whole {
		return row.Start().Errorf(`the rows of a grid need a line "grid:" above them`)
	}
	hint := ""
	if len(f) == 0 {
		hint = `; if it is a title, put "title: " before it`
	}
	return row.Start().Errorf(`expected "key: value", found %.40q%s`, strings.TrimSpace(text), hint)
}

func (f entries) find(key string) (entry, bool) {
	i := slices.IndexFunc(f, func(e entry) bool { return e.key == key })
	if i < 0 {
		return entry{}, false
	}
	return f[i], true
}
