package propagate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// A network is a compiled model. It does not change once it is built.
type network struct {
	origins []int
	// filters and scopes are indexed like the model's rules. An In has neither.
	filters     []filter
	scopes      [][]model.Var
	stages      [numStages][]uint64
	watches     [][]watch
	longestRule int
	// groups are the sets of variables that must differ, and peers[v] the
	// variables that share one with v.
	groups    []*group
	groupVars [][]model.Var
	groupsOf  [][]int32
	peers     [][]model.Var
}

var errWide = fmt.Errorf("the native engine takes no variable that spans more than %d values: %w", model.MaxSpan, errors.ErrUnsupported)

// A watch names some of a variable's rules, as bits of one word of a rule set.
type watch struct {
	word  int
	rules uint64
}

// bytesPerPart is about what a network and a propagator take for a variable or a rule.
const bytesPerPart = 160

// extend returns the network of a model whose first rules and variables are
// those of base.
func extend(ctx context.Context, base *network, rules []model.Rule, domains []model.Domain) (*network, error) {
	if err := limit.Reserve(ctx, len(rules)+len(domains), bytesPerPart); err != nil {
		return nil, err
	}
	n := &network{
		origins:  slices.Clip(base.origins),
		filters:  padded(base.filters, len(rules)),
		scopes:   padded(base.scopes, len(rules)),
		groupsOf: padded(base.groupsOf, len(domains)),
		peers:    padded(base.peers, len(domains)),
	}
	for _, domain := range domains[len(base.origins):] {
		if domain.IsWide() {
			return nil, errWide
		}
		n.origins = append(n.origins, originOf(domain))
	}
	if err := n.addGroups(ctx, base, rules); err != nil {
		return nil, err
	}
	for i := len(base.filters); i < len(rules); i++ {
		if _, ok := rules[i].Constraint.(model.In); ok {
			continue
		}
		n.scopes[i] = rules[i].Constraint.Scope()
		g, _ := n.filters[i].(*group)
		var err error
		if n.filters[i], err = n.compile(ctx, rules[i].Constraint, g, domains); errors.Is(err, diagram.ErrTooLarge) {
			return nil, fmt.Errorf("the rule %s is too large: %w", rules[i].Name, err)
		}
		if err = cmp.Or(err, limit.Step(ctx, i)); err != nil {
			return nil, err
		}
	}
	n.findCliques(len(base.filters))
	n.rankSums(rules, len(base.filters))
	n.schedule()
	return n, nil
}

func padded[T any](s []T, length int) []T {
	longer := make([]T, length)
	copy(longer, s)
	return longer
}

// originOf prefers 0 and 1, so that the variables of a puzzle agree on what
// each bit means.
func originOf(domain model.Domain) int {
	switch {
	case domain.Min() >= 0 && domain.Max() < model.MaxSpan:
		return 0
	case domain.Min() >= 1 && domain.Max() <= model.MaxSpan:
		return 1
	}
	return domain.Min()
}

// compile returns the filter for a rule. The group is the rule's own, if it has one.
func (n *network) compile(ctx context.Context, constraint model.Constraint, g *group, domains []model.Domain) (filter, error) {
	switch c := constraint.(type) {
	case model.AnyOf:
		return n.newAnyOf(c), nil
	case model.AllDifferent:
		if g == nil {
			return scattered(c.Vars), nil
		}
		return g, nil
	case model.DistinctSum:
		return n.newDistinctSum(c, g, domains), nil
	case model.Linear:
		return n.newLinear(c), nil
	case model.Relation:
		return n.newRelation(c, domains), nil
	case model.Table:
		if len(c.Rows) <= maxShortRows {
			return n.newShortTable(c, domains), nil
		}
		return n.newPaths(diagram.OfTable(ctx, c, domains))
	case model.Automaton:
		return n.newPaths(diagram.OfAutomaton(ctx, c, domains))
	}
	return newNested(constraint), nil
}

// schedule works out which rules each stage runs and each variable wakes.
func (n *network) schedule() {
	count := bitset.Words(len(n.filters))
	for stage := range n.stages {
		n.stages[stage] = make([]uint64, count)
	}
	const usual = 3 // words that a variable's rules lie in
	n.watches = make([][]watch, len(n.origins))
	room := make([]watch, usual*len(n.watches))
	for v := range n.watches {
		n.watches[v] = room[usual*v : usual*v : usual*(v+1)]
	}
	for i, f := range n.filters {
		if f == nil || f.stages() == 0 {
			continue
		}
		n.longestRule = max(n.longestRule, len(n.scopes[i]))
		word, bit := i/64, uint64(1)<<(i%64)
		for stages := uint64(f.stages()); stages != 0; stages &= stages - 1 {
			n.stages[bitset.Lowest(stages)][word] |= bit
		}
		for _, v := range n.scopes[i] {
			if w := n.watches[v]; len(w) > 0 && w[len(w)-1].word == word {
				w[len(w)-1].rules |= bit
			} else {
				n.watches[v] = append(w, watch{word, bit})
			}
		}
	}
}
