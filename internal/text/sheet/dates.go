package sheet

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A workbook saves a date or a time as a number of days, and only the cell's style tells it
// from any other number.

type numberFormat uint8

const (
	plainNumber numberFormat = iota
	date
	clock // a time of day, or a duration
)

func (w *workbook) readStyles(part string) error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Own   []format `xml:"numFmts>numFmt"`
		Cells []format `xml:"cellXfs>xf"`
	}
	err := w.decode(part, &styles)
	own := map[int]numberFormat{}
	for _, f := range styles.Own {
		own[f.ID] = formatOf(f.Code)
	}
	w.formats = make([]numberFormat, len(styles.Cells))
	for i, style := range styles.Cells {
		switch f, isOwn := own[style.ID]; {
		case isOwn:
			w.formats[i] = f
		// The numbers of the built-in formats are those of ECMA-376, 18.8.30.
		case 18 <= style.ID && style.ID <= 21, 45 <= style.ID && style.ID <= 47, style.ID == 32, style.ID == 33:
			w.formats[i] = clock
		case 14 <= style.ID && style.ID <= 22, 27 <= style.ID && style.ID <= 36, 50 <= style.ID && style.ID <= 58:
			w.formats[i] = date
		}
	}
	return err
}

// decoration is what a format's code prints as it stands, and its colours and conditions.
var decoration = source.Pattern(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]`)

func formatOf(code string) numberFormat {
	switch code = decoration().ReplaceAllString(strings.ToLower(code), ""); {
	case strings.ContainsAny(code, "dy") || strings.Contains(code, "mmm"):
		return date
	case strings.ContainsAny(code, "hs"):
		return clock
	}
	return plainNumber
}

// spell writes a date as 2027-03-01, a time as 07:30, and another number with the 15 digits
// that a spreadsheet shows, so that 2.9999999999999996 is 3.
func (f numberFormat) spell(saved string, from1904 bool) string {
	const lastDay, secondsPerDay = 2958465, 24 * 60 * 60 // the day is 9999-12-31
	days, err := strconv.ParseFloat(saved, 64)
	if err != nil || f == plainNumber && !strings.ContainsAny(saved, ".eE") {
		return saved
	}
	if f == plainNumber || !(0 <= days && days <= lastDay) {
		shown, _ := strconv.ParseFloat(strconv.FormatFloat(days, 'e', 14, 64), 64) // it has just been written
		return strconv.FormatFloat(shown, 'f', -1, 64)
	}
	seconds := int64(math.Round(days * secondsPerDay))
	if f == clock {
		return strings.TrimSuffix(fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), ":00")
	}
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	moment := time.Unix(start.Unix()+seconds, 0).UTC().Format(time.DateTime)
	return strings.TrimSuffix(strings.TrimSuffix(moment, ":00"), " 00:00")
}
