package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

// A region is where a player should look for a step, without being told the step.
type region struct {
	Text      string      `json:"text"`
	Variables []model.Var `json:"variables"`
}

// regionOf returns the rule that a step is most about: one that its reason
// names, or else the one that holds most of its cells.
func regionOf(m *model.Model, s explain.Step) region {
	var changed, involved []model.Var
	for _, c := range slices.Concat(s.Place, s.Eliminate) {
		changed = append(changed, c.Var)
	}
	for _, c := range s.Cells {
		involved = append(involved, c.Var)
	}
	involved = append(involved, changed...)

	best, bestScore := region{"the marked cells", orEmpty(involved)}, 0
	for _, rule := range m.Rules() {
		scope := rule.Constraint.Scope()
		score := 0
		for _, v := range involved {
			if slices.Contains(scope, v) {
				score++
			}
		}
		if rule.Implied || len(scope) < 2 || score == 0 {
			continue
		}
		if mentions(s.Text, cmp.Or(rule.Label, rule.Name)) {
			score += len(involved)
		}
		if score > bestScore {
			best, bestScore = region{placeOf(m, rule), scope}, score
		}
	}
	return best
}

// placeOf names a rule so that it can follow "Look at". A row of a grid is a place
// already, but a name such as "the letters differ" is a sentence.
func placeOf(m *model.Model, rule model.Rule) string {
	if unit := view.UnitOf(rule); rule.Label != "" || len(unit) > 0 && meta.PositionOf(m, unit[0]).IsCell() {
		return cmp.Or(rule.Label, rule.Name)
	}
	return "the rule “" + rule.Name + "”"
}

// mentions reports whether a sentence has a name, and not just the start of one, as "row 12" has of "row 1".
func mentions(sentence, name string) bool {
	return strings.Contains(strings.ToLower(sentence), strings.ToLower(name)) &&
		regexp.MustCompile(`(?i)`+regexp.QuoteMeta(name)+`(\W|$)`).MatchString(sentence)
}
