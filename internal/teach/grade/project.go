package grade

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A projection says what a formula says about its first variables, the atoms, without
// its extra ones. Only then can it be negated, as a proof of "implies" needs.
type projection struct {
	formula  *cnf.Formula
	clauses  []cnf.Clause
	diagrams []diagram
	// complete is false if some extra variables could not be removed. The clauses and
	// diagrams then follow from the formula, but say less.
	complete bool
}

// spareResolvents is shared by the parts that neither method settles cheaply.
const spareResolvents = 1_000_000

// project removes the extra variables of each part by resolution, which suits "at most
// one" and the names of subformulas. Counting to k would give a clause for every k+1
// atoms, so there it builds a decision diagram.
func project(ctx context.Context, f *cnf.Formula, atoms int) *projection {
	p := &projection{formula: f, complete: true}
	var parts [][]cnf.Clause
	p.clauses, parts = separate(f, cnf.Var(atoms))
	spare, work := spareResolvents, diagramWork
	for _, part := range parts {
		if ctx.Err() != nil {
			p.complete = false
			break
		}
		own := atomsOf(part, cnf.Var(atoms))
		budget := min(20*len(part)+8*len(own)*len(own), spareResolvents)
		clauses, complete := eliminate(ctx, part, cnf.Var(atoms), &budget)
		if !complete {
			if d := draw(ctx, part, own, cnf.Var(atoms), &work); d != nil {
				p.diagrams = append(p.diagrams, d)
				continue
			}
			if spare > spareResolvents/10 {
				clauses, complete = eliminate(ctx, part, cnf.Var(atoms), &spare)
			}
		}
		p.clauses, p.complete = append(p.clauses, clauses...), p.complete && complete
	}
	return p
}

// separate returns the clauses over atoms alone, and the others in parts that share
// no extra variable.
func separate(f *cnf.Formula, atoms cnf.Var) (plain []cnf.Clause, parts [][]cnf.Clause) {
	sets := newPartition(f.NumVars() + 1)
	isExtra := func(lit cnf.Lit) bool { return lit.Var() > atoms }
	for _, clause := range f.Clauses() {
		first := slices.IndexFunc(clause, isExtra)
		for _, lit := range clause[first+1:] {
			if isExtra(lit) {
				sets.join(int(lit.Var()), int(clause[first].Var()))
			}
		}
	}
	partOf := map[int]int{}
	for _, clause := range f.Clauses() {
		first := slices.IndexFunc(clause, isExtra)
		if first < 0 {
			if !alwaysTrue(clause) {
				plain = append(plain, clause)
			}
			continue
		}
		set := sets.find(int(clause[first].Var()))
		if _, known := partOf[set]; !known {
			partOf[set], parts = len(parts), append(parts, nil)
		}
		parts[partOf[set]] = append(parts[partOf[set]], clause)
	}
	return plain, parts
}

// atomsOf lists the atoms of the clauses in the order in which they first occur.
func atomsOf(clauses []cnf.Clause, atoms cnf.Var) (list []cnf.Var) {
	seen := map[cnf.Var]bool{}
	for _, clause := range clauses {
		for _, lit := range clause {
			if v := lit.Var(); v <= atoms && !seen[v] {
				list, seen[v] = append(list, v), true
			}
		}
	}
	return list
}

// A partition is the union-find structure: each item points towards its set's leader.
type partition []int

func newPartition(size int) partition {
	p := make(partition, size)
	for i := range p {
		p[i] = i
	}
	return p
}

func (p partition) find(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) join(a, b int) { p[p.find(a)] = p.find(b) }
