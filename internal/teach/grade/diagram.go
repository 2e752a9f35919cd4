package grade

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// This file turns clauses into a decision diagram over their atoms. It sets the atoms
// one by one, simplifies, and treats equal remainders as one (Huang and Darwiche,
// 2005). What remains of a counter depends on little but the count so far, so there
// are few. The diagram is reduced, and ordered by the atoms' numbers, so two ways to
// say "at most 7" give the very same one.

// A diagram is a list of nodes, each after those that it leads to. The first two are
// false and true, and the last is the root.
type diagram []decision

type decision struct {
	atom            cnf.Var
	ifFalse, ifTrue int
}

const (
	falseNode, trueNode = 0, 1
	// diagramWork bounds the literals that are visited for one formula, to some seconds.
	diagramWork = 600_000_000
	// nodeWork is what a node counts as, which also bounds their memory.
	nodeWork = 300
	// maxDiagramAtoms spares a whole board an attempt that cannot succeed.
	maxDiagramAtoms = 500
)

// buildDiagram returns the diagram of the atoms' values for which the extra variables can
// satisfy the clauses, or nil if that takes too much work.
func buildDiagram(ctx context.Context, part []cnf.Clause, own []cnf.Var, work *int) diagram {
	const firstShare = diagramWork / 256
	if len(own) > maxDiagramAtoms || *work < firstShare {
		return nil
	}
	// The atoms must be set in an order that follows the counter's own. Which one does
	// is not known, so each gets a little time, and then each gets more.
	orders := slices.CompactFunc([][]cnf.Var{slices.Sorted(slices.Values(own)), own, byNearness(part, own)}, slices.Equal)
	for share := firstShare; share <= *work && ctx.Err() == nil; share *= 4 {
		for _, order := range orders {
			d := newDiagramBuilder(ctx, part, order, min(share, *work))
			before := d.work
			root := d.node(d.clauses, 0)
			if *work -= before - d.work; d.work > 0 {
				return d.below(root)
			}
		}
	}
	return nil
}

// A diagramBuilder numbers the variables anew: the atoms from 1 in its order, and then the rest.
type diagramBuilder struct {
	ctx   context.Context
	order []cnf.Var
	// clauses are end to end, with a 0 after each.
	clauses []int32
	// values and occurs are indexed by literal, with the negative ones from the end.
	values, occurs []bool
	work           int

	nodes      diagram
	unique     map[decision]int
	branches   map[decision]int
	remainders map[[sha256.Size]byte]int
}

func newDiagramBuilder(ctx context.Context, part []cnf.Clause, order []cnf.Var, work int) *diagramBuilder {
	leaf := decision{atom: math.MaxInt32}
	d := &diagramBuilder{
		ctx: ctx, order: order, work: work, nodes: diagram{leaf, leaf},
		unique: map[decision]int{}, branches: map[decision]int{}, remainders: map[[sha256.Size]byte]int{},
	}
	numbers := map[cnf.Var]cnf.Var{}
	for i, atom := range order {
		numbers[atom] = cnf.Var(i + 1)
	}
	for _, clause := range part {
		for _, lit := range normal(clause) {
			if numbers[lit.Var()] == 0 {
				numbers[lit.Var()] = cnf.Var(len(numbers) + 1)
			}
			d.clauses = append(d.clauses, int32(withSign(numbers[lit.Var()], lit)))
		}
		d.clauses = append(d.clauses, 0)
	}
	d.values, d.occurs = make([]bool, 2*len(numbers)+1), make([]bool, 2*len(numbers)+1)
	return d
}

func (d *diagramBuilder) index(lit int32) int { return int(lit) + len(d.values)&int(lit>>31) }

func (d *diagramBuilder) isExtra(lit int32) bool { return int(max(lit, -lit)) > len(d.order) }

