package gridtext

import (
	"slices"
	"strings"
)

// A spacing is how cells lie between the bars of a box: the first so far in, and the
// others at this pitch.
type spacing struct{ cells, first, pitch int }

// spacings are by the width of a box. Two cells may be "12", " 1 2 " or " 1  2 ".
var spacings = map[int]spacing{2: {2, 0, 1}, 5: {2, 1, 2}, 6: {2, 1, 3}, 3: {3, 0, 1}, 7: {3, 1, 2}, 9: {3, 1, 3}}

// boxedCells reads a framed row of two or three boxes in which a blank is a space,
// so that only its column places a digit: "|     |   4 |".
func (r *Row) boxedCells(text string) ([]Cell, bool) {
	framed := strings.TrimSpace(text)
	if len(framed) > 2*MaxSize || strings.IndexFunc(framed, isBar) != 0 {
		return nil, false
	}
	parts := strings.Split(strings.Map(plainBar, framed), "|")
	boxes := parts[1 : len(parts)-1]
	if len(boxes) < 2 || len(boxes) > 3 || parts[len(parts)-1] != "" {
		return nil, false
	}
	s, known := spacings[len(boxes[0])]
	var cells []Cell
	at := r.Start()
	for _, box := range boxes {
		if !known || len(box) != len(boxes[0]) {
			return nil, false
		}
		for i, c := range []byte(box) {
			at.Column++
			isCell := i >= s.first && (i-s.first)%s.pitch == 0
			if c != ' ' && (!isCell || c < '1' || c > '9') {
				return nil, false
			}
			if isCell {
				cells = append(cells, Cell{strings.TrimSpace(string(rune(c))), at})
			}
		}
		at.Column++
	}
	return cells, slices.ContainsFunc(cells, isEmptyField)
}
