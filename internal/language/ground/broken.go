package ground

import (
	"strings"

	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/model"
)

// A Breach is an instance of a rule or a preference that a solution breaks.
type Breach struct {
	Rule string `json:"rule"`
	// Instance has the values of the rule's loops, and a row in its own words.
	Instance string `json:"instance"`
	Cost     int    `json:"cost"`
	// Hard is set for a rule that is no preference. It counts 1 among the rules, and nothing in the objective.
	Hard bool `json:"hard,omitempty"`
}

// Broken returns what the solution breaks, the rules before the preferences. It returns nil
// only if the model allows nothing to be broken.
func (s *Solution) Broken() []Breach {
	p := s.problem
	if !p.hasPreferences && p.strict == nil {
		return nil
	}
	broken := []Breach{}
	for i := 0; p.strict != nil && i < len(p.rules); i++ {
		rule := p.rules[i]
		for _, instance := range p.strict.Rules()[rule.FirstRule:rule.EndRule] {
			if !instance.Constraint.Holds(s.values) {
				values := strings.TrimSuffix(strings.TrimPrefix(instance.Name[len(rule.Name):], " ("), ")")
				broken = append(broken, Breach{rule.Name, values, 1, true})
			}
		}
	}
	for _, wish := range p.wishes {
		if !wish.formula.Holds(s.values) {
			cost, _ := wish.cost.Value(s.values) // without one, the solution has no objective either
			broken = append(broken, Breach{wish.rule, wish.instance, cost, false})
		}
	}
	return broken
}

// BrokenTable has a row for each breach. In place of a cost, a rule that is no preference has "hard".
func BrokenTable(broken []Breach) sheet.Table {
	t := sheet.Table{Title: "broken", Header: []string{"rule", "instance", "cost"}, Rows: [][]any{}}
	for _, b := range broken {
		var cost any = b.Cost
		if b.Hard {
			cost = "hard"
		}
		t.Rows = append(t.Rows, []any{b.Rule, b.Instance, cost})
	}
	return t
}

// Relaxed returns the problem of breaking the fewest instances of this one's rules. Every
// assignment is a solution of it.
func (p *Problem) Relaxed() *Problem {
	relaxed, breaches := p.softened()
	relaxed.model.Minimize(breaches)
	return relaxed
}

// RelaxedBy returns the problem with its own objective, where so many instances of rules may be broken.
func (p *Problem) RelaxedBy(most int) *Problem {
	if most == 0 {
		same := *p
		same.strict = p.model
		return &same
	}
	relaxed, breaches := p.softened()
	relaxed.model.Require("the fewest broken rules", model.Le(breaches, model.Const(most)))
	return relaxed
}

// softened gives each instance an atom that excuses it, and returns their sum.
func (p *Problem) softened() (*Problem, model.Sum) {
	relaxed, clues := *p, make([]model.Clue, len(p.model.Clues()))
	for i := range clues {
		clues[i] = model.Clue(i)
	}
	relaxed.strict, relaxed.model = p.model, p.model.Without(clues...)
	breaches := model.Sum{model.Const(0)}
	for _, rule := range p.model.Rules() {
		if len(rule.Clues) > 0 {
			excused := relaxed.model.NewHelperBool("whether " + rule.Name + " is broken")
			relaxed.model.Require(rule.Name, model.Or{excused, rule.Constraint})
			breaches = append(breaches, excused)
		}
	}
	return &relaxed, breaches
}
