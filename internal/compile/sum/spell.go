package sum

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// This file puts sums into the user's names, for the meanings of their variables.

// inNames returns a term as weight*name + offset.
func (e *Encoder) inNames(t Term) (weight int, name func() string, offset int) {
	if t.X != nil {
		return t.Weight, t.X.Name, 0
	}
	if x := t.twoValued; x != nil {
		ifFalse, ifTrue := x.Values.Min(), x.Values.Max()
		if x.Equals(ifTrue) != t.Lit {
			ifFalse, ifTrue = ifTrue, ifFalse
		}
		if weight := t.Weight / (ifTrue - ifFalse); weight*(ifTrue-ifFalse) == t.Weight {
			return weight, x.Name, -weight * ifFalse
		}
	}
	return t.Weight, func() string { return e.w.Operand(t.Lit) }, 0
}

// spell writes sign times the terms as in "D+E-10*carry1", plus an offset that it returns.
func (e *Encoder) spell(terms []Term, sign int) (text string, offset int) {
	for _, t := range terms {
		if t.twoValued != nil {
			_, _, own := e.inNames(t)
			offset += sign * own
		}
	}
	text = emit.Join(len(terms), "+", func(i int) string {
		switch weight, name, _ := e.inNames(terms[i]); sign * weight {
		case 1:
			return name()
		case -1:
			return "-" + name()
		default:
			return strconv.Itoa(sign*weight) + "*" + name()
		}
	})
	return cmp.Or(strings.ReplaceAll(text, "+-", "-"), "0"), offset
}

// spellForm writes a whole form.
func (e *Encoder) spellForm(f Form) string {
	text, offset := e.spell(f.Terms, 1)
	if f.Constant+offset == 0 {
		return text
	}
	return fmt.Sprintf("%s%+d", text, f.Constant+offset)
}

// says writes a comparison of terms with a number, as in "D+E>=7". It turns one round that
// would start with a minus.
func (e *Encoder) says(terms []Term, relation string, number int) string {
	sign := 1
	if weight, _, _ := e.inNames(terms[0]); weight < 0 {
		sign, relation = -1, strings.NewReplacer("<", ">", ">", "<").Replace(relation)
	}
	text, offset := e.spell(terms, sign)
	return text + relation + strconv.Itoa(sign*number-offset)
}
