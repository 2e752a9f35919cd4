package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A workbook is a zip archive of XML parts (ECMA-376), which the standard library reads.
// A library that knows all of the format, such as excelize, would add megabytes to the page's
// download, and milliseconds to the start of every command.

// The limits on a workbook: as a file, unpacked, and on a part that is decoded in one piece.
const (
	MaxWorkbook  = 32 << 20
	maxUnpacked  = 256 << 20
	maxSmallPart = 16 << 20
)

// IsWorkbook reports whether a file that starts so is a zip archive, as a workbook is.
func IsWorkbook(start []byte) bool { return bytes.HasPrefix(start, []byte("PK\x03\x04")) }

type workbook struct {
	file  string
	parts *zip.Reader
	// texts are the strings that cells share, and formats what each style makes of a number.
	texts    []string
	formats  []numberFormat
	from1904 bool
	cells    int
}

// ReadWorkbook returns the sheets of an .xlsx file. A formula gives the value that was saved with it.
func ReadWorkbook(file string, r io.Reader) ([]*Sheet, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxWorkbook+1))
	if err != nil {
		return nil, source.CannotRead(file, err)
	}
	w := workbook{file: file}
	sheets, err := w.read(data)
	if _, isPlaced := errors.AsType[*source.Error](err); err != nil && !isPlaced {
		err = source.Position{File: file}.Errorf("this is no .xlsx workbook, or a damaged one (%.100s); save it again as .xlsx, or as CSV", source.OneLine(err.Error()))
	}
	return sheets, err
}

