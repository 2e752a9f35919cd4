package sudoku

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/text/typo"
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

// Keys returns the keys of the puzzle file.
func Keys() []string { return slices.Concat(shapeKeys, []string{"rules"}, clueKeys()) }

// Parse reads one puzzle in the puzzle file's format, as String writes it. An
// error gives its line and column.
func Parse(text string) (*Puzzle, error) { return ParseSymbols(text, "") }

// ParseSymbols is Parse for a grid whose values are spelled with the given
// symbols, such as "0-9A-F". With "" it detects them.
func ParseSymbols(text, symbols string) (*Puzzle, error) {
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
	for _, e := range f {
		if err := p.apply(e); err != nil {
			return nil, err
		}
	}
	return p, nil
}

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
		if match := keyPattern().FindStringSubmatchIndex(line.Text); match != nil {
			err = f.addKey(newEntry(line, raw, match), known)
		} else {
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
	if e.key == "title" || e.key == "author" {
		e.value = source.OneLine(string([]rune(raw)[e.at.Column-1:]))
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

func (e entry) hasRows() bool { return e.key == "grid" || e.key == "regions" }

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
	return row.Start().Errorf(`expected "key: value", found %.40q`, strings.TrimSpace(text))
}

func (f entries) find(key string) (entry, bool) {
	i := slices.IndexFunc(f, func(e entry) bool { return e.key == key })
	if i < 0 {
		return entry{}, false
	}
	return f[i], true
}

var listItem = source.Pattern(`[^\s,]+`)

// apply adds an entry that does not shape the board.
func (p *Puzzle) apply(e entry) error {
	switch {
	case e.key == "title":
		p.Title = e.value
	case e.key == "author":
		p.Author = e.value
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
	for _, clue := range p.Clues {
		add(clue.Key, clue.text())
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
