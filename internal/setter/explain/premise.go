package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// premise starts the sentence of a direct step: what the rule says here and now.
func (b *board) premise(r *rule) string {
	stated := b.model.Rules()[r.parts[0].index]
	constraint := stated.Constraint
	if in, ok := constraint.(model.In); ok && stated.Role == meta.RoleLeadingDigit {
		return b.name(int(in.Var)) + " starts a word"
	}
	switch sum, isDistinct := constraint.(model.DistinctSum); {
	case r.kind == cageRule && isDistinct:
		return b.cagePremise(r, sum.Total)
	case r.kind == columnRule:
		return stated.Gloss + b.where(r, true)
	case r.kind == impliedRule && b.equation(constraint) != "":
		return fmt.Sprintf("Setting the cages against %s gives %s%s", r.name, b.equation(constraint), b.where(r, false))
	case stated.Gloss != "":
		return fmt.Sprintf("By %s, %s%s", r.name, stated.Gloss, b.where(r, len(r.cells) <= 3))
	}
	return fmt.Sprintf("%s must hold%s", r.name, b.where(r, len(r.cells) <= 3))
}

// where says what is known of a rule's cells: their values, and on request the
// pencil marks that have been narrowed.
func (b *board) where(r *rule, pencilled bool) string {
	var facts []string
	for _, cell := range r.cells {
		m := mark{cell, b.candidates[cell]}
		if bitset.Single(m.values) || pencilled && len(r.cells) > 1 && bitset.Size(m.values) < fullDomain(b.model, cell).Len() {
			facts = append(facts, b.is(m))
		}
	}
	if len(facts) == 0 {
		return ""
	}
	return " (here " + strings.Join(facts, "; ") + ")"
}

// equation spells a sum with no minus signs, and any other constraint as "".
func (l *layout) equation(c model.Constraint) string {
	sum, ok := c.(model.Linear)
	if distinct, isDistinct := c.(model.DistinctSum); isDistinct {
		sum, ok = model.Linear{Total: distinct.Total}, true
		for _, v := range distinct.Vars {
			sum.Terms = append(sum.Terms, model.Term{Coefficient: 1, Var: v})
		}
	}
	if !ok || sum.Op != model.Equal {
		return ""
	}
	sides := map[bool][]string{}
	for _, term := range sum.Terms {
		text := meta.Label(l.model, term.Var)
		if size := max(term.Coefficient, -term.Coefficient); size != 1 {
			text = strconv.Itoa(size) + "*" + text
		}
		sides[term.Coefficient > 0] = append(sides[term.Coefficient > 0], text)
	}
	if sum.Total != 0 {
		sides[sum.Total < 0] = append(sides[sum.Total < 0], strconv.Itoa(max(sum.Total, -sum.Total)))
	}
	return cmp.Or(strings.Join(sides[true], " + "), "0") + " = " + cmp.Or(strings.Join(sides[false], " + "), "0")
}

func (b *board) cagePremise(r *rule, total int) string {
	cage := fmt.Sprintf("The %d cage of %s", total, b.names(r.cells, "and"))
	if len(r.cells) == 1 {
		return fmt.Sprintf("The %d cage has one cell", total)
	}
	if ways := b.combinations(r, total); ways != nil {
		return cage + " can only be " + list(ways, "or") + b.where(r, false)
	}
	return cage + " needs different values that add up to " + strconv.Itoa(total) + b.where(r, false)
}

// combinations spells the sets of values that can still fill a cage, or returns
// nil if they are too many to be worth reading.
func (b *board) combinations(r *rule, total int) []string {
	const mostShown, mostValues = 4, 12
	var values uint64
	for _, cell := range r.cells {
		values |= b.candidates[cell]
	}
	if bitset.Size(values) > mostValues {
		return nil
	}
	var ways []string
	within := slices.Clone(b.candidates)
	for set := values; set != 0; set = (set - 1) & values {
		if bitset.Size(set) != len(r.cells) {
			continue
		}
		var terms []string
		sum := 0
		for value := range model.FromBits(b.origin[r.cells[0]], set).Values() {
			terms, sum = append(terms, strconv.Itoa(value)), sum+value
		}
		for _, cell := range r.cells {
			within[cell] = b.candidates[cell] & set
		}
		if _, ok := b.revise(r, within, nil); ok && sum == total {
			ways = append(ways, strings.Join(terms, "+"))
		}
	}
	if len(ways) > mostShown {
		return nil
	}
	return ways
}

// outcome says of each cell what is left or what has gone, whichever is shorter.
func (l *layout) outcome(useless, left []mark) string {
	var must, cannot []mark
	for i := range useless {
		if bitset.Size(left[i].values) <= bitset.Size(useless[i].values) {
			must = append(must, left[i])
		} else {
			cannot = append(cannot, useless[i])
		}
	}
	return strings.Trim(l.grouped(must, " must be ")+"; "+l.cannotBe(cannot), "; ")
}

// ruleName names a rule briefly, for a link of a chain.
func (l *layout) ruleName(r *rule) string {
	if sum := l.equation(l.model.Rules()[r.parts[0].index].Constraint); l.grid && r.kind&(impliedRule|obscureRule) != 0 && sum != "" {
		return r.name + " (" + sum + ")"
	}
	return r.name
}
