package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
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

// regionOf returns the rule that a step uses, or of several the one that holds
// most of its cells. If it uses none, the region is the cells themselves.
func regionOf(m *model.Model, s explain.Step) region {
	changed := lists.Map(slices.Concat(s.Place, s.Eliminate), func(c explain.Candidate) model.Var { return c.Var })
	involved := slices.Concat(changed, lists.Map(s.Cells, func(c explain.Cell) model.Var { return c.Var }))

	best, most := region{"the marked cells", orEmpty(involved)}, 0
	if changed = slices.Compact(changed); len(changed) == 1 && !m.IsHelper(changed[0]) {
		best = region{meta.Label(m, changed[0]), changed}
	}
	for _, rule := range m.Rules() {
		scope, held := rule.Constraint.Scope(), 0
		for _, v := range involved {
			if slices.Contains(scope, v) {
				held++
			}
		}
		if held > most && !rule.Implied && len(scope) > 1 && uses(s, rule) {
			best, most = region{placeOf(m, rule), scope}, held
		}
	}
	return best
}

// uses reports whether a step's reason names the rule. It spells out a cage by its cells, and
// a column of a sum by its gloss.
func uses(s explain.Step, rule model.Rule) bool {
	switch scope := rule.Constraint.Scope(); {
	case rule.Role == meta.RoleCage && mentions(s.Text, "cage"):
		return len(scope) == len(s.Cells) && !slices.ContainsFunc(s.Cells, func(c explain.Cell) bool { return !slices.Contains(scope, c.Var) })
	case rule.Role == meta.RoleColumn && rule.Gloss != "":
		return mentions(s.Text, rule.Gloss)
	}
	return mentions(s.Text, cmp.Or(rule.Label, rule.Name))
}

// placeOf names a rule so that it can follow "Look at". A row of a grid is a place
// already, but a name such as "the letters differ" is a sentence.
func placeOf(m *model.Model, rule model.Rule) string {
	if unit := view.UnitOf(rule); rule.Label != "" || len(unit) > 0 && meta.PositionOf(m, unit[0]).IsCell() {
		return cmp.Or(rule.Label, rule.Name)
	}
	return "the rule “" + rule.Name + "”"
}

// mentions reports whether a sentence has a name, and not just a part of one, as "row 12" has of "row 1".
func mentions(sentence, name string) bool {
	return strings.Contains(strings.ToLower(sentence), strings.ToLower(name)) &&
		regexp.MustCompile(`(?i)(^|\W)`+regexp.QuoteMeta(name)+`(\W|$)`).MatchString(sentence)
}
