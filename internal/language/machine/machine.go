// Package machine reads a sequence of values with a finite state machine. A
// regular expression, a list of moves and a table of rows all become one, and
// it becomes a model.Automaton.
package machine

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/model"
)

// A Machine accepts some sequences of values. It may be nondeterministic: it then
// is in a set of states at once, and each set that is met gets a number. Sets are
// numbered only when a run reaches them, because most never occur on a short line.
// It is safe for concurrent use.
type Machine struct {
	// follow appends the states that a state may go to on a value.
	follow func(to []int, state, value int) []int
	final  func(state int) bool

	mutex   sync.Mutex
	sets    [][]int
	numbers map[string]int
	steps   map[[2]int]int
}

// The numbers of the first two sets.
const (
	// Start is the set before any value is read.
	Start = 0
	// Stuck is the empty set, from which nothing is accepted.
	Stuck = 1
)

func newMachine(start []int, follow func(to []int, state, value int) []int, final func(int) bool) *Machine {
	return &Machine{
		follow: follow, final: final,
		sets: [][]int{Start: start, Stuck: nil}, numbers: map[string]int{"": Stuck}, steps: map[[2]int]int{},
	}
}

// New returns the machine that starts in state 0 and has these moves, each a
// state, a value and the next state. It accepts a run that can end in a final state.
func New(moves [][3]int, final []int) *Machine {
	targets := map[[2]int][]int{}
	for _, move := range moves {
		from := [2]int{move[0], move[1]}
		targets[from] = append(targets[from], move[2])
	}
	final = slices.Sorted(slices.Values(final))
	return newMachine([]int{0},
		func(to []int, state, value int) []int { return append(to, targets[[2]int{state, value}]...) },
		func(state int) bool {
			_, found := slices.BinarySearch(final, state)
			return found
		})
}

// Step returns the number of the set that follows the numbered set on a value.
func (m *Machine) Step(set, value int) int {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	next, known := m.steps[[2]int{set, value}]
	if !known {
		var states []int
		for _, state := range m.sets[set] {
			states = m.follow(states, state, value)
		}
		slices.Sort(states)
		next = m.number(slices.Compact(states))
		m.steps[[2]int{set, value}] = next
	}
	return next
}

func (m *Machine) number(states []int) int {
	var key []byte
	for _, state := range states {
		key = binary.AppendVarint(key, int64(state))
	}
	number, known := m.numbers[string(key)]
	if !known {
		number = len(m.sets)
		m.numbers[string(key)], m.sets = number, append(m.sets, slices.Clone(states))
	}
	return number
}

// Final reports whether a run may end in the numbered set.
func (m *Machine) Final(set int) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.ContainsFunc(m.sets[set], m.final)
}

// Accepts reports whether the machine accepts the values.
func (m *Machine) Accepts(values []int) bool {
	set := Start
	for _, value := range values {
		set = m.Step(set, value)
	}
	return m.Final(set)
}

// Automaton returns the constraint that the machine accepts the variables' values.
func (m *Machine) Automaton(vars []model.Var) model.Automaton {
	return model.Automaton{
		Vars: vars, Start: Start, Accepts: m.Final,
		Step: func(set, _, value int) (int, bool) {
			next := m.Step(set, value)
			return next, next != Stuck
		},
	}
}
