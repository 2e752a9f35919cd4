package lenient

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// maxDepth bounds nesting. A grid in an object in a list needs 5 levels.
const maxDepth = 32

// maxNodes bounds the values of one puzzle: 64 for each cell of the largest grid.
const maxNodes = 1 << 18

var (
	// literalStart finds the first bracket, after any "board =" or "np.array(".
	literalStart = source.Pattern(`^\s*(?:[\pL_][\w \[\]<>:]*=\s*(?:new [\w\[\]]+\s*|(?:\[\d*\])+\w+)?)?(?:[\w.]+[(!])?([\[{])\s*(?:$|[-\[{("'\d.#/]|null|None)`)
	flatRow      = source.Pattern(`^\s*[\[{][^\[{:]*[\]}]\s*,?\s*$`)
)

// literal reads JSON, or an array as a programming language writes it.
func (r *reader) literal(row gridtext.Row) bool {
	if !strings.ContainsAny(row.Text, "[{") {
		return false
	}
	match := literalStart().FindStringSubmatchIndex(row.Text[:min(len(row.Text), maxHeading)])
	if match == nil || row.Kind <= gridtext.Cells && flatRow().MatchString(row.Text) && !strings.Contains(row.Text, `""`) {
		return false // rows in brackets of their own are a bare grid's
	}
	r.rows.Skip(1)
	l := &lexer{reader: r, row: row, at: row.At(match[2]), rest: row.Raw[runeOffset(row.Raw, row.At(match[2]).Column-1):]}
	r.labels.addOwn(titleLabel(strings.Trim(row.Text[:match[2]], " =")))
	for !r.stopped && l.err == nil && (strings.HasPrefix(l.rest, "[") || strings.HasPrefix(l.rest, "{")) {
		start := l.at
		l.size, l.nodes = 0, 0
		value := l.value(0, outermost)
		if rest := strings.TrimLeft(gridtext.Split(lineOf(l.rest)).Content(), " \t,;)"); rest != "" && !strings.ContainsAny(rest[:1], "[{") {
			r.labels.addOwn(titleLabel(rest))
		}
		l.deliver(value)
		if l.err != nil {
			r.emit(manyLines, start, nil, l.err)
			r.stopped = r.stopped || l.row.Number > row.Number // the rest is the same document
		}
		l.advance(len(l.rest) - len(strings.TrimLeft(l.rest, " \t,")))
	}
	if rest := gridtext.Split(lineOf(l.rest)).Content(); l.err == nil && !r.stopped && (gridtext.HoldsCells(rest) || arithmetic().MatchString(rest) && !strings.Contains(rest, "dtype")) {
		r.emit(oneLine, l.at, nil, l.at.Errorf("expected a bracket or the end of the line, found %.40q", rest))
	}
	return true
}

func runeOffset(text string, n int) int {
	for offset := range text {
		if n--; n < 0 {
			return offset
		}
	}
	return len(text)
}

// A node is a value of a literal: a word or a string, a list, or an object.
type node struct {
	gridtext.Cell
	list  bool
	items []node
	keys  []string // those of an object's items
	json  string   // the text of an object, which may be f-puzzles'
	done  bool     // its puzzles have been yielded
}

// A lexer parses a literal leniently, in one pass over the lines.
type lexer struct {
	*reader
	row  gridtext.Row
	rest string
	at   source.Position
	// size and nodes are the bytes and the values held for the puzzle being read.
	size, nodes int
	record      *strings.Builder
	// shared are the labels of the objects that the value being read stands in.
	shared []wording.Label
	err    error
}

func (l *lexer) advance(n int) {
	if l.record != nil {
		l.record.WriteString(l.rest[:n])
	}
	l.at.Column += utf8.RuneCountInString(l.rest[:n])
	l.rest, l.size = l.rest[n:], l.size+n
}

