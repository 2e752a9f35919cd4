package encode

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A polarity says which directions of "the literal holds exactly when its formula
// does" are needed. One is enough where only one can break a rule (Plaisted and
// Greenbaum, 1986).
type polarity uint8

const (
	sufficient polarity = 1 << iota // if the literal holds, the formula does
	necessary                       // if the formula holds, the literal does
	exact      = sufficient | necessary
)

// flipped returns what is needed of a formula when p is needed of its negation.
func (p polarity) flipped() polarity { return p>>1 | p&1<<1 }

// A node is the literal of a formula, and the directions that have clauses so far.
type node struct {
	lit  cnf.Lit
	done polarity
}

// keyOf spells a gate and its inputs into e.key, which shared looks up.
func (e *encoder) keyOf(gate byte, inputs ...cnf.Lit) {
	e.key = append(e.key[:0], gate)
	for _, lit := range inputs {
		e.key = binary.AppendVarint(e.key, int64(lit))
	}
}

// shared returns the one literal of the formula that e.key spells, and the wanted
// directions that the caller has to add clauses for.
func (e *encoder) shared(wanted polarity) (lit cnf.Lit, missing polarity) {
	n, ok := e.gates[string(e.key)]
	if !ok {
		n.lit = e.fresh(nil)
	}
	if missing = wanted &^ n.done; missing != 0 {
		if e.gates == nil {
			e.gates = map[string]node{}
		}
		e.gates[string(e.key)] = node{n.lit, n.done | wanted}
	}
	return n.lit, missing
}

// or returns the literal for "one of these holds". It reorders them.
func (e *encoder) or(p polarity, lits ...cnf.Lit) cnf.Lit {
	slices.SortFunc(lits, func(a, b cnf.Lit) int { return cmp.Or(cmp.Compare(a.Var(), b.Var()), cmp.Compare(a, b)) })
	inputs := lits[:0]
	for _, lit := range lits {
		last := len(inputs) - 1
		switch {
		case lit == always || last >= 0 && inputs[last] == -lit:
			return always
		case lit != never && (last < 0 || inputs[last] != lit):
			inputs = append(inputs, lit)
		}
	}
	switch len(inputs) {
	case 0:
		return never
	case 1:
		return inputs[0]
	}
	e.keyOf('|', inputs...)
	out, missing := e.shared(p)
	if missing&sufficient != 0 {
		e.scratch = append(e.scratch[:0], -out)
		e.finish(inputs)
	}
	if missing&necessary != 0 {
		for _, lit := range inputs {
			e.define(-lit, out)
		}
	}
	return out
}

func (e *encoder) and(a, b cnf.Lit) cnf.Lit { return -e.or(exact, -a, -b) }

func (e *encoder) xor(a, b cnf.Lit) cnf.Lit {
	sign := cnf.Lit(1)
	if (a < 0) != (b < 0) {
		sign = -1
	}
	a, b = min(a.Var(), b.Var()).Lit(), max(a.Var(), b.Var()).Lit()
	switch b {
	case a:
		return sign * never
	case always:
		return sign * -a
	}
	e.keyOf('^', a, b)
	out, missing := e.shared(exact)
	if missing != 0 {
		e.define(-a, -b, -out)
		e.define(a, b, -out)
		e.define(-a, b, out)
		e.define(a, -b, out)
	}
	return sign * out
}

// same says that two literals are equal.
func (e *encoder) same(a, b cnf.Lit) {
	if a != b {
		e.clause(-a, b)
		e.clause(a, -b)
	}
}

// either says that lit holds exactly when one of the options does.
func (e *encoder) either(lit cnf.Lit, options []cnf.Lit) {
	e.define(append([]cnf.Lit{-lit}, options...)...)
	for _, option := range options {
		e.define(-option, lit)
	}
}
