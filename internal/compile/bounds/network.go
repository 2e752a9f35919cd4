package bounds

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// Two rules such as x < y and y < x take turns to shave one value off a wide domain,
// so propagation stops after it has looked at the variables of all rules this many times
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
	n := NewNetwork(m.Domains())
	for i, rule := range m.Rules() {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		n.Add(rule.Constraint, rule.Constraint.Scope()...)
	}
	n.WakeAll()
	if ok, err := n.Propagate(ctx); !ok {
		return nil, err
	}
	return n.Domains, nil
}

// A Network is a Store that wakes the rules of each variable that it narrows.
type Network struct {
	Domains
	rules    []watched
	watchers [][]int32 // by variable
	queue    []int32
	// work is how many more variables of rules may be looked at.
	work int
	// trail has what the current case of a Split has narrowed, and is nil outside one.
	trail []model.In
}

type watched struct {
	model.Constraint
	size   int32
	queued bool
}

// NewNetwork returns a network with no rules, over a copy of the domains.
func NewNetwork(domains []model.Domain) *Network {
	return &Network{Domains: slices.Clone(domains), watchers: make([][]int32, len(domains)), work: freeWork}
}

// Add adds a rule, which is enforced whenever one of the given variables is narrowed.
func (n *Network) Add(c model.Constraint, wokenBy ...model.Var) {
	for _, v := range wokenBy {
		n.watchers[v] = append(n.watchers[v], int32(len(n.rules)))
	}
	n.rules = append(n.rules, watched{Constraint: c, size: int32(len(wokenBy) + 1)})
	n.work += maxRounds * (len(wokenBy) + 1)
}

// Watchers returns the rules that v wakes, numbered in the order in which they were added.
func (n *Network) Watchers(v model.Var) []int32 { return n.watchers[v] }

// WakeAll has the next Propagate enforce every rule.
func (n *Network) WakeAll() {
	for i := range n.rules {
		n.wake(int32(i))
	}
}

func (n *Network) wake(rule int32) {
	if !n.rules[rule].queued {
		n.rules[rule].queued = true
		n.queue = append(n.queue, rule)
	}
}

// Narrow implements Store. When the work is spent, only a bound that was missing wakes
// rules, and that happens at most twice to a variable.
func (n *Network) Narrow(v model.Var, values model.Domain) bool {
	before := n.Domains[v]
	ok := n.Domains.Narrow(v, values)
	after := n.Domains[v]
	if after == before {
		return ok
	}
	if n.trail != nil {
		n.trail = append(n.trail, model.In{Var: v, Values: before})
		n.work -= len(n.watchers[v])
	}
	if n.work > 0 || n.trail == nil && missingBounds(after) < missingBounds(before) {
		for _, rule := range n.watchers[v] {
			n.wake(rule)
		}
	}
	return ok
}

func missingBounds(d model.Domain) int { return d.Max()/infinity - d.Min()/infinity }

// Propagate enforces the rules that are awake. It returns false if there is no solution,
// or with an error.
func (n *Network) Propagate(ctx context.Context) (ok bool, err error) {
	next := 0
	for ok = true; ok && next < len(n.queue); next++ {
		if err = limit.Step(ctx, next); err != nil {
			return false, err
		}
		rule := &n.rules[n.queue[next]]
		_, isTable := rule.Constraint.(model.Table)
		rule.queued = isTable // a table is slow to enforce, and has nothing to learn from itself
		n.work -= int(rule.size)
		ok = Enforce(n, rule.Constraint, true)
		rule.queued = rule.queued && !isTable
	}
	n.clearQueue(next)
	return ok, nil
}

func (n *Network) clearQueue(from int) {
	for _, rule := range n.queue[from:] {
		n.rules[rule].queued = false
	}
	n.queue = n.queue[:0]
}

// Split takes cases of which one must hold. It propagates each with that much work, and
// keeps only the values that some case leaves: constructive disjunction (Van Hentenryck
// and others, 1998). So x = 0 or x = 4000 leaves two values. It returns as Propagate does.
func (n *Network) Split(ctx context.Context, cases []model.Constraint, work int) (bool, error) {
	var common []model.In // the variables that every possible case has narrowed
	possible := false
	for _, c := range cases {
		left := n.work
		n.work, n.trail = work, make([]model.In, 0, 8)
		ok, err := Enforce(n, c, true), error(nil)
		if ok {
			ok, err = n.Propagate(ctx)
		}
		if ok && !possible {
			for _, change := range n.trail {
				common = append(common, model.In{Var: change.Var, Values: n.Domains[change.Var]})
			}
		} else if ok {
			for i, in := range common {
				common[i].Values = union(in.Values, n.Domains[in.Var])
			}
		}
		n.undo()
		common = slices.DeleteFunc(common, func(in model.In) bool { return in.Values == n.Domains[in.Var] })
		if n.work, possible = left, possible || ok; err != nil || possible && len(common) == 0 {
			return err == nil, err
		}
	}
	for _, in := range common {
		n.Narrow(in.Var, in.Values) // which is a part of its domain, and not empty
	}
	if !possible {
		return false, nil
	}
	return n.Propagate(ctx)
}

// union is Union, but quick where the case has left the variable as it was.
func union(a, b model.Domain) model.Domain {
	if a.Intersect(b) == a {
		return b
	}
	return a.Union(b)
}

func (n *Network) undo() {
	for _, change := range slices.Backward(n.trail) {
		n.Domains[change.Var] = change.Values
	}
	n.trail = nil
	n.clearQueue(0)
}
