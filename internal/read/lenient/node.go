package lenient

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/fpuzzles"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// This file finds the puzzles in a parsed literal.

func unescape(text string) string {
	plain := text
	if strings.Contains(text, `\`) && json.Unmarshal([]byte(`"`+text+`"`), &plain) != nil {
		return text
	}
	return plain
}

// isPuzzle reports whether a list's first item is a puzzle, not a row or a cell.
func (n node) isPuzzle() bool {
	if !n.list {
		return len(n.Text) > sudoku.MaxSize || isEquation(n.Text)
	}
	return n.done || n.keys != nil || len(n.items) > sudoku.MaxSize ||
		len(n.items) > 0 && (n.items[0].list || len(n.items[0].Text) >= sudoku.MinSize && !gridtext.IsBlank(n.items[0].Text))
}

// cells returns the cells of a row, which is a list or a string.
func (n node) cells() []gridtext.Cell {
	if !n.list {
		return gridtext.Cut(n.Text, n.At)
	}
	cells := make([]gridtext.Cell, len(n.items))
	for i, item := range n.items {
		if cells[i] = item.Cell; item.list {
			cells[i].Text = "[...]"
		}
		cells[i].Text = strings.TrimSpace(cells[i].Text)
	}
	return cells
}

func (l *lexer) deliver(n node) {
	if n.done || l.err != nil || l.stopped {
		return
	}
	switch l.labels.addOwn(l.shared...); {
	case !n.list:
		l.text(n.Text, n.At)
	case n.keys != nil:
		l.object(n)
	case len(n.items) > 0 && (n.items[0].isPuzzle() || n.holdsSmallLines()):
		for _, item := range n.items {
			l.deliver(item)
		}
	case len(n.items) > 0 && n.isPuzzle() && len(n.items) <= sudoku.MaxSize:
		grid, err := gridtext.FromTable(lists.Map(n.items, node.cells), n.At, l.grid)
		l.emitGrid(manyLines, n.At, grid, err)
	default:
		grid, err := gridtext.FromLine(n.cells(), n.At, l.grid)
		l.emitGrid(manyLines, n.At, grid, err)
	}
}

// holdsSmallLines reports whether the items are 4x4 or 6x6 grids in strings.
func (n node) holdsSmallLines() bool {
	first := n.items[0]
	width := len(first.cells())
	return !first.list && (width == 16 || width == 36) && width != len(n.items)
}

// object reads our own JSON, f-puzzles', and objects that hold a grid under a
// usual name.
func (l *lexer) object(n node) {
	if len(n.keys) != len(n.items) {
		l.emit(manyLines, n.At, nil, n.At.Errorf(`an object holds "key": value pairs only`))
		return
	}
	fields := map[string]node{}
	for i, key := range n.keys {
		if _, repeated := fields[strings.ToLower(key)]; repeated {
			l.emit(manyLines, n.At, nil, n.items[i].At.Errorf("the key %.40q is repeated", key))
			return
		}
		fields[strings.ToLower(key)] = n.items[i]
	}
	names := slices.Concat(puzzleColumns, []string{"text"})
	if l.From == "fpuzzles" || isFPuzzles(fields, names) {
		p, err := fpuzzles.Parse(n.json)
		l.emit(manyLines, n.At, p, shift(err, source.Line{File: n.At.File, Number: n.At.Line}))
		return
	}
	i := slices.IndexFunc(names, func(name string) bool { return fields[name].mayHoldPuzzle() })
	if i < 0 {
		l.emit(manyLines, n.At, nil, n.At.Errorf(`the object holds no puzzle; expected a key such as "grid" or "puzzle"`))
		return
	}
	// The fields of an object that lists puzzles hold for each of them.
	outer := l.shared
	defer func() { l.shared = outer }()
	for k, key := range n.keys {
		if strings.ToLower(key) == names[i] {
			continue
		}
		value := n.items[k]
		text, isText := value.words()
		switch {
		case slices.Contains(names, strings.ToLower(key)) && gridtext.HoldsCells(text) && text != fields[names[i]].Text:
			l.emit(manyLines, n.At, nil, value.At.Errorf("the object has a puzzle under %q too; keep one of them", names[i]))
			return
		case !isText && mayBeRule(strings.ToLower(key), value):
			l.emit(manyLines, n.At, nil, value.At.Errorf("%.40q may hold rules, which are not read from JSON; write the puzzle as a puzzle file", key))
			return
		case isText && text != "":
			if label, ok := l.fields.Named(key, value.At).Label(text); ok {
				l.shared = append(slices.Clip(l.shared), label)
			}
		}
	}
	if puzzle := fields[names[i]]; puzzle.done && len(l.shared) > len(outer) {
		l.refuse(n.At, "%.80q may state a rule, but this list is too long to be held back for it; give it with each puzzle", l.shared[len(outer)].Text)
	} else {
		l.deliver(puzzle)
	}
}

// words returns the text of a value, or of a list of words. It reports false for other lists.
func (n node) words() (string, bool) {
	words := []string{n.Text}
	for _, item := range n.items {
		if words = append(words, item.Text); n.keys != nil || !strings.ContainsFunc(item.Text, unicode.IsLetter) {
			return "", false
		}
	}
	return strings.TrimPrefix(strings.Join(words, ", "), ", "), true
}

// isFPuzzles reports whether an object has a grid whose cells are objects, or a
// size and rules but no puzzle under any of the usual names.
func isFPuzzles(fields map[string]node, names []string) bool {
	if rows := fields["grid"].items; len(rows) > 0 {
		return len(rows[0].items) > 0 && rows[0].items[0].list
	}
	hasRule := false
	for key, value := range fields {
		if slices.Contains(names, key) {
			return false
		}
		hasRule = hasRule || key == "ruleset" || mayBeRule(key, value)
	}
	return hasRule && fields["size"].Text != ""
}

// mayHoldPuzzle tells a puzzle from a puzzle's number or name.
func (n node) mayHoldPuzzle() bool {
	return n.list || len(n.Text) > 12 || isEquation(n.Text) || queensPattern().MatchString(n.Text)
}

func mayBeRule(key string, value node) bool {
	if slices.Contains([]string{"solution", "solutions", "answer", "letters", "techniques", "tags", "size", "title", "author", "version"}, key) {
		return false
	}
	return len(value.items) > 0 || value.Text == "true" && key != "unique" || slices.Contains(fileKeys, key) && value.Text != ""
}
