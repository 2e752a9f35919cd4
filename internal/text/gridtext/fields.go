package gridtext

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// This file cuts the lines of tables, in which an empty field is a cell.

// fields splits a line of a table in which some fields are empty.
func (r *Row) fields(text string, words []Cell) ([]Cell, bool) {
	if isASCII := utf8.RuneCountInString(text) == len(text); isASCII && !strings.ContainsAny(text, "\t;,|") {
		return nil, false
	}
	// A word that is no cell is a slip among cells, but on its own a packed row or a title.
	cells := 0
	for _, w := range words {
		if isOneCell(w.Text) {
			cells++
		}
	}
	if cells < len(words) && 2*cells <= len(words) {
		return nil, false
	}
	for _, isDelimiter := range []func(rune) bool{is('\t'), is(';'), is(','), isBar} {
		if !strings.ContainsFunc(text, isDelimiter) {
			continue
		}
		fields, ok := r.fieldsAt(text, isDelimiter, words)
		if ok && len(fields) >= MinSize && len(fields) > len(words) {
			return fields, true
		}
	}
	return nil, false
}

// fieldsWithSlip splits a line of a table whose one word, such as "inf", is no cell.
// It is a damaged row or a title, and only the lines around it tell which.
func (r *Row) fieldsWithSlip(text string, words []Cell) ([]Cell, bool) {
	if !strings.ContainsAny(text, ",;\t") {
		return nil, false
	}
	others := slices.DeleteFunc(slices.Clone(words), func(w Cell) bool { return isOneCell(w.Text) })
	if len(others) != 1 || gridShare(others[0].Text) >= MinSize {
		return nil, false
	}
	for _, delimiter := range ",;\t" {
		if fields, ok := r.fieldsAt(text, is(delimiter), words); ok && len(fields) >= MinSize {
			return fields, true
		}
	}
	return nil, false
}

func is(delimiter rune) func(rune) bool { return func(r rune) bool { return r == delimiter } }

// fieldsAt gives each word its field. It fails if one holds two.
func (r *Row) fieldsAt(text string, isDelimiter func(rune) bool, words []Cell) ([]Cell, bool) {
	at := r.At(0)
	fields := []Cell{{At: at}}
	for _, char := range text {
		field := &fields[len(fields)-1]
		if len(words) > 0 && words[0].At == at {
			if field.Text != "" {
				return nil, false
			}
			*field, words = words[0], words[1:]
		}
		at.Column++
		if isDelimiter(char) && len(fields) < MaxCells {
			fields = append(fields, Cell{At: at})
		}
	}
	if !isDelimiter('|') {
		return fields, true
	}
	if strings.Contains(strings.TrimSpace(text), " ") {
		fields = withoutFrame(fields, strings.TrimSpace(text))
	}
	// In a narrow table, two characters between bars are a box, not a number.
	return fields, len(fields) > 9 || !slices.ContainsFunc(fields, func(c Cell) bool { return utf8.RuneCountInString(c.Text) > 1 })
}

// withoutFrame drops the empty fields outside the outer bars of a padded
// table, and those inside double bars.
func withoutFrame(fields []Cell, text string) []Cell {
	var kept []Cell
	for i, part := range strings.Split(strings.Map(plainBar, text), "|") {
		if part != "" && i < len(fields) {
			kept = append(kept, fields[i])
		}
	}
	return kept
}

func plainBar(r rune) rune {
	if isBar(r) {
		return '|'
	}
	return r
}
