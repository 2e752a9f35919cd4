package sudoku

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// label returns what a player calls the clue, as in "the thermometer from r1c1 to r2c3".
func (k clueKind) label(c Clue) string {
	if k.formula {
		return c.requireLabel()
	}
	noun := cmp.Or(k.noun, strings.ReplaceAll(c.Key, "-", " "))
	if c.Number > 0 && k.number != noNumber || k.number == aNumber {
		noun = fmt.Sprint(noun, " of ", c.Number)
	}
	first, last := c.Cells[0], c.Cells[len(c.Cells)-1]
	switch n := len(c.Cells); {
	case k.cells.outside:
		return fmt.Sprintf("the %s %s", noun, beside(first))
	case n == 1:
		return fmt.Sprintf("the %s on %v", noun, first)
	case n == 2:
		return fmt.Sprintf("the %s on %v and %v", noun, first, last)
	case k.cells.least == 1 || !k.cells.repeats:
		return fmt.Sprintf("the %s on %v and %d more cells", noun, first, n-1)
	}
	return fmt.Sprintf("the %s from %v to %v", noun, first, last)
}

// template returns what the constraints of a board rule share. Each adds its two cells.
func (r boardRule) template(name string) model.Rule {
	return meta.With(model.Rule{Name: name}, meta.Rule{Gloss: r.gloss, Label: "the " + cmp.Or(r.noun, name+" rule")})
}

// beside says where a place outside the grid is. Its larger coordinate is the one
// beyond the last row or column, unless the other is 0.
func beside(place Cell) string {
	switch {
	case place.Row == 0:
		return fmt.Sprint("above column ", place.Column)
	case place.Column == 0:
		return fmt.Sprint("left of row ", place.Row)
	case place.Row > place.Column:
		return fmt.Sprint("below column ", place.Column)
	}
	return fmt.Sprint("right of row ", place.Row)
}
