package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// ReadCSV reads a text whose lines end in LF, and whose cells are parted by commas, semicolons or tabs.
func ReadCSV(file, text string) (*Sheet, error) {
	separator := separatorOf(text)
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") && strings.ContainsAny(first, ",;\t|") {
		separator, text = rune(first[len("sep=")]), "\n"+rest // Excel's way to name it
	} else if source.Extension(file) == ".tsv" && separator == 0 {
		separator = '\t'
	} else if separator == 0 {
		separator = ','
	}
	if strings.Count(text, string(separator)) > 2*MaxCells { // before a single row can take the memory
		return nil, tooManyCells(file)
	}
	s, err := readRecords(file, text, separator, false)
	if errors.Is(err, csv.ErrBareQuote) { // as in 5" disk, which people type without more quotes
		s, err = readRecords(file, text, separator, true)
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, source.Position{File: file, Line: fault.StartLine}.Errorf(
			`a cell that starts with a quotation mark must end with one, and have "" for each within it`)
	}
	return s, err
}

func newReader(text string, separator rune, lazyQuotes bool) *csv.Reader {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.LazyQuotes = separator, -1, lazyQuotes
	records.TrimLeadingSpace = separator != '\t' // it would take a tab for a space
	return records
}

// separatorOf returns the separator that gives most of the first rows one width of two cells
// or more. It returns 0 if there is none.
func separatorOf(text string) (best rune) {
	const sampledRows, sampledBytes = 50, 1 << 20
	most := 0
	for _, separator := range "\t;," { // the later ones are likelier within a cell, and lose a tie
		records, rowsOfWidth := newReader(text[:min(len(text), sampledBytes)], separator, true), map[int]int{}
		for range sampledRows {
			record, err := records.Read()
			if err != nil {
				break
			}
			if rowsOfWidth[len(record)]++; len(record) > 1 && rowsOfWidth[len(record)] > most {
				best, most = separator, rowsOfWidth[len(record)]
			}
		}
	}
	return best
}

func readRecords(file, text string, separator rune, lazyQuotes bool) (*Sheet, error) {
	s, records := &Sheet{File: file}, newReader(text, separator, lazyQuotes)
	cells, breaksInCells := 0, 0
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, err
		}
		if cells += len(record); cells > MaxCells {
			return nil, tooManyCells(file)
		}
		line, _ := records.FieldPos(0)
		r := Row{Number: line - breaksInCells, Line: line, Cells: record}
		for i, cell := range record {
			breaks := strings.Count(cell, "\n")
			if lazyQuotes && breaks > 0 { // a quotation mark that is never closed has swallowed rows
				return nil, &csv.ParseError{StartLine: line}
			}
			record[i], breaksInCells = Clean(unmarked(cell)), breaksInCells+breaks
		}
		s.add(r)
	}
}
