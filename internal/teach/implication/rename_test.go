package implication

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
)

func TestEveryKindOfConstraintIsRenamedAndToldApart(t *testing.T) {
	for seed := range uint64(300) {
		m, described := modeltest.General(seed), map[string]string{}
		for _, rule := range m.Rules() {
			before := slices.Clone(rule.Constraint.Scope())
			moved := renamed(rule.Constraint, func(v model.Var) model.Var { return v + 100 }).Scope()
			if !slices.EqualFunc(before, moved, func(a, b model.Var) bool { return a+100 == b }) || !slices.Equal(before, rule.Constraint.Scope()) {
				t.Fatalf("%s: %v became %v", m.Describe(rule.Constraint), before, moved)
			}
			if key, ok := fingerprint(rule.Constraint); ok {
				if other, known := described[key]; known && other != m.Describe(rule.Constraint) {
					t.Fatalf("%s is taken for %s", m.Describe(rule.Constraint), other)
				}
				described[key] = m.Describe(rule.Constraint)
			}
		}
	}
	variable, _ := fingerprint(model.Sum{model.Var(3)})
	if constant, _ := fingerprint(model.Sum{model.Const(3)}); variable == constant {
		t.Error("a variable is taken for a constant")
	}
}
