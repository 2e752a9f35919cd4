// Package opensudoku reads the XML of the OpenSudoku app: its collections, and its
// export of games in progress.
package opensudoku

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

const (
	maxDepth = 32
	cells    = 81
)

var (
	start = source.Pattern(`^\s*<(\?xml|!DOCTYPE|!doctype|opensudoku|html|svg)`)
	// knownNames are the app's elements, and the attributes of a game.
	knownNames = strings.Fields(`opensudoku folder game name author description comment created source level sourceURL
		data state time last_played note command_stack mistake_counter hint_usage score`)
)

// Detect reports whether a line starts an XML document.
func Detect(line string) bool { return start().MatchString(line) }

// A Game is the givens of one puzzle as a line of cells, or the fault in them.
type Game struct {
	Cells string
	At    source.Position
	Err   error
}

// Games yields the games of a document that starts at a position, and whose lines
// next returns. It tells warn of what it passes over.
func Games(first source.Position, next func() (string, bool), warn func(error)) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		text := &lineText{next: next}
		document := xml.NewDecoder(text)
		document.Strict = false                                                                         // names hold a bare &
		document.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // decoded already
		w := walk{warn: warn, warned: map[string]bool{}}
		for ; ; text.unparsed = 0 {
			line, column := document.InputPos()
			at := source.Position{File: first.File, Line: first.Line + line - 1, Column: column}
			token, err := document.Token()
			switch {
			case err == nil:
				err = w.visit(token, at)
			case errors.Is(err, io.EOF) && w.games > 0:
				return
			case errors.Is(err, io.EOF):
				at, err = first, errors.New(`no puzzle found: this XML has no <game data="..."> as OpenSudoku writes it`)
			}
			if err != nil {
				yield(Game{At: at, Err: at.Errorf("%v", err)})
				return
			}
			if element, ok := token.(xml.StartElement); ok && element.Name.Local == "game" && !yield(w.game(element, at)) {
				return
			}
		}
	}
}

type walk struct {
	depth, games int
	warn         func(error)
	warned       map[string]bool
	isApps       bool // the document is the app's, so that warnings are worth giving
}

func (w *walk) visit(token xml.Token, at source.Position) error {
	switch token := token.(type) {
	case xml.EndElement:
		w.depth--
	case xml.CharData:
		if text := strings.TrimSpace(string(token)); text != "" && w.depth == 0 || text != "" && w.isApps && (w.depth == 1 || gridtext.HoldsCells(text)) {
			w.warn(at.Errorf("the text %.40q is in no game's data, so it is not read", text))
		}
	case xml.StartElement:
		if w.depth++; w.depth > maxDepth {
			return fmt.Errorf("the XML nests deeper than the limit of %d", maxDepth)
		}
		if token.Name.Local == "svg" {
			return errors.New("this is a picture; type the puzzle as rows of digits, with . for a blank")
		}
		w.isApps = w.isApps || token.Name.Local == "opensudoku" || token.Name.Local == "game"
		w.checkName(token.Name.Local, at)
	}
	return nil
}

func (w *walk) checkName(name string, at source.Position) {
	if w.isApps && !w.warned[name] && !slices.Contains(knownNames, name) {
		w.warned[name] = true
		w.warn(at.Errorf("%.40q is not read; if it holds a rule, write the puzzle as a puzzle file", name))
	}
}

func (w *walk) game(element xml.StartElement, at source.Position) Game {
	w.games++
	game := Game{At: at}
	for _, attribute := range element.Attr {
		if w.checkName(attribute.Name.Local, at); attribute.Name.Local == "data" {
			game.Cells = attribute.Value
		}
	}
	if strings.Count(game.Cells, "|") > cells {
		game.Cells, game.Err = givens(game.Cells, at)
	}
	return game
}

var versionLine = source.Pattern(`^\s*version: \d+\s*`)

// givens reads a game in progress. Each cell is its value, one or two fields of notes
// and whether it is editable. A value that is editable is the player's, and no given.
func givens(data string, at source.Position) (string, error) {
	fields := strings.Split(strings.TrimRight(versionLine().ReplaceAllString(data, ""), "| \n"), "|")
	each := len(fields) / cells
	if len(fields)%cells != 0 || each < 3 || each > 4 {
		return "", at.Errorf("the game has %d fields, expected 3 or 4 for each of %d cells", len(fields), cells)
	}
	var line strings.Builder
	for cell := range slices.Chunk(fields, each) {
		switch value, editable := cell[0], cell[each-1]; {
		case len(value) != 1 || editable != "0" && editable != "1":
			return "", at.Errorf("cell %d of the game is damaged: %.20q", line.Len()+1, strings.Join(cell, "|"))
		case editable == "1":
			line.WriteByte('0')
		default:
			line.WriteString(value)
		}
	}
	return line.String(), nil
}

// lineText joins lines. It fails once a parser has taken more than a line's limit
// without setting unparsed back.
type lineText struct {
	next     func() (string, bool)
	rest     string
	unparsed int
}

func (t *lineText) Read(p []byte) (int, error) {
	if t.unparsed > source.MaxLine {
		return 0, errors.New("an XML element is longer than the limit of 4 MiB")
	}
	if t.rest == "" {
		line, ok := t.next()
		if !ok {
			return 0, io.EOF
		}
		t.rest = line + "\n"
	}
	n := copy(p, t.rest)
	t.rest, t.unparsed = t.rest[n:], t.unparsed+n
	return n, nil
}
