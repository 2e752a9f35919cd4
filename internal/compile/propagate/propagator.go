package propagate

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// A Propagator holds the domains of one model while they are narrowed, and can
// take narrowings back. It is not safe for concurrent use.
//
// Methods that return false have met a contradiction. The domains then mean
// nothing until Undo or Load.
type Propagator struct {
	*network
	model *model.Model
	// sets[v] has bit i if v may still be origins[v]+i.
	sets []uint64
	// trail lists the narrowings. It is both the way back and, from head on,
	// the queue of those that have not been followed up.
	trail []change
	head  int
	// started is when Propagate first ran.
	started Mark
	// touched has a bit for each rule with a variable that was narrowed, until
	// the bit is copied to pending, where each stage has its own.
	touched []uint64
	pending [numStages][]uint64
	depth   Stage
	culprit []model.Var
	scratch scratch
	latest  memo
}

type change struct {
	v             model.Var
	before, after uint64
}

// scratch is working memory for filters, which are shared and so have none.
type scratch struct {
	sets    [model.MaxSpan]uint64
	losers  []model.Var
	taken   []uint64
	emptied [1]model.Var
	open    []openCell
	walk    walk
	terms   []openTerm
	matcher matcher
	values  model.Assignment
	used    []uint64
}

var spare = sync.Pool{New: func() any { return new(Propagator) }}

// New returns a propagator with the domains of m, narrowed by its In rules and
// by no others yet. It fails if a variable is wide, a rule is too large to compile, or
// the context ends first: the automata of a large grid can take seconds.
func New(ctx context.Context, m *model.Model) (*Propagator, error) {
	p := spare.Get().(*Propagator)
	net, err := p.latest.networkOf(ctx, m)
	if err != nil {
		return nil, err
	}
	p.network, p.model, p.depth = net, m, Subsets
	p.Load(m.Domains())
	rules := m.Rules()
	for i := range rules {
		if in, ok := rules[i].Constraint.(model.In); ok {
			p.sets[in.Var] &= in.Values.Bits(p.origins[in.Var])
		}
	}
	return p, nil
}

// Release lets a later New reuse the memory of p, which must not be used again.
// Calling it is optional.
func (p *Propagator) Release() {
	p.network, p.model, p.culprit = nil, nil, nil
	spare.Put(p)
}

// Load starts afresh from these domains, each a subset of the model's. It
// does not apply the In rules.
func (p *Propagator) Load(domains []model.Domain) {
	p.sets = resized(p.sets, len(domains))
	for v, domain := range domains {
		p.sets[v] = domain.Bits(p.origins[v])
	}
	p.scratch.losers = resized(p.scratch.losers, len(domains))
	p.trail, p.head = p.trail[:0], unstarted
	p.touched = resized(p.touched, bitset.Words(len(p.filters)))
	for stage := range p.pending {
		p.pending[stage] = resized(p.pending[stage], len(p.touched))
	}
}

// Domain returns the values that v may still take.
func (p *Propagator) Domain(v model.Var) model.Domain {
	return model.FromBits(p.origins[v], p.sets[v])
}

// Domains returns a copy of every Domain.
func (p *Propagator) Domains() []model.Domain {
	domains := make([]model.Domain, len(p.sets))
	for v := range domains {
		domains[v] = p.Domain(model.Var(v))
	}
	return domains
}

// Sets returns the live domains as words, not to be changed: bit i of Sets()[v]
// stands for the value Origin(v)+i.
func (p *Propagator) Sets() []uint64 { return p.sets }

// Origin returns the value that bit 0 of v stands for.
func (p *Propagator) Origin(v model.Var) int { return p.origins[v] }

// Narrow removes from v all but the given values. It does not propagate.
func (p *Propagator) Narrow(v model.Var, values model.Domain) bool {
	return p.Keep(v, values.Bits(p.origins[v]))
}

// Keep is Narrow for a word as in Sets.
func (p *Propagator) Keep(v model.Var, set uint64) bool {
	before := p.sets[v]
	if before&^set != 0 {
		p.sets[v] = before & set
		p.trail = append(p.trail, change{v, before, before & set})
	}
	return before&set != 0
}

// Revise lets rule i of the model, alone, remove all the values that it can.
func (p *Propagator) Revise(i int) bool {
	constraint := p.model.Rules()[i].Constraint
	if in, ok := constraint.(model.In); ok {
		return p.Narrow(in.Var, in.Values)
	}
	for {
		mark := p.Mark()
		if !p.filters[i].revise(p) {
			return false
		}
		if mark == p.Mark() {
			return true
		}
	}
}

// A Mark is a moment to which Undo can return. It grows with each narrowing.
type Mark int

// Mark returns the present moment.
func (p *Propagator) Mark() Mark { return Mark(len(p.trail)) }

// Undo takes back all that was narrowed since the mark. Propagate will only
// follow up later narrowings, so take marks before it first runs, or right
// after it has succeeded, or else call Revisit.
func (p *Propagator) Undo(mark Mark) {
	for _, c := range slices.Backward(p.trail[mark:]) {
		p.sets[c.v] = c.before
	}
	p.trail, p.head = p.trail[:mark], min(p.head, int(mark))
	if mark <= p.started {
		p.head = unstarted
	}
}

// Revisit makes Propagate follow up all narrowings since the mark once more.
func (p *Propagator) Revisit(mark Mark) { p.head = min(p.head, int(mark)) }

// LongestRule returns the most variables that a rule has.
func (p *Propagator) LongestRule() int { return p.longestRule }

// Culprit returns the variables among which Propagate last met a contradiction.
func (p *Propagator) Culprit() []model.Var { return p.culprit }

// FixedSince yields the variables that were left with one value, or none, after
// the mark.
func (p *Propagator) FixedSince(mark Mark) iter.Seq[model.Var] {
	return func(yield func(model.Var) bool) {
		for _, c := range p.trail[mark:] {
			if !bitset.Several(c.after) && !yield(c.v) {
				return
			}
		}
	}
}

// CloneAt returns a propagator of its own with the domains that p had at the mark.
func (p *Propagator) CloneAt(mark Mark) *Propagator {
	clone := spare.Get().(*Propagator)
	clone.network, clone.model, clone.depth = p.network, p.model, p.depth
	clone.Load(p.model.Domains())
	copy(clone.sets, p.sets)
	for _, c := range slices.Backward(p.trail[mark:]) {
		clone.sets[c.v] = c.before
	}
	return clone
}

// resized returns n zeros, in the memory of s if it is large enough.
func resized[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }
