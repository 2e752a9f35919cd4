package count

import (
	"encoding/binary"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A component is a set of open variables that the open clauses join to each other and
// to no other.
type component struct {
	vars    []cnf.Var // in rising order
	shown   int       // how many of them
	clauses int
	// key tells it from every other. The variables settle which whole clauses it has,
	// so the key lists the variables and the clauses that have lost a literal.
	key string
	// branch is the variable to try next. It is a shown one while there is any, or the
	// two branches could count the same setting of the shown variables twice.
	branch cnf.Var
}

// A splitter finds components.
type splitter struct {
	clauses
	hidden []bool  // by variable
	rank   []int32 // by variable: the higher, the sooner to branch on

	// Each component has a new stamp, which its variables and long clauses get.
	stamp       int
	varStamp    []int
	clauseStamp []int
	score       []int // by variable: the weight of its open clauses
	queue       []cnf.Var
	shortened   []int32
	key         []byte
}

func newSplitter(f *cnf.Formula, shown []cnf.Var) splitter {
	n := f.NumVars() + 1
	s := splitter{hidden: slices.Repeat([]bool{shown != nil}, n), varStamp: make([]int, n), score: make([]int, n), clauseStamp: make([]int, f.NumClauses())}
	for _, v := range shown {
		s.hidden[v] = false
	}
	return s
}

// split returns the components among the variables, the smallest first, and the number
// of shown variables that are open but in no open clause.
func (s *splitter) split(vars []cnf.Var) (components []component, free int) {
	before := s.stamp
	for _, v := range vars {
		if !s.isOpen(v) || s.varStamp[v] > before {
			continue
		}
		if part := s.gather(v, before); part.clauses > 0 {
			s.describe(&part)
			components = append(components, part)
		} else if !s.hidden[v] {
			free++
		}
	}
	slices.SortStableFunc(components, func(a, b component) int { return len(a.vars) - len(b.vars) })
	return components, free
}

// gather leaves the variables of the component of start in the queue.
func (s *splitter) gather(start cnf.Var, before int) (part component) {
	s.stamp++
	s.queue, s.shortened = s.queue[:0], s.shortened[:0]
	s.reach(start, 0)
	for next := 0; next < len(s.queue); next++ {
		v := s.queue[next]
		for literal := 2 * v; literal <= 2*v+1; literal++ {
			for _, other := range s.pairs[literal] {
				if s.reach(other.Var(), 2) && other.Var() > v {
					part.clauses++
				}
			}
			for _, id := range s.in[literal] {
				if s.clauseStamp[id] <= before && s.gatherClause(id) {
					part.clauses++
				}
			}
		}
	}
	return part
}

// gatherClause reaches the variables of a long clause, and reports whether it is open.
func (s *splitter) gatherClause(id int32) bool {
	s.clauseStamp[id] = s.stamp
	length := s.openLength(s.long[id])
	if length == 0 {
		return false
	}
	if length < len(s.long[id]) {
		s.shortened = append(s.shortened, id)
	}
	for _, lit := range s.long[id] {
		s.reach(lit.Var(), max(1, 4-length))
	}
	return true
}

// reach adds a variable to the component if it is open, and reports whether it is.
func (s *splitter) reach(v cnf.Var, weight int) bool {
	if !s.isOpen(v) {
		return false
	}
	if s.varStamp[v] != s.stamp {
		s.varStamp[v], s.score[v], s.queue = s.stamp, 0, append(s.queue, v)
	}
	s.score[v] += weight
	return true
}

func (s *splitter) describe(part *component) {
	slices.Sort(s.queue)
	slices.Sort(s.shortened)
	part.vars, part.branch = slices.Clone(s.queue), s.queue[0]
	for _, v := range part.vars {
		if !s.hidden[v] {
			part.shown++
		}
		if s.goesBefore(v, part.branch) {
			part.branch = v
		}
	}
	s.key = appendRising(appendRising(s.key[:0], part.vars), s.shortened)
	part.key = string(s.key)
}

func (s *splitter) goesBefore(v, other cnf.Var) bool {
	switch {
	case s.hidden[v] != s.hidden[other]:
		return s.hidden[other]
	case s.rank[v] != s.rank[other]:
		return s.rank[v] > s.rank[other]
	}
	return s.score[v] > s.score[other]
}

// appendRising appends a list as its length and its gaps, most of which take one byte.
func appendRising[N ~int32](key []byte, numbers []N) []byte {
	key = binary.AppendUvarint(key, uint64(len(numbers)))
	previous := N(0)
	for _, n := range numbers {
		key, previous = binary.AppendUvarint(key, uint64(n-previous)), n
	}
	return key
}
