package explain

import (
	"strings"
)

func capital(s string) string { return s }

func (b *board) premise(r *rule) string { return r.name }

func (b *board) outcome(useless, left []mark) string {
	var can, cannot []mark
	for i := range useless {
		if count(left[i].values) <= count(useless[i].values) {
			can = append(can, left[i])
		} else {
			cannot = append(cannot, useless[i])
		}
	}
	return strings.Trim(b.grouped(can, " must be ")+"; "+b.cannotBe(cannot), "; ")
}
