package gridtext

import (
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// cutComment returns a line up to its # or //.
func cutComment(text string) string {
	for i := 0; i < len(text); i++ {
		if text[i] == '#' && !isData(text[:i], text[i:]) || strings.HasPrefix(text[i:], "//") && !strings.HasSuffix(text[:i], ":") {
			return text[:i]
		}
	}
	return text
}

var (
	sheetError = source.Pattern(`^#(N/[ABD]|NV|DIV/0!|¡?(REF|VALUE|VALEUR|VALOR|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL)!|NAME\?|NOM\?)($|[\s,;"|])`)
	// serial is an id such as #12 with a puzzle after it, or the heading of such ids.
	serial = source.Pattern(`^#(\d+[\s:.)|"]+(\S+\s+){0,3}[\d._*-]{16}|[\w-]+"?[,;\t].*([\d._*-]{16}|=)|[,;]"?\pL)`)
)

// isData reports whether the # that starts the rest of a line is part of a table's
// field, and so starts no comment.
func isData(before, rest string) bool {
	const longestID = 200 // which keeps a line full of # cheap
	if rest = rest[:min(len(rest), longestID)]; strings.HasPrefix(rest, "# ") {
		return false
	}
	inRow := strings.HasSuffix(before, ",") && !strings.HasSuffix(before, "],") || strings.HasSuffix(before, ";") ||
		strings.HasSuffix(before, "\t") && strings.Contains(rest, "\t")
	return inRow && strings.Count(before[:min(len(before), longestID)], "=") == 0 || sheetError().MatchString(rest) ||
		len(before) < longestID && gridShare(before) < 9 && serial().MatchString(rest)
}

// IsSheetError reports whether a line starts with what a spreadsheet shows for a
// formula that failed, such as #N/A.
func (r Row) IsSheetError() bool { return sheetError().MatchString(strings.Trim(r.Content(), `"`)) }

var (
	dateOrTime  = source.Pattern(`\d+([-/.]\d\d?[-/.]|:\d\d:?)\d*|\.{3}$`)
	spacedCells = source.Pattern(`(^|[\s:])([\d.][ ,]+){3}[\d.]($|[ ,])`)
)

// HoldsCells reports whether a text that is no row has a row's worth of cells.
func HoldsCells(text string) bool {
	if !strings.ContainsAny(text, "0123456789") {
		return false
	}
	packed := strings.Join(strings.Fields(text), "")
	if share := gridShare(packed); share < 14 && share < 3*len(packed)/4 || strings.Contains(text, ":") || strings.Count(text, "-") == 2 {
		packed = strings.Join(strings.Fields(dateOrTime().ReplaceAllString(text, "")), "")
	}
	share := gridShare(strings.NewReplacer("--", "", "**", "").Replace(packed))
	return share >= 9 && 2*share > len(packed) || share >= 32 || spacedCells().MatchString(text)
}
