package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/model"
)

// meanings reminds a player what each kind of clue says, by its first word.
var meanings = map[string]string{
	"arrow":           "the circle is the sum of the arrow",
	"between":         "the line lies strictly between its ends",
	"black-dot":       "one is double the other",
	"candidates":      "the cell holds one of those values",
	"column-indexer":  "the value says in which column its row holds this column's number",
	"entropic":        "any three in a row hold a low, a middle and a high value",
	"even":            "the value is even",
	"less":            "the first is the smaller",
	"non-consecutive": "neighbours are not consecutive",
	"odd":             "the value is odd",
	"palindrome":      "the line reads the same both ways",
	"quad":            "those values are among the four cells",
	"region-sum":      "the line has the same sum in each box",
	"renban":          "the values form an unbroken run",
	"row-indexer":     "the value says in which row its column holds this row's number",
	"sandwich":        "the values between the least and the greatest add up to that",
	"skyscraper":      "that many values exceed all before them",
	"sum":             "the cells add up to that",
	"thermo":          "the values rise from the bulb",
	"v":               "the two add up to 5",
	"whisper":         "neighbours on the line are far apart in value",
	"white-dot":       "the two are consecutive",
	"x":               "the two add up to 10",
	"x-sum":           "the first value says how many values add up to that",
	"all-black-dots":  "with no dot between them, neither is double the other",
	"all-white-dots":  "with no dot between them, the two are not consecutive",
	"all-dots":        "with no dot between them, the two are not consecutive and neither is double the other",
	"all-xv":          "with no X or V between them, the two add up to neither 10 nor 5",
}

// premise starts the sentence of a direct step: what the rule says here and now.
func (b *board) premise(r *rule) string {
	constraint := b.model.Rules()[r.parts[0].index].Constraint
	key, _, _ := strings.Cut(r.name, " ")
	if in, ok := constraint.(model.In); ok && !b.grid && strings.HasSuffix(r.name, " is not 0") {
		return b.name(int(in.Var)) + " starts a word"
	}
	switch sum, isDistinct := constraint.(model.DistinctSum); {
	case r.kind == cageRule && isDistinct:
		return b.cagePremise(r, sum.Total)
	case r.kind == columnRule:
		place, formula, _ := strings.Cut(r.name, ": ")
		return fmt.Sprintf("In %s from the right, %s%s", place, cmp.Or(formula, "the digits must add up"), b.where(r, true))
	case r.kind == impliedRule && b.equation(constraint) != "":
		return fmt.Sprintf("Setting the cages against the %s gives %s%s", r.name, b.equation(constraint), b.where(r, false))
	case b.grid && meanings[key] != "":
		return fmt.Sprintf("By %q %s%s", r.name, meanings[key], b.where(r, len(r.cells) <= 3))
	}
	return fmt.Sprintf("%q must hold%s", r.name, b.where(r, len(r.cells) <= 3))
}

// where says what is known of a rule's cells: their values, and on request the
// pencil marks that have been narrowed.
func (b *board) where(r *rule, pencilled bool) string {
	var facts []string
	for _, cell := range r.cells {
		m := mark{cell, b.candidates[cell]}
		if single(m.values) || pencilled && len(r.cells) > 1 && count(m.values) < fullDomain(b.model, cell).Len() {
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
		text := l.model.Name(term.Var)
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
	if count(values) > mostValues {
		return nil
	}
	var ways []string
	within := slices.Clone(b.candidates)
	for set := values; set != 0; set = (set - 1) & values {
		if count(set) != len(r.cells) {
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
		if count(left[i].values) <= count(useless[i].values) {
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
		return "the " + r.name + ": " + sum
	}
	return r.name
}
