package gridtext

import "github.com/clausal-sat/clausal/internal/text/source"

const stroke = `[-=_─━═—–−―‾¯]`

var ruledLine = source.Pattern(`^\s*([+*×]?)\s*(?:` + stroke + `{2,}\s*([-−+*×]?)|` + stroke + `(?: ` + stroke + `)+)\s*$`)

// RuledLine reports whether a line is the one above the result of a stacked sum, and
// returns the operator that some write beside it.
func RuledLine(line string) (operator string, ok bool) {
	match := ruledLine().FindStringSubmatch(line)
	if match == nil {
		return "", false
	}
	return match[1] + match[2], true
}
