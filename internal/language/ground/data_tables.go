package ground

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file has the data that is tables: CSV and TSV files, folders of them, the sheets of a
// workbook, and lists of objects in JSON.

// bytesPerCell is what a cell takes as a value.
const bytesPerCell = 160

func isTableFile(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}

// stem is a file's name without its folder and its extension.
func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }

// addSheet adds a table that came with a file or a folder.
func (d Data) addSheet(name string, s *sheet.Sheet, with string) {
	d.add(cmp.Or(plainName(name), name), &Datum{src: &language.Source{Start: source.Position{File: s.File}}, sheet: s, with: with})
}

func (d Data) readCSV(name, text, with string) {
	s, err := sheet.ReadCSV(name, text)
	abort.On(err)
	d.addSheet(stem(name), s, with)
}

func (d Data) readWorkbook(name string, r io.Reader) error {
	sheets, err := sheet.ReadWorkbook(name, r)
	return cmp.Or(err, abort.Catch(func() {
		for _, s := range sheets {
			if len(s.Rows) > 0 {
				d.addSheet(s.Tab, s, name)
			}
		}
	}))
}

// ListFolder returns the names of the CSV and TSV files in a folder, without those that are hidden.
// A workbook or JSON in it may be an earlier result, so it is passed over.
func ListFolder(name string, folder fs.FS) (tables, passedOver []string, err error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, nil, source.CannotRead(name, err)
	}
	for _, entry := range entries {
		switch file := entry.Name(); {
		case !entry.IsDir() && isTableFile(file) && !strings.ContainsAny(file[:1], ".~"):
			tables = append(tables, file)
		case slices.Contains([]string{".xlsx", ".xls", ".ods", ".json"}, strings.ToLower(filepath.Ext(file))):
			passedOver = append(passedOver, file)
		}
	}
	if tables == nil {
		return nil, nil, source.Position{File: name}.Errorf("the folder has no .csv or .tsv file; any other file of data is named by itself")
	}
	return tables, passedOver, nil
}

// ReadFolder adds the tables of a folder, and notes the files that it passes over.
func (d Data) ReadFolder(name string, folder fs.FS) error {
	tables, passedOver, err := ListFolder(name, folder)
	for i := 0; err == nil && i < len(tables); i++ {
		err = d.readMember(name, folder, tables[i])
	}
	for _, file := range passedOver {
		file = filepath.Join(name, file)
		d[file] = &Datum{src: &language.Source{Start: source.Position{File: file}}, isPassedOver: true}
	}
	return err
}

func (d Data) readMember(folderName string, folder fs.FS, file string) error {
	name := filepath.Join(folderName, path.Base(file))
	r, err := folder.Open(file)
	if err != nil {
		return source.CannotRead(name, err)
	}
	defer func() { _ = r.Close() }() // it was only read
	text, err := language.ReadText(name, r)
	if err != nil {
		return err
	}
	return abort.Catch(func() { d.readCSV(name, text, folderName) })
}

// forParams files each table under the param that it is named for, whatever the letter case.
func (d Data) forParams(statements []language.Statement) Data {
	renamed := maps.Clone(d)
	for _, s := range statements {
		key := plainName(s.Name.Text)
		isOthers := func(other language.Statement) bool { return other.Keyword == language.Param && other.Name.Text == key }
		if datum := renamed[key]; s.Keyword == language.Param && datum != nil && datum.sheet != nil && !slices.ContainsFunc(statements, isOthers) {
			delete(renamed, key)
			renamed.add(s.Name.Text, datum)
		}
	}
	return renamed
}

// tableOf finds the header of a sheet, and takes the rows below it.
func (g *grounder) tableOf(d *Datum) value {
	s := d.sheet
	if len(s.Rows) == 0 {
		d.fail("the table is empty: it needs a header, even if it has no rows")
	}
	first := s.Header(func(heading string) bool { return heading != "" && g.vocabulary().columns[plainName(heading)] })
	header, rows := s.Rows[first].Cells, make([]sheet.Row, 0, len(s.Rows))
	if !slices.ContainsFunc(header, g.mayBeHeading) {
		abort.On(s.Errorf(s.Rows[first], "", "a table starts with a header, but this row has only numbers; put a row of headings above it"))
	}
	for _, row := range s.Rows[first+1:] {
		isFilled := false
		for place, text := range row.Cells {
			if place >= len(header) && text != "" && s.Tab == "" { // a spreadsheet pads the header of a CSV file
				abort.On(s.Errorf(row, "", "%.60q lies beyond the last heading; a cell that holds the separator needs quotation marks", text))
			}
			isFilled = isFilled || place < len(header) && header[place] != "" && (text != "" || row.Faults[place] != "")
		}
		if isRepeatedHeader := len(header) > 1 && slices.Equal(row.Cells, header); isFilled && !isRepeatedHeader {
			rows = append(rows, row)
		}
	}
	g.refuseTotals(s, header, rows)
	return g.checkedTable(d, s, header, rows)
}

