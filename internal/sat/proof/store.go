package proof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A literal is twice the index of its variable, plus 1 if it is negative.
type literal uint32

func (l literal) not() literal     { return l ^ 1 }
func (l literal) variable() uint32 { return uint32(l >> 1) }

// A numbering turns a proof's numbers into literals. A proof may bring in variables
// of its own, with any numbers, and these get the next free indices.
type numbering struct {
	known int // the formula's variables, whose index is their number
	index map[int]int
	extra []int
}

func (n *numbering) literal(number int) literal {
	v := max(number, -number)
	if v > n.known {
		v = n.indexOf(v)
	}
	if number < 0 {
		return literal(2*v + 1)
	}
	return literal(2 * v)
}

func (n *numbering) indexOf(v int) int {
	if n.index[v] == 0 {
		if n.index == nil {
			n.index = map[int]int{}
		}
		n.extra = append(n.extra, v)
		n.index[v] = n.known + len(n.extra)
	}
	return n.index[v]
}

// numLiterals bounds the literals given out so far.
func (n *numbering) numLiterals() int { return 2 * (n.known + len(n.extra) + 1) }

// spell returns the literals as the proof numbers them.
func (n *numbering) spell(lits ...literal) cnf.Clause {
	clause := make(cnf.Clause, len(lits))
	for i, l := range lits {
		v := int(l.variable())
		if v > n.known {
			v = n.extra[v-n.known-1]
		}
		clause[i] = cnf.Lit(v * (1 - 2*int(l&1)))
	}
	return clause
}

// lengthen returns s with at least n elements, of which the new ones are zero.
func lengthen[T any](s []T, n int) []T {
	if len(s) >= n {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}

// A ref is where a clause starts in a store. No clause starts at none.
type ref uint32

const none ref = 0

// The words that stand before a clause's literals.
const (
	sizeWord  = iota
	flagsWord // holds the flags below
	chainWord // while reading: an earlier clause with the same hash
	headerWords
)

const (
	active literal = 1 << iota // the clause is in the formula at the current step
	needed                     // the contradiction rests on it
)

var errTooLarge = fmt.Errorf("the proof is too large to check, with more than %d literals: %w", math.MaxInt32, errors.ErrUnsupported)

// A store holds every clause of a formula and its DRAT proof, end to end. A deletion
// names a clause by its literals, in any order, so the store finds them by a hash.
type store struct {
	numbering
	words  []literal
	byHash map[uint64]ref

	// staged is the clause to add or remove next, and inStaged marks its literals.
	staged   []literal
	inStaged []bool
	hash     uint64
}

func (s *store) literals(c ref) []literal {
	start := c + headerWords
	return s.words[start : start+ref(s.words[c+sizeWord])]
}

func (s *store) is(c ref, flag literal) bool { return s.words[c+flagsWord]&flag != 0 }
func (s *store) set(c ref, flag literal)     { s.words[c+flagsWord] |= flag }
func (s *store) unset(c ref, flag literal)   { s.words[c+flagsWord] &^= flag }

// stage takes a clause in, without its repeated literals.
func stage[N int | cnf.Lit](s *store, numbers []N) {
	for _, l := range s.staged {
		s.inStaged[l] = false
	}
	s.staged, s.hash = s.staged[:0], 0
	for _, number := range numbers {
		l := s.literal(int(number))
		if s.inStaged = lengthen(s.inStaged, s.numLiterals()); !s.inStaged[l] {
			s.inStaged[l] = true
			s.staged = append(s.staged, l)
			scrambled := uint64(l) * 0x9e3779b97f4a7c15
			s.hash += (scrambled ^ scrambled>>29) * scrambled // a sum ignores the order
		}
	}
}

// add stores the staged clause.
func (s *store) add(ctx context.Context) (ref, error) {
	if len(s.words)+len(s.staged) > math.MaxInt32-headerWords {
		return none, errTooLarge
	}
	c := ref(len(s.words))
	if err := grow(ctx, &s.words, headerWords+len(s.staged), 4); err != nil {
		return none, err
	}
	s.words = append(append(s.words, literal(len(s.staged)), 0, literal(s.byHash[s.hash])), s.staged...)
	s.byHash[s.hash] = c
	return c, nil
}

// remove returns a copy of the staged clause that has not been removed yet, or none.
func (s *store) remove() ref {
	isOther := func(l literal) bool { return !s.inStaged[l] }
	for previous, c := none, s.byHash[s.hash]; c != none; previous, c = c, ref(s.words[c+chainWord]) {
		if lits := s.literals(c); len(lits) != len(s.staged) || slices.ContainsFunc(lits, isOther) {
			continue
		}
		switch next := s.words[c+chainWord]; {
		case previous != none:
			s.words[previous+chainWord] = next
		case ref(next) != none:
			s.byHash[s.hash] = ref(next)
		default:
			delete(s.byHash, s.hash)
		}
		return c
	}
	return none
}
