package sheet

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// String lays the table out in columns under its title, with numbers to the right. A single
// value is written as "title = value".
func (t Table) String() string {
	rows := t.WithHeader()
	if t.Header == nil && len(rows) == 1 && len(rows[0]) == 1 {
		return t.Title + " = " + spell(rows[0][0])
	}
	var lines []string
	if len(t.Header) == 0 || t.Header[0] != t.Title {
		lines = append(lines, t.Title)
	}
	var widths []int
	isNumeric := map[int]bool{}
	for _, row := range rows {
		widths = append(widths, make([]int, max(len(row)-len(widths), 0))...)
		for i, cell := range row {
			widths[i] = max(widths[i], widthOf(spell(cell)))
			if _, isInt := cell.(int); isInt {
				isNumeric[i] = true
			}
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			text := spell(cell)
			if padding := strings.Repeat(" ", widths[i]-widthOf(text)); isNumeric[i] {
				line.WriteString(padding + text + "  ")
			} else {
				line.WriteString(text + padding + "  ")
			}
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return strings.Join(lines, "\n")
}

func spell(cell any) string {
	if cell == nil {
		return ""
	}
	return fmt.Sprint(cell)
}

// widthOf counts the columns that a text takes in a terminal.
func widthOf(text string) (columns int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Cf) {
			columns++
		}
	}
	return columns
}
