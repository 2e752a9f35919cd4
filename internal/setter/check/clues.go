package check

import (
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// Scope returns the puzzle variables that a clue speaks of.
func Scope(m *model.Model, clue model.Clue) []model.Var {
	var vars []model.Var
	for _, rule := range m.Rules() {
		if rule.Implied || !slices.Contains(rule.Clues, clue) {
			continue
		}
		for _, v := range rule.Constraint.Scope() {
			if !m.IsHelper(v) && !slices.Contains(vars, v) {
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// Givens returns the values that the puzzle states outright.
func Givens(m *model.Model) (givens []model.In) {
	for _, rule := range m.Rules() {
		if in, ok := rule.Constraint.(model.In); ok && rule.Role == meta.RoleGiven {
			givens = append(givens, in)
		}
	}
	return givens
}

// Given returns what a clue states, if it is a given.
func Given(m *model.Model, clue model.Clue) (given model.In, ok bool) {
	for _, rule := range m.Rules() {
		if rule.Role == meta.RoleGiven && slices.Contains(rule.Clues, clue) {
			given, ok = rule.Constraint.(model.In)
		}
	}
	return given, ok
}

func givenName(m *model.Model, v model.Var, value int) string {
	return m.Name(v) + "=" + strconv.Itoa(value)
}

// except returns the clues that are not among the others.
func except(clues, others []model.Clue) []model.Clue {
	return slices.DeleteFunc(slices.Clone(clues), func(clue model.Clue) bool { return slices.Contains(others, clue) })
}

// byRule sorts clues into a group for each rule, in the order in which they come.
func byRule(rules Grouped, clues []model.Clue) (groups [][]model.Clue) {
	index := map[string]int{}
	for _, clue := range clues {
		rule := rules.RuleOf(clue)
		if _, ok := index[rule]; !ok {
			index[rule], groups = len(groups), append(groups, nil)
		}
		groups[index[rule]] = append(groups[index[rule]], clue)
	}
	return groups
}
