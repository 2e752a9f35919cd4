package cnf

import (
	"bytes"
	"slices"
	"strconv"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/dimacs"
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
	// Both patterns leave out prose, such as "c ind is short for index".
	showLine   = source.Pattern(`^(?i:p\s+show\b|ind(\s+[-+]?\d.*\s0$|\PL*$))`)
	weightLine = source.Pattern(`^(?i:p\s+weight\b|(weights?|w\s+-?\d+)(\s+[-+.\d][-+./\de]*)+$)`)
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
	for lit, err := range dimacs.Literals[Lit](d.lines, list, unicode.IsSpace) {
		switch {
		case err != nil:
			return err
		case lit < 0 || closed:
			return d.lines.ErrorAt(list, "expected the variables to count over, and then one 0")
		case lit == 0:
			closed = true
		default:
			d.file.Shown = append(d.file.Shown, lit.Var())
			if lit.Var() > d.highestShown {
				d.highestShown, d.highestShownAt = lit.Var(), d.lines.At
			}
		}
	}
	if len(d.file.Shown) > 2*dimacs.MaxVars {
		d.sortShown()
	}
	return nil
}

// weight keeps the place of the first line that gives a literal a weight.
func (d *dimacsReader) weight() {
	if d.file.Weighted == nil {
		d.file.Weighted = d.lines.At.Errorf("the literals have weights, which would be lost; remove these lines to have every model count as one")
	}
}

func (d *dimacsReader) sortShown() {
	slices.Sort(d.file.Shown)
	d.file.Shown = slices.Compact(d.file.Shown)
}

// finishShown runs once the number of variables is known.
func (d *dimacsReader) finishShown() error {
	d.sortShown()
	f := d.file.Formula
	if d.highestShown > f.vars && d.declaredVars > 0 {
		return d.highestShownAt.Errorf("this line lists variable %d, but the formula has only %d", d.highestShown, f.vars)
	}
	f.vars = max(f.vars, d.highestShown)
	return nil
}
