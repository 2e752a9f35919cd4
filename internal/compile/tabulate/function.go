package tabulate

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A function gives an integer for every assignment of the variables. It is a node of a
// decision diagram: a leaf, which holds the integer, or a branch on one variable. No two
// nodes are alike, so equal functions are equal numbers. A truth is 0 or 1.
//
// See Bryant, "Graph-based algorithms for Boolean function manipulation" (1986), whose
// "apply" is combine here.
type function int32

// none is the integer of an expression that has no value, as after a division by zero.
const none = math.MinInt

type node struct {
	// level is the place of a branch's variable in the order. A leaf has the number
	// of variables.
	level int
	value int
	// children has a function for each value of the variable's domain.
	children []function
}

// A forest holds the functions of one constraint.
type forest struct {
	vars     []model.Var
	levels   map[model.Var]int
	domains  []model.Domain // by level
	nodes    []node
	leaves   map[int]function
	branches map[uint64][]function // by the hash of their children
	// work is what may still be spent. Once it is negative, every result is worthless.
	work int
}

func (f *forest) constant(value int) function {
	leaf, known := f.leaves[value]
	if !known {
		leaf = function(len(f.nodes))
		f.leaves[value], f.nodes = leaf, append(f.nodes, node{level: len(f.vars), value: value})
	}
	return leaf
}

func (f *forest) variable(v model.Var) function {
	var children []function
	for value := range f.domains[f.levels[v]].Values() {
		children = append(children, f.constant(value))
	}
	return f.branch(f.levels[v], children)
}

// branch returns the one node with these children, or their function if they are all alike.
func (f *forest) branch(level int, children []function) function {
	const multiplier = 0x9e3779b97f4a7c15
	hash, alike := uint64(level), true
	for _, child := range children {
		hash, alike = (hash+1)*multiplier+uint64(child), alike && child == children[0]
	}
	if alike {
		return children[0]
	}
	for _, known := range f.branches[hash] {
		if f.nodes[known].level == level && slices.Equal(f.nodes[known].children, children) {
			return known
		}
	}
	added := function(len(f.nodes))
	f.branches[hash], f.nodes = append(f.branches[hash], added), append(f.nodes, node{level: level, children: children})
	return added
}

// child returns what is left of a function once the variable at the level has the i-th
// of its values.
func (f *forest) child(of function, level, i int) function {
	if n := &f.nodes[of]; n.level == level {
		return n.children[i]
	}
	return of
}

// combine returns the function whose value is op of the values of a and b.
func (f *forest) combine(a, b function, op func(x, y int) int) function {
	done := map[[2]function]function{}
	var walk func(a, b function) function
	walk = func(a, b function) function {
		level := min(f.nodes[a].level, f.nodes[b].level)
		if level == len(f.vars) {
			return f.constant(op(f.nodes[a].value, f.nodes[b].value))
		}
		result, known := done[[2]function{a, b}]
		if known || f.work < 0 {
			return result
		}
		children := make([]function, f.domains[level].Len())
		f.work -= len(children)
		for i := range children {
			children[i] = walk(f.child(a, level, i), f.child(b, level, i))
		}
		result = f.branch(level, children)
		done[[2]function{a, b}] = result
		return result
	}
	if f.work < 0 {
		return a
	}
	return walk(a, b)
}

// prune drops the nodes that cannot be reached from the root, and with them all that
// building needs. It returns the root's new number; the constant 0 becomes never.
func (f *forest) prune(root function) function {
	kept, numbers := []node{never: {level: len(f.vars)}}, map[function]function{f.constant(0): never}
	var keep func(function) function
	keep = func(old function) function {
		if _, known := numbers[old]; !known {
			n := f.nodes[old]
			for i, child := range n.children {
				n.children[i] = keep(child)
			}
			numbers[old], kept = function(len(kept)), append(kept, n)
		}
		return numbers[old]
	}
	root = keep(root)
	f.nodes, f.leaves, f.branches = kept, nil, nil
	return root
}

// never is the function of a constraint that cannot hold, in a pruned forest.
const never function = 0
