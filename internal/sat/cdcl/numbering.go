package cdcl

// The solver numbers the variables that are in use from 1, with no gaps. Each
// costs it some 200 bytes, and a formula may declare millions that it never uses.

import "github.com/clausal-sat/clausal/cnf"

type numbering struct {
	inner []variable // by the user's variable; 0 if it has not been mentioned
	outer []cnf.Var  // by ours
}

// begin numbers the formula's variables in their own order.
func (n *numbering) begin(f *cnf.Formula) {
	extend(&n.inner, f.NumVars()+1)
	inner := n.inner
	// With fewer variables than clauses, gaps cost less than looking for them.
	keepAll := f.NumVars() <= f.NumClauses()
	for i := 0; i < f.NumClauses() && !keepAll; i++ {
		for _, l := range f.Clause(i) {
			inner[l.Var()] = 1
		}
	}
	n.outer = append(n.outer, 0)
	for v := 1; v < len(inner); v++ {
		if keepAll || inner[v] != 0 {
			inner[v] = variable(len(n.outer))
			n.outer = append(n.outer, cnf.Var(v))
		}
	}
}

// mention numbers the variables that are new. It skips zeros.
func (n *numbering) mention(lits []cnf.Lit) {
	for _, l := range lits {
		v := l.Var()
		if int(v) >= len(n.inner) {
			extend(&n.inner, int(v)+1)
		}
		if v != 0 && n.inner[v] == 0 {
			n.inner[v] = variable(len(n.outer))
			n.outer = append(n.outer, v)
		}
	}
}

func (n *numbering) has(l cnf.Lit) bool { return int(l.Var()) < len(n.inner) && n.inner[l.Var()] != 0 }

func (n *numbering) lit(l cnf.Lit) lit { return n.inner[l.Var()].lit() | lit(uint32(l)>>31) }

func (n *numbering) dimacs(l lit) cnf.Lit {
	if l.negated() {
		return -n.outer[l.variable()].Lit()
	}
	return n.outer[l.variable()].Lit()
}
