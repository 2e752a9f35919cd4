package model

import (
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
)

func (m *Model) names(vars []Var) string {
	return strings.Join(lists.Map(vars, m.Name), " ")
}

func (c In) describe(m *Model) string {
	switch name, d := m.Name(c.Var), c.Values; {
	case d.Len() > 0 && d == c.Var.AtLeast(d.Min()).Values:
		return fmt.Sprintf("%s >= %d", name, d.Min())
	case d.Len() > 0 && d == c.Var.AtMost(d.Max()).Values:
		return fmt.Sprintf("%s <= %d", name, d.Max())
	case d.Len() == 1:
		return name + " = " + meta.ValueName(m, c.Var, d.Min())
	default:
		return fmt.Sprintf("%s in %v", name, d)
	}
}

func (c AnyOf) describe(m *Model) string {
	if len(c.Options) == 0 {
		return "never"
	}
	return strings.Join(lists.Map(c.Options, func(option In) string { return option.describe(m) }), " or ")
}

func (c AllDifferent) describe(m *Model) string { return m.names(c.Vars) + " differ" }

func (c DistinctSum) describe(m *Model) string {
	return fmt.Sprintf("%s differ and add up to %d", m.names(c.Vars), c.Total)
}

func (c Linear) describe(m *Model) string {
	var text strings.Builder
	for _, term := range c.Terms {
		fmt.Fprintf(&text, "%+d*%s ", term.Coefficient, m.Name(term.Var))
	}
	return fmt.Sprintf("%s%s %d", text.String(), opSigns[c.Op], c.Total)
}

func (c Relation) describe(m *Model) string { return "a relation on " + m.names(c.Scope()) }

func (c Table) describe(m *Model) string {
	return fmt.Sprintf("a table of %d rows on %s", len(c.Rows), m.names(c.Vars))
}

func (c Automaton) describe(m *Model) string { return "an automaton on " + m.names(c.Vars) }