func (w *workbook) read(data []byte) (sheets []*Sheet, err error) {
	tooLarge := source.Position{File: w.file}.Errorf("the workbook is larger than the limit of %d MiB, or %d MiB unpacked", MaxWorkbook>>20, maxUnpacked>>20)
	if len(data) > MaxWorkbook {
		return nil, tooLarge
	}
	if w.parts, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		return nil, err
	}
	var unpacked uint64
	for _, part := range w.parts.File { // package zip holds each part to the size that it declares
		if unpacked += min(part.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return nil, tooLarge
		}
	}
	var book struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.decode("xl/workbook.xml", &book); err != nil {
		return nil, err
	}
	w.from1904 = book.Properties.From1904
	partOf, err := w.readLinks()
	if err != nil {
		return nil, err
	}
	for _, tab := range book.Sheets {
		part, isWorksheet := partOf[tab.ID]
		if delete(partOf, tab.ID); !isWorksheet { // a chart has a tab too
			continue
		}
		s := &Sheet{File: w.file, Tab: Clean(tab.Name)}
		if err := w.readSheet(part, s); err != nil {
			return nil, err
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// readLinks reads the parts that all sheets share, and returns the part of each sheet by its ID.
func (w *workbook) readLinks() (map[string]string, error) {
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	err := w.decode("xl/_rels/workbook.xml.rels", &links)
	partOf, isLinked := map[string]string{}, map[string]bool{}
	for _, link := range links.All {
		part, isAbsolute := strings.CutPrefix(path.Clean(link.Target), "/")
		if !isAbsolute {
			part = path.Join("xl", part)
		}
		switch kind := path.Base(link.Type); {
		case err != nil || isLinked[part]:
		case kind == "worksheet":
			partOf[link.ID] = part
		case kind == "styles":
			err = w.readStyles(part)
		case kind == "sharedStrings":
			err = w.walk(part, w.readSharedText)
		}
		isLinked[part] = true
	}
	return partOf, err
}

func (w *workbook) decode(part string, into any) error {
	r, err := w.parts.Open(part)
	if err != nil {
		return err
	}
	return cmp.Or(xml.NewDecoder(io.LimitReader(r, maxSmallPart)).Decode(into), r.Close())
}

// walk visits the start of each element of a part, without holding the part in memory.
func (w *workbook) walk(part string, visit func(*xml.Decoder, xml.StartElement) error) error {
	r, err := w.parts.Open(part)
	if err != nil {
		return err
	}
	for decoder := xml.NewDecoder(r); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		if start, ok := token.(xml.StartElement); ok {
			err = visit(decoder, start)
		}
	}
	if errors.Is(err, io.EOF) {
		return r.Close()
	}
	return err
}

// A richText is a string, perhaps in runs of several fonts.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return Clean(unescape(t.Plain + strings.Join(t.Runs, ""))) }

// escape is how a workbook writes a character that XML cannot hold.
var escape = source.Pattern(`_x[0-9A-Fa-f]{4}_`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escape().ReplaceAllStringFunc(text, func(escaped string) string {
		code, _ := strconv.ParseInt(escaped[2:6], 16, 32) // the pattern has only such digits
		return string(rune(code))
	})
}

func (w *workbook) readSharedText(decoder *xml.Decoder, start xml.StartElement) error {
	if start.Name.Local != "si" {
		return nil
	}
	var text richText
	err := decoder.DecodeElement(&text, &start)
	if w.texts = append(w.texts, text.String()); len(w.texts) > MaxCells {
		return tooManyCells(w.file)
	}
	return err
}

// A savedCell is a cell as the XML has it.
type savedCell struct {
	Place   string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   uint      `xml:"s,attr"`
	Value   string    `xml:"v"`
	Formula *struct{} `xml:"f"`
	Text    richText  `xml:"is"`
}

func attribute(start xml.StartElement, name string) string {
	if i := slices.IndexFunc(start.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return start.Attr[i].Value
	}
	return ""
}

func (w *workbook) readSheet(part string, s *Sheet) error {
	// A row or a cell that does not say where it is follows the last.
	row, column := Row{}, -1
	endRow := func() { s.add(row); row, column = Row{Number: row.Number + 1}, -1 }
	err := w.walk(part, func(decoder *xml.Decoder, start xml.StartElement) error {
		switch start.Name.Local {
		case "row":
			endRow()
			if number, err := strconv.Atoi(attribute(start, "r")); err == nil {
				row.Number = number
			}
		case "c":
			var c savedCell
			if err := decoder.DecodeElement(&c, &start); err != nil {
				return err
			}
			if column++; c.Place != "" {
				column, _ = placeOf(c.Place)
			}
			text, fault := w.valueOf(c)
			return w.set(&row, column, text, fault)
		case "mergeCell":
			endRow()
			return w.fillDown(s, attribute(start, "ref"))
		}
		return nil
	})
	endRow()
	return err
}

// placeOf reads a place such as B7. Its column counts from 0, and is -1 if there is none.
func placeOf(place string) (column, row int) {
	digits := strings.TrimLeft(place, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, letter := range place[:len(place)-len(digits)] {
		column = min(26*column+int(letter-'A')+1, MaxCells+1)
	}
	row, _ = strconv.Atoi(digits) // 0 is no row
	return column - 1, row
}

func (w *workbook) set(row *Row, column int, text, fault string) error {
	if text == "" && fault == "" {
		return nil
	}
	if column < 0 {
		return fmt.Errorf("a cell of row %d has no column", row.Number)
	}
	more := max(column+1-len(row.Cells), 0)
	if w.cells += max(more, 1); w.cells > MaxCells {
		return tooManyCells(w.file)
	}
	row.Cells = append(row.Cells, make([]string, more)...)
	if row.Cells[column] = text; fault != "" {
		if row.Faults == nil {
			row.Faults = map[int]string{}
		}
		row.Faults[column] = fault
	}
	return nil
}

// fillDown gives each row of a merged range, such as A2:A5, the text that is saved only in the first.
func (w *workbook) fillDown(s *Sheet, merged string) (err error) {
	from, to, _ := strings.Cut(merged, ":")
	column, first := placeOf(from)
	_, last := placeOf(to)
	top := sort.Search(len(s.Rows), func(i int) bool { return s.Rows[i].Number >= first })
	if column < 0 || top == len(s.Rows) || s.Rows[top].Number != first || s.Rows[top].Cell(column) == "" {
		return nil
	}
	for i := top + 1; i < len(s.Rows) && s.Rows[i].Number <= last && err == nil; i++ {
		err = w.set(&s.Rows[i], column, s.Rows[top].Cell(column), s.Rows[top].Faults[column])
	}
	return err
}

// valueOf returns the text of a cell, or else why it has none.
func (w *workbook) valueOf(c savedCell) (text, fault string) {
	switch {
	case c.Type == "inlineStr":
		return c.Text.String(), ""
	case c.Type == "str":
		return richText{Plain: c.Value}.String(), ""
	case c.Value == "" && c.Formula != nil:
		return "", "its formula was saved without a value; open the workbook in a spreadsheet, and save it again"
	case c.Value == "":
		return "", ""
	case c.Type == "e":
		return "", fmt.Sprintf("its formula gives the error %.20s", Clean(c.Value))
	case c.Type == "b":
		return strconv.FormatBool(c.Value == "1" || c.Value == "true"), ""
	case c.Type == "d":
		return strings.TrimSuffix(strings.TrimSuffix(Clean(c.Value), "Z"), "T00:00:00"), ""
	case c.Type == "s":
		if i, err := strconv.Atoi(c.Value); err == nil && uint(i) < uint(len(w.texts)) {
			return w.texts[i], ""
		}
		return "", "the workbook is damaged, and lacks its text"
	}
	format := plainNumber
	if c.Style < uint(len(w.formats)) {
		format = w.formats[c.Style]
	}
	return format.spell(Clean(c.Value), w.from1904), ""
}
