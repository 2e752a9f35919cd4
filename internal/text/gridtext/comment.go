package gridtext

import (
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// cutComment returns a line up to its # or //.
func cutComment(text string) string {
	if !strings.Contains(text, "#") && !strings.Contains(text, "//") {
		return text
	}
	for i := range len(text) {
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
	return inRow || sheetError().MatchString(rest) ||
		len(before) < longestID && gridShare(before) < 9 && serial().MatchString(rest)
}

// IsSheetError reports whether a text starts with what a spreadsheet shows for a
// formula that failed, such as #N/A.
func IsSheetError(text string) bool {
	return strings.Contains(text[:min(len(text), 2)], "#") && sheetError().MatchString(strings.TrimPrefix(text, `"`))
}

var (
	dateOrTime = source.Pattern(`((19|20)\d\d-\d\d?-\d\d?|\d\d?[-/.]\d\d?[-/.](19|20)\d\d|\d\d?:\d\d(:\d\d)?)\b`)
	// cellsInText are four cells with space between them, or nine with none and a blank.
	cellsInText = source.Pattern(`(^|[\s:])([\d.][ ,]+){3}[\d.]($|[ ,])|[\d.]{16}|\.\d[\d.]{7}|[\d.]{7}\d\.`)
	// hidden is an equation, or a row of a table whose id starts with #.
	hidden = source.Pattern(`^(\d+\W+)?[\pL\d ()]+[-+*/×][^:]*=|^[\w-]+[,;]\S`)
)

// HoldsCells reports whether a text that is no row has a row's worth of cells.
func HoldsCells(text string) bool {
	if !strings.ContainsAny(text, "0123456789") || strings.Contains(text, "://") {
		return false
	}
	text = dateOrTime().ReplaceAllString(text[:min(len(text), MaxCells)], "")
	packed := strings.NewReplacer(" ", "", "--", "", "**", "").Replace(text)
	share := gridShare(packed)
	return share >= 9 && 2*share > len(packed) || cellsInText().MatchString(text)
}

// hidesPuzzle reports whether a comment may be a puzzle. With no space after it, a #
// may be a slip or part of a name.
func hidesPuzzle(comment string) bool {
	text, ok := strings.CutPrefix(strings.TrimSpace(comment), "#")
	return ok && text != "" && !strings.ContainsAny(text[:1], " \t#") && (HoldsCells(text) || hidden().MatchString(text))
}
