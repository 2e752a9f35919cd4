package ground

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A cell has no type of its own. It is read as its use asks: as an integer, a truth or a member
// of an enum. A text in quotes is read only as a member. Both are called textual.
type cell struct {
	column *column
	// Two cells are equal if their keys are.
	text, key string
	number    int
	row       int32
	isInteger bool
}

var truths = map[string]bool{"yes": true, "true": true, "1": true, "no": false, "false": false, "0": false}

func newCell(c *column, row int, text string) cell {
	number, isInteger := integerOf(source.Visible(text))
	return cell{c, text, keyOf(text), number, int32(row), isInteger}
}

func (c *cell) value() value { return value{tag: tag{kind: isCell}, ref: c} }

// integerOf also reads 12.0, 12,00, 1 200, 1,200,000 and 1e+05. It refuses 1.000 and 1,000, which
// may be a thousand as well as one.
func integerOf(text string) (int, bool) {
	if text == "" || text[0] > '9' {
		return 0, false
	}
	if n, err := strconv.Atoi(text); err == nil {
		return n, n != math.MinInt
	}
	if hasExponent().MatchString(text) {
		const rounded = 1e11 // from here on, a spreadsheet saves only the first digits
		f, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return int(f), err == nil && f == math.Trunc(f) && math.Abs(f) < rounded
	}
	parts := wholeNumberParts().FindStringSubmatch(text)
	if parts == nil || mayBeThousands().MatchString(text) {
		return 0, false
	}
	n, err := strconv.Atoi(groupMarks.Replace(parts[1] + parts[2]))
	return n, err == nil && n != math.MinInt
}

var (
	mayBeThousands = source.Pattern(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	hasFraction    = source.Pattern(`^[-+]?\d+[.,]\d+$`)
	hasExponent    = source.Pattern(`^[-+]?\d([.,]\d+)?[eE]\+\d\d$`)
	// The digits come before zeros, or else are in groups of three.
	wholeNumberParts = source.Pattern(`^([-+]?[1-9]\d{0,2}(?:(?:[ ']\d{3})+|(?:,\d{3})+))(?:\.0+)?$|^([-+]?\d+)[.,]0+$`)
	groupMarks       = strings.NewReplacer(" ", "", "'", "", ",", "")
)

// keyOf leaves out of a text what never tells two names apart. A zero in front may, as in 007.
func keyOf(text string) string {
	const longestTruth = len("false")
	text = source.Visible(sheet.Clean(text))
	if n, ok := integerOf(text); ok && strings.ContainsAny(text, ".,") {
		return strconv.Itoa(n)
	}
	if m, ok := momentOf(text); ok {
		return m.key()
	}
	if len(text) <= longestTruth {
		if _, isTruth := truths[strings.ToLower(text)]; isTruth {
			return strings.ToLower(text)
		}
	}
	return text
}

func (v value) isTextual() bool { return v.kind == isText || v.kind == isCell }

// key is that of a textual value.
func (v value) key() string {
	if c, ok := v.ref.(*cell); ok {
		return c.key
	}
	return keyOf(v.ref.(string))
}

// text is a textual value as it is written.
func (v value) text() string {
	if c, ok := v.ref.(*cell); ok {
		return c.text
	}
	return v.ref.(string)
}

func (c *cell) errorf(format string, args ...any) *source.Error {
	t := c.column.table
	return t.sheet.Errorf(t.rows[c.row], c.column.heading, format, args...)
}

// sound fails at a cell whose formula has no value, which must not pass for an empty one.
func (c *cell) sound() *cell {
	if c.text == "" {
		if fault := c.column.table.rows[c.row].Faults[c.column.place]; fault != "" {
			abort.On(c.errorf("%s", fault))
		}
	}
	return c
}

// refuse says that a textual value is not what its use asks for. The error of a cell is at that cell.
func (g *grounder) refuse(n *node, v value, what, hint string) {
	c, ok := v.ref.(*cell)
	if !ok {
		g.fail(n, "expected %s, found the text %.60q%s", what, v.text(), hint)
	}
	found := fmt.Sprintf("%.60q", c.sound().text)
	if c.text == "" {
		found, hint = "an empty cell", ""
	}
	abort.On(c.errorf("expected %s for line %d of the model, found %s%s", what, n.Source.Line(n.At), found, hint))
}

// asScalar reads a textual value where an integer is wanted. A column of yes and no counts as 1 and 0.
func (g *grounder) asScalar(n *node, v value) value {
	if !v.isTextual() {
		return v
	}
	hint := ""
	switch c, isCell := v.ref.(*cell); {
	case isCell && c.isInteger:
		return value{tag: tag{kind: isNumber, origin: fromCell}, n: c.number}
	case isCell && c.column.allTruths && c.key != "":
		return truth(truths[c.key])
	case mayBeThousands().MatchString(v.key()):
		hint = "; that may be thousands or a fraction, so save it with digits alone"
	case len(g.enumsWith(v)) > 0:
		hint = fmt.Sprintf("; to count with a member, write %s(...) around it", g.enums[g.enumsWith(v)[0]].name)
	case momentKey().MatchString(v.key()):
		hint = "; to count with a date or a time, write minutes(...) around it"
	case hasFraction().MatchString(v.key()):
		hint = "; a model has whole numbers only, so keep the column in a smaller unit, such as cents"
	case isCell && !slices.ContainsFunc(c.column.cells, func(c cell) bool { return c.isInteger || looksNumeric(c.key) }):
		hint = "; if the column holds names, declare an enum of them, as in enum Name = TABLE." + plainName(c.column.heading)
	}
	g.refuse(n, v, "an integer", hint)
	return v
}

// asLogical reads a cell where a formula is wanted.
func (g *grounder) asLogical(n *node, v value) value {
	if v.kind == isNumber && v.origin == fromCell && uint(v.n) <= 1 {
		return truth(v.n == 1)
	}
	if v.kind != isCell {
		return v
	}
	holds, ok := truths[v.key()]
	if !ok {
		g.refuse(n, v, "yes or no", `; to test for a mark, compare the cell, as in CELL = "x" or CELL != ""`)
	}
	return truth(holds)
}

// read returns v as the sort of thing that it meets: an integer, a truth or a member. Of two lists
// it reads each item so.
func (g *grounder) read(n *node, v, other value) value {
	switch {
	case v.kind == isList && other.isSequence() && v.length() == other.length() && v.length() <= longestTuple:
		items := make([]value, v.length())
		for i := range items {
			items[i] = g.read(n, g.item(v, i), g.item(other, i))
		}
		return listOf(items)
	case v.kind == isNumber && v.enum == 0 && other.enum != 0:
		return g.numberAsMember(n, v, other.enum)
	case !v.isTextual():
	case other.isTextual():
		g.refuseNearMisses(n, v, other)
	case other.enum != 0:
		return g.asMember(n, v, other.enum)
	case other.isLogical():
		return g.asLogical(n, v)
	case other.isScalar():
		return g.asScalar(n, v)
	}
	return v
}

// compareTexts compares two textual values.
func (g *grounder) compareTexts(n *node, sign string, a, b value) value {
	if sign == "=" || sign == "!=" {
		g.refuseNearMisses(n, a, b)
		return truth((a.key() == b.key()) == (sign == "="))
	}
	return truth(holds(sign, g.order(n, a, b), 0))
}

// order goes by number, by date or time, by the members of an enum, or else by the alphabet.
func (g *grounder) order(n *node, a, b value) int {
	x, xIsInteger := integerOf(a.key())
	y, yIsInteger := integerOf(b.key())
	if xIsInteger && yIsInteger {
		return min(max(g.plus(n, x, -y), -1), 1)
	}
	if len(a.key()) == len(b.key()) && momentKey().MatchString(a.key()) && momentKey().MatchString(b.key()) {
		return strings.Compare(a.key(), b.key())
	}
	for _, id := range g.enumsWith(a) {
		if place, ok := g.enums[id].places[b.key()]; ok {
			return g.enums[id].places[a.key()] - place
		}
	}
	for _, v := range []value{a, b} {
		if _, isInteger := integerOf(v.key()); !isInteger && (xIsInteger || yIsInteger || v.key() == "" || looksNumeric(v.key()) || dateInWords().MatchString(v.key())) {
			g.refuse(n, v, "two integers, members of an enum, dates such as 2027-03-01 or times such as 07:30", "")
		}
	}
	return strings.Compare(a.key(), b.key())
}

// looksNumeric also holds for a price, such as $9.
func looksNumeric(text string) bool {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return strings.ContainsRune("+-. ", r) || unicode.Is(unicode.Sc, r) })
	return text != "" && language.IsNumber(text[:1])
}

