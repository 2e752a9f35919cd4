package bounds

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// Two rules such as x < y and y < x take turns to shave one value off a wide domain,
// so Tighten stops after it has looked at the variables of all rules this many times
// over. A small model gets some work on top, because that costs nothing.
const (
	maxRounds = 12
	freeWork  = 200_000
)

// Tighten enforces every rule until none removes more, or its share of work is spent.
// It returns the narrower domains, or nil if it shows that there is no solution.
func Tighten(ctx context.Context, m *model.Model) ([]model.Domain, error) {
	if slices.Contains(m.Domains(), model.Domain{}) {
		return nil, nil
	}
	rules := m.Rules()
	t := &tightener{Domains: slices.Clone(m.Domains()), watchers: make([][]int32, m.NumVars()), queued: make([]bool, len(rules))}
	sizes, work := make([]int32, len(rules)), freeWork
	for i := range rules {
		scope := rules[i].Constraint.Scope()
		for _, v := range scope {
			t.watchers[v] = append(t.watchers[v], int32(i))
		}
		sizes[i] = int32(len(scope) + 1)
		work += maxRounds * int(sizes[i])
		t.wake(int32(i))
	}
	for ; len(t.queue) > 0 && work > 0; t.queue = t.queue[1:] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		i := t.queue[0]
		_, isTable := rules[i].Constraint.(model.Table)
		t.queued[i] = isTable // a table is dear, and has nothing to learn from itself
		work -= int(sizes[i])
		if !Enforce(t, rules[i].Constraint, true) {
			return nil, nil
		}
		t.queued[i] = t.queued[i] && !isTable
	}
	return t.Domains, nil
}

// A tightener is a Store that wakes the rules of each variable that it narrows.
type tightener struct {
	Domains
	watchers [][]int32
	queue    []int32
	queued   []bool
}

func (t *tightener) wake(rule int32) {
	if !t.queued[rule] {
		t.queued[rule] = true
		t.queue = append(t.queue, rule)
	}
}

func (t *tightener) Narrow(v model.Var, values model.Domain) bool {
	before := t.Domains[v]
	ok := t.Domains.Narrow(v, values)
	if t.Domains[v] != before {
		for _, rule := range t.watchers[v] {
			t.wake(rule)
		}
	}
	return ok
}
