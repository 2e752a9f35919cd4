package explain

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A rule is what a player sees as one clue: a cage, a whole thermometer, a
// column of a sum. The model may state it as several constraints.
type rule struct {
	// name is what a player calls it in the middle of a sentence.
	name  string
	kind  ruleKind
	cells []int
	parts []part
}

type part struct {
	index int // among the model's rules
	cells []int
}

type ruleKind int

const (
	cageRule ruleKind = 1 << iota
	columnRule
	impliedRule
	// An obscureRule is an implied sum that only algebra finds. Which ones the model
	// has depends on its order, so only case analysis, at its fixed rating, uses them.
	obscureRule
	otherRule
)

func kindOf(r model.Rule) ruleKind {
	switch {
	case r.Role == meta.RoleAlgebra:
		return obscureRule
	case r.Implied:
		return impliedRule
	case r.Role == meta.RoleCage:
		return cageRule
	case r.Role == meta.RoleColumn:
		return columnRule
	}
	return otherRule
}

// continuesLast reports whether the constraint is a further part of the last rule.
func (l *layout) continuesLast(r model.Rule) bool {
	if len(l.rules) == 0 || r.Role != meta.RoleMark {
		return false
	}
	last := l.model.Rules()[l.rules[len(l.rules)-1].parts[0].index]
	return last.Role == meta.RoleMark && !last.Implied && slices.Equal(last.Clues, r.Clues)
}

// addRule adds a constraint, as a rule of its own or as a part of the last.
func (l *layout) addRule(index int, r model.Rule) {
	if !l.continuesLast(r) {
		l.rules = append(l.rules, rule{name: cmp.Or(r.Label, strconv.Quote(r.Name)), kind: kindOf(r)})
	}
	last := len(l.rules) - 1
	whole, cells := &l.rules[last], slices.DeleteFunc(indexes(r.Constraint.Scope()), l.hidden)
	whole.parts = append(whole.parts, part{index, cells})
	for _, cell := range cells {
		if !slices.Contains(whole.cells, cell) {
			whole.cells, l.rulesOf[cell] = append(whole.cells, cell), append(l.rulesOf[cell], last)
		}
	}
}

// revise appends the candidates that the rule alone cannot use. It returns
// false if the rule cannot be met at all.
func (l *layout) revise(r *rule, candidates []uint64, useless []mark) ([]mark, bool) {
	p := l.propagator
	defer p.Undo(p.Mark())
	for _, cell := range r.cells {
		if !p.Narrow(model.Var(cell), model.FromBits(l.origin[cell], candidates[cell])) {
			return useless, false
		}
	}
	for again := true; again; {
		before := p.Mark()
		for _, part := range r.parts {
			if !p.Revise(part.index) {
				return useless, false
			}
		}
		again = len(r.parts) > 1 && p.Mark() != before
	}
	for _, cell := range r.cells {
		if lost := candidates[cell] &^ p.Domain(model.Var(cell)).Bits(l.origin[cell]); lost != 0 {
			useless = append(useless, mark{cell, lost})
		}
	}
	return useless, true
}
