package lenient

import (
	"encoding/xml"
	"errors"
	"io"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

var xmlPattern = source.Pattern(`^\s*<(\?xml|!DOCTYPE|!doctype|opensudoku|html|svg)`)

// xml reads the rest of the text as an OpenSudoku collection.
func (r *reader) xml(first gridtext.Row) bool {
	if r.From == "" && !xmlPattern().MatchString(first.Text) {
		return false
	}
	text := &rowText{rows: r.rows}
	document := xml.NewDecoder(text)
	document.Strict = false                                                                         // names hold a bare &
	document.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // decoded already
	for depth := 0; !r.stopped; text.unparsed = 0 {
		line, column := document.InputPos()
		at := source.Position{File: first.File, Line: first.Number + line - 1, Column: column}
		token, err := document.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return r.refuse(at, "%v", err)
		}
		switch element := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if depth++; depth > maxDepth {
				return r.refuse(at, "the XML nests deeper than the limit of %d", maxDepth)
			}
			r.element(element, at)
		}
	}
	if r.items == 0 {
		r.refuse(first.Start(), `no puzzle found: this XML has no <game data="..."> as OpenSudoku writes it`)
	}
	return true
}

func (r *reader) element(element xml.StartElement, at source.Position) {
	switch element.Name.Local {
	case "svg":
		r.refuse(at, "this is a picture; type the puzzle as rows of digits, with . for a blank")
	case "game":
		data := ""
		for _, attribute := range element.Attr {
			if attribute.Name.Local == "data" {
				data = attribute.Value
			}
		}
		r.text(data, at)
	}
}

// rowText is the rest of a scanner's text. It fails once a parser has taken
// more than a line's limit without setting unparsed back.
type rowText struct {
	rows     *gridtext.Scanner
	rest     string
	unparsed int
}

func (t *rowText) Read(p []byte) (int, error) {
	if t.unparsed > source.MaxLine {
		return 0, errors.New("an XML element is longer than the limit of 4 MiB")
	}
	if t.rest == "" {
		row, ok := t.rows.Next()
		if !ok {
			return 0, io.EOF
		}
		t.rest = row.Raw + "\n"
	}
	n := copy(p, t.rest)
	t.rest, t.unparsed = t.rest[n:], t.unparsed+n
	return n, nil
}
