package ground

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A moment is a date, perhaps with a time of day, or a time alone, which may be a length such as 26:00.
type moment struct {
	seconds int // since 1970 began, or else since midnight
	isDated bool
}

var momentParts = source.Pattern(`^(?:(\d{4}-\d\d?-\d\d?)(?:[ T]|$))?(?:(\d{1,4}):([0-5]\d)(?::([0-5]\d)(?:\.0+)?)?(?: ?([aApP])[mM]|Z)?)?$`)

// momentOf reads 2027-03-01, 9:30, 01:00:00 PM and 2027-03-01T09:30. It refuses 01/03/2027, which
// may be in January as well as in March.
func momentOf(text string) (m moment, ok bool) {
	if !looksNumeric(text) || !strings.ContainsAny(text[1:], ":-") {
		return m, false
	}
	parts := momentParts().FindStringSubmatch(text)
	if parts == nil {
		return m, false
	}
	field := func(i int) int { n, _ := strconv.Atoi(parts[i]); return n } // one that is left out is 0
	hours := field(2)
	switch strings.ToLower(parts[5]) {
	case "a":
		if hours > 12 {
			return m, false
		}
		hours %= 12
	case "p":
		hours = hours%12 + 12
	}
	m = moment{(hours*60+field(3))*60 + field(4), parts[1] != ""}
	if !m.isDated {
		return m, true
	}
	day, err := time.Parse("2006-1-2", parts[1])
	m.seconds += int(day.Unix())
	return m, err == nil
}

// dateInWords matches "Mar 9, 2027" and "Tue 9/3", which the alphabet would put in the wrong order.
var dateInWords = source.Pattern(`(?i)^(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|nov|dec)(ember)?|oct(ober)?|` +
	`(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)[-., ]+(\pL+ )?\d`)

var momentKey = source.Pattern(`^\d{4}(-\d\d-\d\d \d\d)?:\d\d:\d\d$`)

// key is one spelling for all of a moment's. Keys of the same length sort in the order of time.
func (m moment) key() string {
	if m.isDated {
		return time.Unix(int64(m.seconds), 0).UTC().Format(time.DateTime)
	}
	return fmt.Sprintf("%04d:%02d:%02d", m.seconds/3600, m.seconds/60%60, m.seconds%60)
}

// minutes lets a model count with dates and times. They are not read as integers unasked, since
// whoever writes start > 9 means hours.
func (g *grounder) minutes(n *node) value {
	const what = "a date such as 2027-03-01, or a time in whole minutes such as 07:30"
	v := g.evaluate(n.args[0])
	if v.kind == isNumber && v.enum != 0 {
		v = value{tag: tag{kind: isText}, ref: g.spell(v)}
	}
	m, ok := momentOf(g.expect(n.args[0], v, v.isTextual(), what).key())
	if !ok || m.seconds%60 != 0 {
		g.refuse(n, v, what, "")
	}
	return number(m.seconds / 60)
}
