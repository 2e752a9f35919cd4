// Package machine reads a sequence of values with a finite state machine. A regular
// expression and a list of moves both become one, and it becomes a model.Automaton.
package machine

import (
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/clausal-sat/clausal/model"
)

// A Machine accepts some sequences of values. It may be nondeterministic: it then
// is in a set of states at once, and each set that is met gets a number. This is the
// subset construction, done lazily because most sets never occur on a short line.
// A Machine is safe for concurrent use.
type Machine struct {
	// Starts are the states before any value is read.
	Starts []int
	// Follow returns the states that a state may go to on a value.
	Follow func(state, value int) []int
	// IsFinal reports whether a run may end in the state.
	IsFinal func(state int) bool
	// Meaning says in words that some run is in the state.
	Meaning func(state int) string

	// named are the values that the machine tells apart. It treats all others alike.
	named         []int
	states, moves int
	deterministic bool

	mutex   sync.Mutex
	sets    [][]int
	numbers map[string]int
	steps   map[[2]int]int
	// work counts the words that the subset construction has handled.
	work int
}

// The numbers of the first two sets.
const (
	// Start is the set before any value is read.
	Start = 0
	// Stuck is the empty set, from which nothing is accepted.
	Stuck = 1
)

func newMachine(starts []int) *Machine {
	return &Machine{Starts: starts, sets: [][]int{Start: starts, Stuck: nil}, numbers: map[string]int{"": Stuck}, steps: map[[2]int]int{}}
}

// New returns the machine that starts in state 0 and has these moves, each a
// state, a value and the next state. It accepts a run that can end in a final state.
func New(moves [][3]int, final []int) *Machine {
	targets, values, states := map[[2]int][]int{}, map[int]bool{}, map[int]bool{0: true}
	for _, move := range moves {
		from := [2]int{move[0], move[1]}
		targets[from], values[move[1]], states[move[2]] = append(targets[from], move[2]), true, true
	}
	final = slices.Sorted(slices.Values(final))
	m := newMachine([]int{0})
	m.named, m.states, m.deterministic = slices.Sorted(maps.Keys(values)), len(states), len(targets) == len(moves)
	m.moves, m.Meaning = len(moves), func(state int) string { return "the machine can be in state " + strconv.Itoa(state) }
	m.Follow = func(state, value int) []int { return targets[[2]int{state, value}] }
	m.IsFinal = func(state int) bool {
		_, found := slices.BinarySearch(final, state)
		return found
	}
	return m
}

// Size returns the number of moves.
func (m *Machine) Size() int { return m.moves }

// States returns the number of states.
func (m *Machine) States() int { return m.states }

// Letters splits a set of values into the parts within which the machine makes no difference.
func (m *Machine) Letters(values model.Domain) (letters []model.Domain) {
	var named []int
	for _, value := range m.named {
		if values.Has(value) {
			letters, named = append(letters, model.Of(value)), append(named, value)
		}
	}
	if len(named) < values.Len() {
		letters = append(letters, values.Minus(model.Among(named...)))
	}
	return letters
}

// Explodes reports whether lines of that length, over these values, lead to too many sets
// of states for an Automaton. It gives up after a fraction of a second, and also returns
// the number of steps that it took.
func (m *Machine) Explodes(values model.Domain, length int) (explodes bool, steps int) {
	const cheapNodes, mostWork = 50_000, 4 << 20
	if m.deterministic {
		return false, 0
	}
	most, letters := max(2*m.states, cheapNodes/max(length, 1)), m.Letters(values)
	seen, frontier := map[int]bool{Start: true}, []int{Start}
	for ; length > 0 && len(frontier) > 0; length-- {
		var found []int
		for _, set := range frontier {
			for _, letter := range letters {
				next, work := m.step(set, letter.Min())
				if steps++; len(seen) > most || work > mostWork {
					return true, steps
				}
				if !seen[next] {
					seen[next], found = true, append(found, next)
				}
			}
		}
		frontier = found
	}
	return false, steps
}

// Step returns the number of the set that follows the numbered set on a value.
func (m *Machine) Step(set, value int) int {
	next, _ := m.step(set, value)
	return next
}

func (m *Machine) step(set, value int) (next, work int) {
	const entry = 8 // the words that a remembered step takes
	m.mutex.Lock()
	defer m.mutex.Unlock()
	next, known := m.steps[[2]int{set, value}]
	if !known {
		var states []int
		for _, state := range m.sets[set] {
			states = append(states, m.Follow(state, value)...)
		}
		slices.Sort(states)
		m.work += entry + len(m.sets[set]) + len(states)
		next = m.number(slices.Compact(states))
		// Only steps on named values are remembered, as there is no end to the others.
		if _, isNamed := slices.BinarySearch(m.named, value); isNamed && !m.deterministic {
			m.steps[[2]int{set, value}] = next
		}
	}
	return next, m.work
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

func (m *Machine) accepts(set int) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.ContainsFunc(m.sets[set], m.IsFinal)
}

// Automaton returns the constraint that the machine accepts the variables' values.
func (m *Machine) Automaton(vars []model.Var) model.Automaton {
	return model.Automaton{
		Vars: vars, Start: Start, Accepts: m.accepts,
		Step: func(set, _, value int) (int, bool) {
			next := m.Step(set, value)
			return next, next != Stuck
		},
	}
}
