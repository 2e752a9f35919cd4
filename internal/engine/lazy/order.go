package lazy

import (
	"math/rand/v2"
	"sort"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// This file makes the decisions that a model asks for. Its author often knows an order in
// which a first solution comes with few dead ends. What the solver learns only rules out what
// has no solution, so that first solution is the one that a plain depth-first search would find.

// A searched is an integer in a step.
type searched struct {
	x Int
	// equals, where it is not nil, has for each value the literal "it is this", or 0.
	equals []cnf.Lit
}

type step struct {
	vars   []searched
	choice meta.VariableChoice
	value  meta.ValueChoice
}

// An order is the steps, and how far the search has come in them.
type order struct {
	steps []step
	// Before the first variable of the first step that these name, all are fixed.
	firstStep, firstVar int
	// aimedAt is an integer that has been raised to a value, and is next to be lowered to it.
	aimedAt Int
	aim     int
	random  *rand.Rand
	indices []int // of the values that a variable has left

	// With free set, the order and the solver take turns, measured in propagations.
	free, solversTurn    bool
	turnEnds, turnLength int64
	// fruitless counts the turns since the order last led to a solution.
	fruitless int64
}

const (
	// The first turn is long enough to reach a solution of a large model, unless it meets many dead ends.
	firstTurn, firstConflicts = 2_000_000, 1000
	leastTurn                 = 100_000
	// The solver's turns are this many times as long, and once more for each fruitless one. It is
	// mostly the better judge.
	solversShare = 3
)

// ordered returns the decision that the order asks for, or 0.
func (s *Store) ordered() cnf.Lit {
	if s.steps == nil || s.free && s.isSolversTurn() {
		return 0
	}
	if x := s.aimedAt; !s.IsFixed(x) && s.Min(x) == s.aim {
		return -s.AtLeast(x, s.aim+1)
	}
	for ; s.firstStep < len(s.steps); s.firstStep, s.firstVar = s.firstStep+1, 0 {
		st := &s.steps[s.firstStep]
		for ; s.firstVar < len(st.vars); s.firstVar++ {
			if !s.IsFixed(st.vars[s.firstVar].x) {
				return s.try(s.pick(st.vars[s.firstVar:], st.choice), st.value)
			}
		}
	}
	return 0
}

func (s *Store) isSolversTurn() bool {
	stats := s.solver.Stats()
	switch now := stats.Propagations; {
	case s.turnLength == 0 && now < firstTurn && stats.Conflicts < firstConflicts && s.solution == nil, now < s.turnEnds:
	case s.solversTurn:
		s.solversTurn, s.turnLength = false, s.turnLength*3/2
		s.turnEnds = now + s.turnLength
		if s.solution == nil { // to lead to one, the order must make all the decisions
			s.solver.Restart()
		}
	default:
		s.solversTurn, s.turnLength = true, max(s.turnLength, leastTurn)
		s.turnEnds = now + (solversShare+s.fruitless)*s.turnLength
		s.fruitless++
	}
	return s.solversTurn
}

// pick returns one of the variables that is open, as the first is.
func (s *Store) pick(vars []searched, choice meta.VariableChoice) searched {
	if choice == meta.InOrder {
		return vars[0]
	}
	best, bestRank := vars[0], s.rank(vars[0], choice)
	for _, v := range vars[1:] {
		if !s.IsFixed(v.x) {
			if rank := s.rank(v, choice); rank < bestRank {
				best, bestRank = v, rank
			}
		}
	}
	s.solver.Spend(len(vars))
	return best
}

// rank is the lower, the sooner the choice takes the variable.
func (s *Store) rank(v searched, choice meta.VariableChoice) int {
	switch choice {
	case meta.LeastValue:
		return s.Min(v.x)
	case meta.GreatestValue:
		return -s.Max(v.x)
	case meta.WidestFirstGap:
		s.countValues(v)
		return s.nthValue(v, 0) - s.nthValue(v, 1)
	case meta.MostValues:
		return -s.countValues(v)
	default:
		return s.countValues(v)
	}
}

// countValues returns how many values a variable has left.
func (s *Store) countValues(v searched) int {
	domain := s.domains[v.x/2]
	first, last := domain.Index(s.Min(v.x)), domain.Index(s.Max(v.x))
	if v.equals == nil {
		return last - first + 1
	}
	s.indices = s.indices[:0]
	for i := first; i <= last; i++ {
		if is := v.equals[i]; i == first || i == last || is == 0 || !s.solver.Holds(-is) {
			s.indices = append(s.indices, i)
		}
	}
	s.solver.Spend((last - first) / 4)
	return len(s.indices)
}

// nthValue returns one of the values that have just been counted.
func (s *Store) nthValue(v searched, n int) int {
	domain := s.domains[v.x/2]
	if v.equals == nil {
		return domain.Nth(domain.Index(s.Min(v.x)) + n)
	}
	return domain.Nth(s.indices[n])
}

// try returns the literal that keeps an open variable to the values that come first.
func (s *Store) try(v searched, choice meta.ValueChoice) cnf.Lit {
	least, most := s.Min(v.x), s.Max(v.x)
	middle := least + (most-least)/2
	switch choice {
	case meta.Least:
		return -s.AtLeast(v.x, least+1)
	case meta.AllButLeast:
		return s.AtLeast(v.x, least+1)
	case meta.Greatest:
		return s.AtLeast(v.x, most)
	case meta.AllButGreatest:
		return -s.AtLeast(v.x, most)
	case meta.LowerHalf:
		return -s.AtLeast(v.x, middle+1)
	case meta.UpperHalf:
		return s.AtLeast(v.x, middle+1)
	default:
		return s.tryValue(v, s.innerValue(v, choice, middle))
	}
}

func (s *Store) innerValue(v searched, choice meta.ValueChoice, middle int) int {
	count, nth := s.countValues(v), func(n int) int { return s.nthValue(v, n) }
	switch choice {
	case meta.Median:
		return nth((count - 1) / 2)
	case meta.Random:
		return nth(s.random.IntN(count))
	default:
		above := sort.Search(count-1, func(n int) bool { return nth(n) > middle })
		if mean2 := s.Min(v.x) + s.Max(v.x); 2*nth(above)-mean2 < mean2-2*nth(above-1) {
			return nth(above)
		}
		return nth(above - 1)
	}
}

// tryValue takes two decisions where the value has no literal of its own.
func (s *Store) tryValue(v searched, value int) cnf.Lit {
	if value == s.Min(v.x) {
		return -s.AtLeast(v.x, value+1)
	}
	if v.equals != nil && value < s.Max(v.x) {
		if is := v.equals[s.domains[v.x/2].Index(value)]; is != 0 && !s.solver.Holds(is) {
			return is
		}
	}
	s.aimedAt, s.aim = v.x, value
	return s.AtLeast(v.x, value)
}

// follow has the store take the steps of a search.
func (m *Model) follow(search *meta.Search) {
	m.free, m.random = search.Free, rand.New(rand.NewPCG(1, 1))
	if !search.Free {
		m.solver.WorkAlone() // a helper's solution would not be the first in the order
	}
	for _, asked := range search.Steps {
		st := step{choice: asked.Choice, value: asked.Value}
		readsValues := asked.Value >= meta.Median || asked.Choice != meta.InOrder && asked.Choice != meta.LeastValue && asked.Choice != meta.GreatestValue
		for _, number := range asked.Vars {
			v := searched{x: m.Int(model.Var(number))}
			if readsValues {
				v.equals = m.encoded.DirectView(model.Var(number))
			}
			for _, is := range v.equals {
				if is != 0 {
					m.solver.Observe(is)
				}
			}
			st.vars = append(st.vars, v)
		}
		m.steps = append(m.steps, st)
	}
}
