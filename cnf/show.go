package cnf

import (
	"bytes"
	"slices"
	"strconv"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// Show returns the comment "c p show 1 2 3 0", which tells a model counter to count
// models that differ in other variables alone as one. It stands under the header.
func Show(vars []Var) Comment {
	text := []byte("p show ")
	for _, v := range vars {
		text = append(strconv.AppendInt(text, int64(v), 10), ' ')
	}
	return Comment{Before: 0, Text: string(append(text, '0'))}
}

var (
	// showLine leaves out prose, such as "c ind is short for index".
	showLine   = source.Pattern(`^(?i:p\s+show\b|ind(\s+[-+]?\d.*\s0$|\PL*$))`)
	weightLine = source.Pattern(`^(?i:p\s+weight\b|weights?\s+[-+.\d]|w\s+-?\d+\s+[\d.])`)
)

// directive reads a comment that model counters act on.
func (d *dimacsReader) directive(text []byte) error {
	if len(text) == 0 || bytes.IndexByte([]byte("pPiIwW"), text[0]) < 0 {
		return nil
	}
	if weightLine().Match(text) {
		d.weight()
	}
	if !showLine().Match(text) {
		return nil
	}
	if d.file.Shown == nil {
		d.file.Shown = []Var{}
	}
	list, closed := bytes.TrimLeft(text, "pPshowSHOWindIND \t"), false
	for lit, err := range d.lines.literals(list, unicode.IsSpace) {
		switch {
		case err != nil:
			return err
		case lit < 0 || closed:
			return d.lines.errorAt(list, "expected the variables to count over, and then one 0")
		case lit == 0:
			closed = true
		default:
			d.file.Shown = append(d.file.Shown, lit.Var())
			if lit.Var() > d.highestShown {
				d.highestShown, d.highestShownAt = lit.Var(), d.lines.at
			}
		}
	}
	if len(d.file.Shown) > 2*maxVars {
		d.sortShown()
	}
	return nil
}

// weight warns of the first line that gives a literal a weight.
func (d *dimacsReader) weight() {
	if !d.hasWeights {
		d.hasWeights = true
		d.warn(d.lines.at, "the weights of literals are not applied: every model counts as one")
	}
}

func (d *dimacsReader) sortShown() {
	slices.Sort(d.file.Shown)
	d.file.Shown = slices.Compact(d.file.Shown)
}

// finishShown runs once the number of variables is known.
func (d *dimacsReader) finishShown() {
	d.sortShown()
	if f := d.file.Formula; d.highestShown > f.vars {
		d.warn(d.highestShownAt, "this line lists variable %d, but the formula has only %d; it is counted as a variable in no clause", d.highestShown, f.vars)
		f.vars = d.highestShown
	}
}
