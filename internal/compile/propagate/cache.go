package propagate

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// shapes holds the networks of the latest base models. A newcomer replaces the
// oldest, so memory stays bounded however many shapes a batch has.
var shapes struct {
	slots [16]atomic.Pointer[shape]
	next  atomic.Uint32
}

type shape struct {
	base *model.Model
	net  *network
}

// A memo is the latest network that a propagator needed beyond a shape's. Puzzle
// generators ask about the same clues many times, with other domains.
type memo struct {
	shape   *network
	rules   []model.Rule
	domains []model.Domain
	net     *network
}

// networkOf compiles what m adds to its base. Givens need no compiling.
func (latest *memo) networkOf(ctx context.Context, m *model.Model) (*network, error) {
	base, rules := meta.Base(m), m.Rules()
	if base == m { // it may yet be added to, so it cannot be remembered
		return extend(ctx, new(network), rules, m.Domains())
	}
	shape, err := shapeNetwork(ctx, base)
	if errors.Is(err, errWide) { // m itself may have been narrowed enough
		return extend(ctx, new(network), rules, m.Domains())
	}
	if err != nil || m.NumVars() == base.NumVars() && onlyIn(rules[len(base.Rules()):]) {
		return shape, err
	}
	if latest.shape == shape && latest.serves(m) {
		return latest.net, nil
	}
	domains := slices.Concat(base.Domains(), m.Domains()[base.NumVars():])
	net, err := extend(ctx, shape, rules, domains)
	if err == nil {
		*latest = memo{shape, rules, domains, net}
	}
	return net, err
}

// serves reports whether m has the very same rules, and no value that the network
// lacks. A model's rules never change, so their address identifies them.
func (latest *memo) serves(m *model.Model) bool {
	rules := m.Rules()
	return len(rules) == len(latest.rules) && (len(rules) == 0 || &rules[0] == &latest.rules[0]) &&
		slices.EqualFunc(m.Domains(), latest.domains, func(d, wide model.Domain) bool { return d.Intersect(wide) == d })
}

func shapeNetwork(ctx context.Context, base *model.Model) (*network, error) {
	for i := range shapes.slots {
		if s := shapes.slots[i].Load(); s != nil && s.base == base {
			return s.net, nil
		}
	}
	net, err := extend(ctx, new(network), base.Rules(), base.Domains())
	if err == nil {
		shapes.slots[shapes.next.Add(1)%uint32(len(shapes.slots))].Store(&shape{base, net})
	}
	return net, err
}

func onlyIn(rules []model.Rule) bool {
	for i := range rules {
		if _, ok := rules[i].Constraint.(model.In); !ok {
			return false
		}
	}
	return true
}