// peek returns the next character that means something, or 0 after an error.
func (l *lexer) peek() rune {
	for l.err == nil && !l.stopped {
		l.advance(len(l.rest) - len(strings.TrimLeftFunc(l.rest, func(c rune) bool { return c == ',' || c == ';' || unicode.IsSpace(c) })))
		if l.size > source.MaxLine {
			l.err = l.at.Errorf("the puzzle is longer than the limit of %d MiB", source.MaxLine>>20)
			break
		}
		if c, _ := utf8.DecodeRuneInString(l.rest); l.rest != "" && (c != '#' || gridtext.IsSheetError(l.rest)) && !strings.HasPrefix(l.rest, "//") {
			return c
		}
		row, ok := l.rows.Next()
		if !ok {
			l.err = l.at.Errorf("the text ends before the closing bracket")
			break
		}
		l.rest = "\n"
		l.advance(1)
		l.row, l.rest, l.at = row, row.Raw, row.At(0)
	}
	return 0
}

const (
	openers, closers = "[{(", "]})"
	quotes           = `"'“”‘’`
)

// A role is what a value is to the document. A list of puzzles yields each as it ends,
// so that a long one takes no more memory than a short one. Inside an object it does
// so only once it is long, since a later key may refuse them all.
type role int

const (
	part      role = iota
	outermost      // the document, or a list in such a list
	named          // under a key such as "puzzles" of an outermost object
)

func (l *lexer) value(depth int, as role) node {
	c := l.peek()
	n := node{Cell: gridtext.Cell{At: l.at}}
	switch l.nodes++; {
	case c == 0:
	case l.nodes > maxNodes:
		l.err = l.at.Errorf("the puzzle has more values than the limit of %d", maxNodes)
	case depth > maxDepth:
		l.err = l.at.Errorf("the brackets nest deeper than the limit of %d", maxDepth)
	case strings.ContainsRune(openers, c):
		l.container(&n, c, depth, as)
	case strings.ContainsRune(quotes, c):
		n.At.Column++
		n.Text = l.quoted(c)
	case strings.ContainsRune(closers+":", c):
		l.err = l.at.Errorf("unexpected %q", c)
	default:
		end := strings.IndexFunc(l.rest, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;:"+openers+closers, c) })
		if end < 0 {
			end = len(l.rest)
		}
		n.Text = source.Fold(l.rest[:end])
		l.advance(end)
	}
	return n
}

func (l *lexer) container(n *node, opener rune, depth int, as role) {
	if opener == '{' {
		defer l.recordInto(n)()
	}
	n.list = true
	l.advance(1)
	for c := l.peek(); c != 0; c = l.peek() {
		if c == rune(closers[strings.IndexRune(openers, opener)]) {
			l.advance(1)
			return
		}
		inner, streams := part, as != part && opener != '{'
		if streams && as == outermost {
			inner = outermost
		}
		item := l.value(depth+1, inner)
		if l.peek() == ':' && opener == '{' {
			l.advance(1)
			if as == outermost && slices.Contains(puzzleColumns, strings.ToLower(item.Text)) {
				inner = named
			}
			n.keys, item = append(n.keys, item.Text), l.value(depth+1, inner)
		}
		n.items = append(n.items, item)
		isLong := len(n.items) > gridtext.MaxCells || l.nodes > maxNodes/2 || l.size > source.MaxLine/2
		switch {
		case l.err != nil:
		case streams && (n.done || (as == outermost || isLong) && n.items[0].isPuzzle() || isLong && n.holdsSmallLines()):
			for _, puzzle := range n.items {
				l.deliver(puzzle)
			}
			n.items, n.done, l.size, l.nodes, l.record = nil, true, 0, 0, nil
		case len(n.items) > gridtext.MaxCells:
			l.err = item.At.Errorf("the list has more items than the largest grid has cells")
		}
	}
}

// recordInto keeps the text of an object until the function that it returns is called.
func (l *lexer) recordInto(n *node) (finish func()) {
	outer := l.record
	record := cmp.Or(outer, new(strings.Builder))
	start := record.Len()
	l.record = record
	return func() {
		if n.json = record.String()[start:]; outer == nil {
			l.record = nil
		}
	}
}

func (l *lexer) quoted(quote rune) string {
	l.advance(utf8.RuneLen(quote))
	escaped := false
	for i, c := range l.rest {
		if !escaped && (c == quote || quote > utf8.RuneSelf && strings.ContainsRune(quotes, c)) {
			text := l.rest[:i]
			l.advance(i + utf8.RuneLen(c))
			return unescape(text)
		}
		escaped = !escaped && c == '\\'
	}
	l.err = l.at.Errorf("the string has no closing quote")
	return ""
}