// node returns the node for the clauses once the literal, if it is not 0, is true.
func (d *diagramBuilder) node(clauses []int32, lit int32) int {
	if d.ctx.Err() != nil {
		d.work = 0
	}
	clauses, ok := d.simplify(slices.Clone(clauses), lit)
	if !ok || d.work <= 0 {
		return falseNode
	} else if len(clauses) == 0 {
		return trueNode
	}
	text, _ := binary.Append(nil, binary.LittleEndian, clauses) // numbers always encode
	key := sha256.Sum256(text)
	n, known := d.remainders[key]
	if known {
		return n
	}
	next := int32(math.MaxInt32)
	for _, lit := range clauses {
		if lit != 0 {
			next = min(next, max(lit, -lit))
		}
	}
	if n = d.node(clauses, -next); !d.isExtra(next) {
		n = d.branch(decision{d.order[next-1], n, d.node(clauses, next)})
	} else if n == falseNode { // no atom is left, and either value will do
		n = d.node(clauses, next)
	}
	d.remainders[key] = n
	return n
}

// simplify sets each extra variable that a clause forces, or that has only one sign.
// It reports false if a clause is left with no literal.
func (d *diagramBuilder) simplify(clauses []int32, first int32) (_ []int32, ok bool) {
	clear(d.values)
	d.values[d.index(first)] = first != 0
	for changed := true; changed; {
		d.work -= len(clauses) + len(d.values)
		clear(d.occurs)
		changed = false
		kept, start, satisfied := clauses[:0], 0, false
		for _, lit := range clauses {
			switch {
			case lit != 0:
				if satisfied = satisfied || d.values[d.index(lit)]; !d.values[d.index(-lit)] {
					kept = append(kept, lit)
				}
			case satisfied:
				kept, satisfied = kept[:start], false
			case len(kept) == start:
				return nil, false
			case len(kept) == start+1 && d.isExtra(kept[start]):
				d.values[d.index(kept[start])], kept, changed = true, kept[:start], true
			default:
				for _, lit := range kept[start:] {
					d.occurs[d.index(lit)] = true
				}
				kept, start = append(kept, 0), len(kept)+1
			}
		}
		if clauses = kept; !changed {
			changed = d.setPure()
		}
	}
	return clauses, true
}

func (d *diagramBuilder) setPure() (changed bool) {
	for v := int32(len(d.order) + 1); int(v) <= len(d.values)/2; v++ {
		if positive, negative := d.occurs[d.index(v)], d.occurs[d.index(-v)]; positive != negative {
			d.values[d.index(v)], d.values[d.index(-v)], changed = positive, negative, true
		}
	}
	return changed
}

// branch returns the node for a decision, moved down to its atom's place in the order.
func (d *diagramBuilder) branch(b decision) int {
	if b.ifFalse == b.ifTrue || d.work <= 0 {
		return b.ifFalse
	}
	if n, known := d.branches[b]; known {
		return n
	}
	d.work -= nodeWork
	moved := b
	if top := min(d.nodes[b.ifFalse].atom, d.nodes[b.ifTrue].atom); top < b.atom {
		ff, ft := d.cofactors(b.ifFalse, top)
		tf, tt := d.cofactors(b.ifTrue, top)
		moved = decision{top, d.branch(decision{b.atom, ff, tf}), d.branch(decision{b.atom, ft, tt})}
	}
	if d.unique[moved] == 0 {
		d.unique[moved], d.nodes = len(d.nodes), append(d.nodes, moved)
	}
	d.branches[b] = d.unique[moved]
	return d.branches[b]
}

func (d *diagramBuilder) cofactors(n int, atom cnf.Var) (ifFalse, ifTrue int) {
	if d.nodes[n].atom != atom {
		return n, n
	}
	return d.nodes[n].ifFalse, d.nodes[n].ifTrue
}

// below returns the nodes that the root leads to. A constant gets a root of its own.
func (d *diagramBuilder) below(root int) diagram {
	kept, places := slices.Clone(d.nodes[:2]), map[int]int{falseNode: falseNode, trueNode: trueNode}
	var keep func(n int) int
	keep = func(n int) int {
		if _, known := places[n]; !known {
			node := decision{d.nodes[n].atom, keep(d.nodes[n].ifFalse), keep(d.nodes[n].ifTrue)}
			places[n], kept = len(kept), append(kept, node)
		}
		return places[n]
	}
	if keep(root) <= trueNode {
		kept = append(kept, decision{1, root, root})
	}
	return kept
}