// mayBeHeading is false for a number that the model does not take for one, as it would in r.2027.
func (g *grounder) mayBeHeading(text string) bool {
	_, isInteger := integerOf(text)
	return text != "" && (!isInteger || g.vocabulary().columns[plainName(text)])
}

var saysTotal = source.Pattern(`(?i)^((grand )?totals?|sum):?$`)

// refuseTotals fails at a last row that is called Total and adds up a column, since it would be
// read as one more nurse or one more order. A model that mentions that name knows of it.
func (g *grounder) refuseTotals(s *sheet.Sheet, header []string, rows []sheet.Row) {
	if len(rows) < 2 {
		return
	}
	last := rows[len(rows)-1]
	name := cmp.Or(last.Cells...)
	if !saysTotal().MatchString(name) || g.vocabulary().texts[keyOf(name)] {
		return
	}
	for place, heading := range header {
		rest, isNumber := integerOf(last.Cell(place))
		for _, row := range rows[:len(rows)-1] {
			n, _ := integerOf(row.Cell(place)) // anything else adds nothing, as in a spreadsheet
			rest -= n
		}
		if isNumber && rest == 0 {
			abort.On(s.Errorf(last, heading, "this adds up the rows above it, but would be read as one more; remove the row %s", name))
		}
	}
}

// checkedTable is newTable within the limits. Rows may be shorter than the header, so they are counted anew.
func (g *grounder) checkedTable(d *Datum, s *sheet.Sheet, header []string, rows []sheet.Row) value {
	cells := len(header) * len(rows)
	if cells > sheet.MaxCells {
		d.fail("the table has more than the limit of %d cells", sheet.MaxCells)
	}
	d.src.StopAt(d.at, cmp.Or(limit.Check(g.ctx), limit.Reserve(g.ctx, cells, bytesPerCell)))
	return newTable(s, header, rows)
}

// holdsObjects reports whether JSON is a list that starts with an object.
func holdsObjects(text string) bool {
	rest, isList := strings.CutPrefix(strings.TrimSpace(text), "[")
	return isList && strings.HasPrefix(strings.TrimSpace(rest), "{")
}

// tableOfObjects has a column for each key. A key that an object lacks, or that is null, is an empty cell.
func (g *grounder) tableOfObjects(key string, d *Datum) value {
	s, places := &sheet.Sheet{File: d.src.Start.File}, map[string]int{}
	var header []string
	start := d.at + strings.Index(d.src.Text[d.at:], d.json)
	// The text is sound JSON, so the decoder meets no fault.
	decoder := json.NewDecoder(strings.NewReader(d.json))
	for _, _ = decoder.Token(); decoder.More(); _, _ = decoder.Token() {
		opening, _ := decoder.Token()
		row := sheet.Row{Number: len(s.Rows) + 1, Line: d.src.Line(start + int(decoder.InputOffset()))}
		if opening != json.Delim('{') {
			abort.On(s.Errorf(row, "", "%s is a table, so each of its items must be an object", key))
		}
		for isGiven := map[string]bool{}; decoder.More(); {
			name, _ := decoder.Token()
			heading := sheet.Clean(name.(string))
			var raw json.RawMessage
			if _ = decoder.Decode(&raw); isGiven[exactName(heading)] {
				abort.On(s.Errorf(row, heading, "it is given twice"))
			}
			isGiven[exactName(heading)] = true
			place, isOld := places[exactName(heading)]
			if !isOld {
				place, places[exactName(heading)], header = len(header), len(header), append(header, heading)
			}
			setJSONCell(&row, place, raw)
		}
		if s.Rows = append(s.Rows, row); len(s.Rows)*len(header) > sheet.MaxCells {
			break // and be refused
		}
	}
	return g.checkedTable(d, s, header, s.Rows)
}

func setJSONCell(row *sheet.Row, place int, raw json.RawMessage) {
	row.Cells = append(row.Cells, make([]string, max(place+1-len(row.Cells), 0))...)
	var text string
	switch n, isWhole := wholeNumber(json.Number(raw)); {
	case isWhole:
		raw, _ = json.Marshal(n) // an integer always is
		text = string(raw)
	case bytes.ContainsAny(raw[:1], "[{"):
		if row.Faults == nil {
			row.Faults = map[int]string{}
		}
		row.Faults[place] = "a cell holds one value; give a list as a table of its own, with a row for each item"
	case json.Unmarshal(raw, &text) != nil:
		text = string(raw)
	}
	row.Cells[place] = sheet.Clean(text)
}
