package sudoku

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

const requireKey = "require"

func init() {
	clueKinds[requireKey] = clueKind{syntax: syntax{example: "r1c1 + r1c2 = r2c1", formula: true}, state: stateRequire}
}

// stateRequire states a setter's own rule. Its parts have no Role, so that a hint cites
// the one that it needs, and not the rule for the whole board.
func stateRequire(b *builder, c Clue) {
	b.rule.Role = 0
	name, label := b.rule.Name, b.rule.Label
	for _, part := range b.own.parts()[c.Text] {
		if b.rule.Name, b.rule.Label = name, label; part.Values != "" {
			b.rule.Name, b.rule.Label = name+" ("+part.Values+")", label+" for "+part.Values
		}
		b.require(b.asDistinctSum(part.Formula))
	}
}

// asDistinctSum restates a plain sum of cells that all differ, which then propagates better.
func (b *builder) asDistinctSum(c model.Constraint) model.Constraint {
	sum, ok := c.(model.Linear)
	if !ok || sum.Op != model.Equal {
		return c
	}
	for _, term := range sum.Terms {
		if term.Coefficient != 1 || b.m.IsHelper(term.Var) {
			return c
		}
	}
	if vars := sum.Scope(); sum.Total >= 0 && b.allApart(vars) {
		return model.DistinctSum{Vars: vars, Total: b.total(sum.Total, len(vars))}
	}
	return c
}

// ruleName returns the "name" that a require starts with, or "".
func (c Clue) ruleName() string {
	if !strings.Contains(c.Text, `"`) {
		return ""
	}
	name, _ := ground.RuleName(c.Text, source.Position{Line: 1, Column: 1}) // Validate reports a fault
	return source.OneLine(name)
}

// name is what a model calls the clue: the name of a require that has one, or else all of it.
func (c Clue) name() string { return cmp.Or(c.ruleName(), c.String()) }

func (c Clue) requireLabel() string {
	return fmt.Sprintf(`the rule "%s"`, cmp.Or(c.ruleName(), c.text()))
}
