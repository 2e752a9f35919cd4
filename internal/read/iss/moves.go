package iss

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/language/machine"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// moves are a state machine that starts in state 0, as the model language takes it.
type moves struct {
	all   [][3]int
	final []int
}

// define declares a machine, and returns a function that states that it accepts a line.
//
// A machine that may take several moves on one value is in a set of states at once, and
// some have far too many such sets. Those are steered: after each value of the line they
// read a helper, which says which of the moves to take.
func (t *translator) define(m moves) (accepts func(line []string) rule) {
	ways := 1
	if m.hasTooManySets(t.puzzle.Size + 1) {
		m, ways = m.steered()
	}
	rows := lists.Map(m.all, func(move [3]int) string { return fmt.Sprintf("[%d,%d,%d]", move[0], move[1], move[2]) })
	all, final := t.param("moves", list(rows)), t.param("final", list(m.final))
	return func(line []string) rule {
		if ways > 1 {
			line = t.withHelpers(line, ways)
		}
		return call("regular", all, final, list(line))
	}
}

// hasTooManySets reports whether the values up to the largest lead to more sets of states
// than the machine has moves, and to more than are cheap in any case.
func (m moves) hasTooManySets(largest int) bool {
	const cheap = 200
	sets := machine.New(m.all, m.final)
	for set, last := machine.Start, machine.Stuck; set <= last; set++ {
		for value := 1; value <= largest; value++ {
			last = max(last, sets.Step(set, value))
		}
		if last > max(cheap, len(m.all)/2) {
			return true
		}
	}
	return false
}

// steered returns the machine that makes each move in two. A value leads to a fork, which is
// a new state, and the number of a way, from 1 to ways, leads on from there.
func (m moves) steered() (steered moves, ways int) {
	unused := 1
	for _, move := range m.all {
		unused = max(unused, move[0]+1, move[2]+1)
	}
	for _, state := range m.final {
		unused = max(unused, state+1)
	}
	forks, taken := map[[2]int]int{}, map[int]int{}
	for _, move := range m.all {
		fork, known := forks[[2]int{move[0], move[1]}]
		if !known {
			fork = unused + len(forks)
			forks[[2]int{move[0], move[1]}] = fork
			steered.all = append(steered.all, [3]int{move[0], move[1], fork})
		}
		taken[fork]++
		steered.all, ways = append(steered.all, [3]int{fork, taken[fork], move[2]}), max(ways, taken[fork])
	}
	steered.final = m.final
	if ways == 1 || ways > model.MaxSpan { // there is no choice, or more than an automaton can read
		return m, 1
	}
	return steered, ways
}

// withHelpers puts a new helper after each item of the line.
func (t *translator) withHelpers(line []string, ways int) (longer []string) {
	name := fmt.Sprint("way", len(t.puzzle.Definitions)+1)
	t.puzzle.Definitions = append(t.puzzle.Definitions, fmt.Sprintf("helper var %s(1..%d) in 1..%d", name, len(line), ways))
	for i, item := range line {
		longer = append(longer, item, fmt.Sprintf("%s(%d)", name, i+1))
	}
	return longer
}
