package grade

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sync/atomic"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/partition"
)

// A projection says what a formula says about its first variables, the atoms, without
// its extra ones. Only then can it be negated, as a proof of "implies" needs.
type projection struct {
	formula  *cnf.Formula
	atoms    cnf.Var
	clauses  []cnf.Clause
	diagrams []diagram
	// open are the parts whose extra variables are still there. If there are any, the
	// clauses and diagrams follow from the formula, but say less.
	open []*part
	// fingerprints has the fingerprint of each part of the formula.
	fingerprints map[fingerprint]bool
	// original is set if the formula is a model's.
	original *original
}

// A part is the clauses that are linked by their extra variables.
type part struct {
	clauses     []cnf.Clause
	fingerprint fingerprint
	// projected is kept once it is known, since a reference serves a whole class.
	projected atomic.Pointer[projectedPart]
}

// A projectedPart is what a part says of the atoms: a diagram, or else clauses. Unless it is
// complete, it says less than the part does.
type projectedPart struct {
	diagram  diagram
	clauses  []cnf.Clause
	complete bool
}

// A fingerprint is the same for two parts that differ only in the numbers of their extra variables.
type fingerprint [sha256.Size]byte

// The budgets of resolution, in literals. Each part first gets a cheap attempt. The parts for
// which that fails, and a diagram too, then share the costly budget.
const (
	cheapLiterals  = 300_000
	costlyLiterals = 8_000_000
)

// project removes the extra variables of those parts in which resolution does so
// cheaply. It suits "at most one" and the names of subformulas.
func project(ctx context.Context, f *cnf.Formula, atoms int) *projection {
	p := &projection{formula: f, atoms: cnf.Var(atoms), fingerprints: map[fingerprint]bool{}}
	var parts [][]cnf.Clause
	p.clauses, parts = separate(f, p.atoms)
	for _, clauses := range parts {
		part := &part{clauses: clauses, fingerprint: fingerprintOf(clauses, p.atoms)}
		p.fingerprints[part.fingerprint] = true
		own := len(atomsOf(clauses, p.atoms))
		budget := min(60*len(clauses)+24*own*own, cheapLiterals)
		if resolvents, complete := eliminate(ctx, clauses, p.atoms, &budget); complete {
			p.clauses = append(p.clauses, resolvents...)
		} else {
			p.open = append(p.open, part)
		}
	}
	return p
}

// against returns the projection for a comparison with another formula. A part that
// the other has too needs no proof. On the remaining open parts it spends more work.
func (p *projection) against(ctx context.Context, other *projection) *projection {
	refined := *p
	refined.clauses, refined.open = slices.Clip(p.clauses), nil
	work, literals := diagramWork, costlyLiterals
	if p.original != nil { // negating its rules is then the better use of the time
		work, literals = diagramWork/2, 0
	}
	for _, part := range p.open {
		if other.fingerprints[part.fingerprint] {
			continue
		}
		r := part.project(ctx, p.atoms, &work, &literals)
		if refined.clauses = append(refined.clauses, r.clauses...); r.diagram != nil {
			refined.diagrams = append(refined.diagrams, r.diagram)
		}
		if !r.complete {
			refined.open = append(refined.open, part)
		}
	}
	return &refined
}

// project tries a decision diagram first. Where a part counts to k, resolution would
// give a clause for every k+1 atoms.
func (p *part) project(ctx context.Context, atoms cnf.Var, work, literals *int) *projectedPart {
	if known := p.projected.Load(); known != nil {
		return known
	}
	r := &projectedPart{diagram: buildDiagram(ctx, p.clauses, atomsOf(p.clauses, atoms), work)}
	if r.complete = r.diagram != nil; !r.complete && *literals > costlyLiterals/10 {
		r.clauses, r.complete = eliminate(ctx, p.clauses, atoms, literals)
	}
	if ctx.Err() == nil {
		p.projected.Store(r)
	}
	return r
}

// fingerprintOf numbers the extra variables in the order in which they first occur.
func fingerprintOf(clauses []cnf.Clause, atoms cnf.Var) fingerprint {
	var text []byte
	numbers := map[cnf.Var]cnf.Var{}
	for _, clause := range clauses {
		for _, lit := range clause {
			if v := lit.Var(); v > atoms {
				if numbers[v] == 0 {
					numbers[v] = atoms + cnf.Var(len(numbers)+1)
				}
				lit = withSign(numbers[v], lit)
			}
			text = binary.AppendVarint(text, int64(lit))
		}
		text = append(text, 0)
	}
	return sha256.Sum256(text)
}

// separate returns the clauses over atoms alone, and the others in parts that share
// no extra variable.
func separate(f *cnf.Formula, atoms cnf.Var) (plain []cnf.Clause, parts [][]cnf.Clause) {
	sets := partition.New(f.NumVars() + 1)
	isExtra := func(lit cnf.Lit) bool { return lit.Var() > atoms }
	for _, clause := range f.Clauses() {
		first := slices.IndexFunc(clause, isExtra)
		for _, lit := range clause[first+1:] {
			if isExtra(lit) {
				sets.Join(int(lit.Var()), int(clause[first].Var()))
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
		set := sets.Leader(int(clause[first].Var()))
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
