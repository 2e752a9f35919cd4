package presolve

import (
	"sync/atomic"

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

// networkOf compiles what m adds to its base. Givens need no compiling.
func networkOf(m *model.Model) (*network, error) {
	if m.Base() == m { // it may yet be added to, so it cannot be remembered
		return new(network).extended(m)
	}
	net, err := shapeNetwork(m.Base())
	if err != nil || m.NumVars() == len(net.origins) && onlyIn(m.Rules()[len(net.filters):]) {
		return net, err
	}
	return net.extended(m)
}

func shapeNetwork(base *model.Model) (*network, error) {
	for i := range shapes.slots {
		if s := shapes.slots[i].Load(); s != nil && s.base == base {
			return s.net, nil
		}
	}
	net, err := new(network).extended(base)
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
