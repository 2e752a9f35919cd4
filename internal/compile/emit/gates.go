package emit

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// This file gives a part of a formula a literal of its own (Tseitin, 1968). Equal parts
// share one, so the clauses that define it bind under no condition.

// A Polarity says which directions of "the literal holds exactly when its formula
// does" are needed. One is enough where only one can break a rule (Plaisted and
// Greenbaum, 1986).
type Polarity uint8

// The polarities.
const (
	Sufficient Polarity = 1 << iota // if the literal holds, the formula does
	Necessary                       // if the formula holds, the literal does
	Exact      = Sufficient | Necessary
)

// Flipped returns what is needed of a formula when p is needed of its negation.
func (p Polarity) Flipped() Polarity { return p>>1 | p&1<<1 }

// A gate is the literal of a formula, and the directions that have clauses so far.
type gate struct {
	lit  cnf.Lit
	done Polarity
}

// Key spells a kind of gate and its inputs, for Shared. It is valid until the next call.
func (w *Writer) Key(kind byte, inputs ...cnf.Lit) []byte {
	w.key = append(w.key[:0], kind)
	for _, lit := range inputs {
		w.key = binary.AppendVarint(w.key, int64(lit))
	}
	return w.key
}

// Shared returns the one literal of the formula that the key spells, and the wanted
// directions that the caller has yet to add clauses for.
func (w *Writer) Shared(key []byte, wanted Polarity, meaning func() string) (lit cnf.Lit, missing Polarity) {
	g, ok := w.gates[string(key)]
	if !ok {
		g.lit = w.NewLit(meaning)
	}
	if missing = wanted &^ g.done; missing != 0 {
		if w.gates == nil {
			w.gates = map[string]gate{}
		}
		w.gates[string(key)] = gate{g.lit, g.done | wanted}
	}
	return g.lit, missing
}

// Reify ties a literal to the formula that require states or denies.
func (w *Writer) Reify(lit cnf.Lit, p Polarity, require func(wanted bool)) {
	if p&Sufficient != 0 {
		w.Unless([]cnf.Lit{-lit}, func() { require(true) })
	}
	if p&Necessary != 0 {
		w.Unless([]cnf.Lit{lit}, func() { require(false) })
	}
}

// Or returns the literal for "one of these holds". It reorders them.
func (w *Writer) Or(p Polarity, lits ...cnf.Lit) cnf.Lit {
	slices.SortFunc(lits, func(a, b cnf.Lit) int { return cmp.Or(cmp.Compare(a.Var(), b.Var()), cmp.Compare(a, b)) })
	inputs := lits[:0]
	for _, lit := range lits {
		last := len(inputs) - 1
		switch {
		case lit == True || last >= 0 && inputs[last] == -lit:
			return True
		case lit != False && (last < 0 || inputs[last] != lit):
			inputs = append(inputs, lit)
		}
	}
	switch len(inputs) {
	case 0:
		return False
	case 1:
		return inputs[0]
	}
	out, missing := w.Shared(w.Key('|', inputs...), p, w.AnyOf(inputs))
	if w.Describe && !slices.ContainsFunc(inputs, w.isPlain) { // "a and b" reads better than "not a or not b"
		w.Name(-out, func() string { return w.List(Negated(slices.Clone(inputs)), " and ") })
	}
	if missing&Sufficient != 0 {
		w.clause = append(w.clause[:0], -out)
		w.finish(inputs)
	}
	if missing&Necessary != 0 {
		for _, lit := range inputs {
			w.Define(-lit, out)
		}
	}
	return out
}

// isPlain reports whether the meaning of a literal has no "not" in front.
func (w *Writer) isPlain(lit cnf.Lit) bool { return w.meanings[lit.Var()].negated == (lit < 0) }

// Negated negates the literals in place, and returns them.
func Negated(lits []cnf.Lit) []cnf.Lit {
	for i := range lits {
		lits[i] = -lits[i]
	}
	return lits
}

// And returns the literal that holds exactly when both do.
func (w *Writer) And(a, b cnf.Lit) cnf.Lit { return -w.Or(Exact, -a, -b) }

// Xor returns the literal that holds exactly when the two differ.
func (w *Writer) Xor(a, b cnf.Lit) cnf.Lit {
	sign := cnf.Lit(1)
	if (a < 0) != (b < 0) {
		sign = -1
	}
	a, b = min(a.Var(), b.Var()).Lit(), max(a.Var(), b.Var()).Lit()
	switch b {
	case a:
		return sign * False
	case True:
		return sign * -a
	}
	out, missing := w.Shared(w.Key('^', a, b), Exact, func() string { return w.List([]cnf.Lit{a, b}, " xor ") })
	if missing != 0 {
		w.Define(-a, -b, -out)
		w.Define(a, b, -out)
		w.Define(-a, b, out)
		w.Define(a, -b, out)
	}
	return sign * out
}

// DefineAny says that lit holds exactly when one of the options does.
func (w *Writer) DefineAny(lit cnf.Lit, options []cnf.Lit) {
	w.Unless(nil, func() { w.Implies(lit, options...) })
	for _, option := range options {
		w.Define(-option, lit)
	}
}