// settle reads a textual value that meets nothing: as an integer if it is one, and else as a member.
func (g *grounder) settle(n *node, v value) value {
	if !v.isTextual() {
		return v
	}
	return g.settleAll(n, []value{v})[0]
}

// settleAll reads the textual ones of some values all as integers, or all as members of one enum.
// Among tuples it does so for each place. It returns the same slice if none is textual.
func (g *grounder) settleAll(n *node, values []value) []value {
	if !slices.ContainsFunc(values, hasText) {
		return values
	}
	if first := values[0]; first.kind == isList && !slices.ContainsFunc(values, func(v value) bool { return v.kind != isList || v.length() != first.length() }) {
		tuples := make([][]value, len(values))
		for place := range first.length() {
			for i, item := range g.settleAll(n, lists.Map(values, func(v value) value { return g.item(v, place) })) {
				tuples[i] = append(tuples[i], item)
			}
		}
		return lists.Map(tuples, listOf)
	}
	like := number(0)
	like.enum = g.enumOfAll(n, values)
	return lists.Map(values, func(v value) value {
		if !v.isTextual() {
			return v
		}
		return g.read(n, v, like)
	})
}

func hasText(v value) bool {
	l, ok := v.ref.(*list)
	return v.isTextual() || ok && slices.ContainsFunc(l.items, hasText)
}

// settlePair evaluates the last two operands of a node to scalars: the ends of a range, or the
// branches of an if. A textual one takes after the other.
func (g *grounder) settlePair(n *node) (a, b value) {
	args := n.args[len(n.args)-2:]
	a, b = g.evaluate(args[0]), g.evaluate(args[1])
	if a.isTextual() || b.isTextual() {
		if a.isLogical() || b.isLogical() {
			return g.asLogical(n, a), g.asLogical(n, b)
		}
		both := g.settleAll(n, []value{a, b})
		a, b = both[0], both[1]
	}
	return g.expect(args[0], a, a.isScalar(), "an integer"), g.expect(args[1], b, b.isScalar(), "an integer")
}
