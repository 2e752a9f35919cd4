// Package opensudoku reads the XML of the OpenSudoku app: its collections, and its
// export of games in progress.
package opensudoku

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

const (
	maxDepth  = 32
	maxLabels = 1000
	cells     = 81
)

var (
	start = source.Pattern(`^\s*<(\?xml|!DOCTYPE|!doctype|opensudoku|html|svg)`)
	// ownNames are the app's elements and attributes that say nothing about the rules.
	ownNames = strings.Fields(`opensudoku folder game sourceURL data state last_played command_stack mistake_counter hint_usage`)
)

// Detect reports whether a line starts an XML document.
func Detect(line string) bool { return start().MatchString(line) }

// A Game is the givens of one puzzle as a line of cells, or the fault in them.
type Game struct {
	Cells string
	// Labels are the words of the collection, the folder and the game that may state a rule.
	Labels []wording.Label
	At     source.Position
	Err    error
}

// Games yields the games of a document that starts at a position, and whose lines
// next returns. It tells warn of what it passes over.
func Games(first source.Position, next func() (string, bool), warn func(error)) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		text := &lineText{next: next}
		document := xml.NewDecoder(text)
		document.Strict = false                                                                         // names hold a bare &
		document.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // decoded already
		w := walk{fields: wording.Fields{Warn: warn}}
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
			if end, ok := token.(xml.EndElement); ok && end.Name.Local == "game" && !yield(w.game) {
				return
			}
		}
	}
}

// A walk is the state of the reading.
type walk struct {
	// open are the elements that have started and not ended, the outermost first.
	open   []element
	game   Game
	games  int
	fields wording.Fields
	isApps bool // the document is the app's, so that warnings are worth giving
}

// An element's labels hold for every game in it.
type element struct {
	name     string
	labels   []wording.Label
	hasGames bool
}

func (w *walk) visit(token xml.Token, at source.Position) error {
	switch token := token.(type) {
	case xml.StartElement:
		return w.start(token, at)
	case xml.EndElement:
		if token.Name.Local == "game" {
			for i, e := range w.open {
				w.game.Labels, w.open[i].hasGames = append(w.game.Labels, e.labels...), true
			}
		}
		last := len(w.open) - 1
		ended := w.open[last]
		if w.open = w.open[:last]; !ended.hasGames && ended.name != "folder" && last > 0 {
			return w.open[last-1].add(ended.labels...)
		}
	case xml.CharData:
		switch text := strings.TrimSpace(string(token)); {
		case text == "":
		case len(w.open) == 0 || w.isApps && (len(w.open) == 1 || gridtext.HoldsCells(text)):
			return fmt.Errorf("the text %.40q is in no game's data", text)
		default:
			return w.useField(w.open[len(w.open)-1].name, text, at)
		}
	}
	return nil
}

func (e *element) add(labels ...wording.Label) error {
	if e.labels = append(e.labels, labels...); e.hasGames && len(labels) > 0 || len(e.labels) > maxLabels {
		return fmt.Errorf("%.80q may state a rule; put it above the games that it is for", labels[0].Text)
	}
	return nil
}

func (w *walk) start(token xml.StartElement, at source.Position) error {
	name := token.Name.Local
	if w.open = append(w.open, element{name: name}); len(w.open) > maxDepth {
		return fmt.Errorf("the XML nests deeper than the limit of %d", maxDepth)
	}
	if name == "svg" {
		return errors.New("this is a picture; type the puzzle as rows of digits, with . for a blank")
	}
	w.isApps = w.isApps || name == "opensudoku" || name == "game"
	if name == "game" {
		w.game, w.games = Game{At: at}, w.games+1
	}
	var err error
	if name != "game" && (len(token.Attr) > 0 || (wording.Label{Text: name}).Suspect()) {
		err = w.useField(name, "yes", at) // as <diagonal/> does, it may say all by being there
	}
	for _, attribute := range token.Attr {
		if name == "game" && attribute.Name.Local == "data" {
			if w.game.Cells = attribute.Value; strings.Count(attribute.Value, "|") > cells {
				w.game.Cells, w.game.Err = givens(attribute.Value, at)
			}
		}
		err = cmp.Or(err, w.useField(attribute.Name.Local, attribute.Value, at))
	}
	return err
}

// useField gives the innermost element a label, if the value may state a rule.
func (w *walk) useField(name, value string, at source.Position) error {
	if !w.isApps || slices.Contains(ownNames, name) {
		return nil
	}
	if label, ok := w.fields.Named(name, at).Label(value); ok {
		return w.open[len(w.open)-1].add(label)
	}
	return nil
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
