package ground

import (
	"fmt"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/language/machine"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// This file has regular and runs, which read a line of values with a finite state machine.

func (g *grounder) regular(n *node) value {
	first := g.evaluate(n.args[0])
	if pattern, ok := first.ref.(string); ok {
		// A pattern names no negative value, so here a minus before a formula can only be "not".
		return g.accepted(n, g.machineOf(pattern, func() *machine.Machine {
			m, err := machine.Regexp(pattern)
			if err != nil {
				g.fail(n.args[0], "%v", err)
			}
			g.spend(n, budget{terms: m.Size()})
			return m
		}), g.scalars(n.args[1:]))
	}
	rows, final := g.rows(n.args[0], first, 3), g.constants(n.args[1])
	type key struct {
		moves any
		final string
	}
	return g.accepted(n, g.machineOf(key{first.ref, fmt.Sprint(final)}, func() *machine.Machine {
		g.spend(n, budget{terms: len(rows)})
		return machine.New(lists.Map(rows, func(row []int) [3]int { return [3]int(row) }), final)
	}), g.integers(n.args[2:]))
}

// machineOf lets the instances of a rule share one machine.
func (g *grounder) machineOf(key any, build func() *machine.Machine) *machine.Machine {
	if g.machines[key] == nil {
		g.machines[key] = build()
	}
	return g.machines[key]
}

// runs is the rule of a nonogram's line. Its machine counts along the shortest line
// that has the runs, and may wait wherever that line has a gap.
func (g *grounder) runs(n *node) value {
	lengths, cells := g.constants(n.args[0]), g.formulas(n.args[1:])
	moves, state, final := [][3]int{{0, 0, 0}}, 0, []int{0}
	for _, length := range lengths {
		if length < 0 || length > len(cells)-state {
			return truth(false)
		}
		g.spend(n, budget{terms: length})
		for range length {
			moves, state = append(moves, [3]int{state, 1, state + 1}), state+1
		}
		if length > 0 { // puzzles write an empty line as [0]
			moves, final = append(moves, [3]int{state, 0, state + 1}, [3]int{state + 1, 0, state + 1}), []int{state, state + 1}
			state++
		}
	}
	return g.accepted(n, machine.New(moves, final), cells)
}

// accepted states that the machine accepts the line: as an automaton, which propagates
// best, unless that would be too large.
func (g *grounder) accepted(n *node, m *machine.Machine, line []value) value {
	if !slices.ContainsFunc(line, dependsOnVariables) {
		return g.unrolled(n, m, line)
	}
	vars := g.variables(n, line)
	explodes, steps := m.Explodes(g.valuesOf(vars), len(vars))
	g.spend(n, budget{steps: steps})
	if !explodes {
		return formula(m.Automaton(vars))
	}
	// With so many sets, about half of the states are reached after each value.
	g.dryRun(n, func() { g.spend(n, budget{terms: len(vars) * m.States() / 2 * termsPerHelper}) })
	for i, v := range vars {
		line[i] = integer(v)
	}
	return g.unrolled(n, m, line)
}

// unrolled follows all runs of the machine at once, along a line of constants and variables.
// After each of these, a formula for each state says whether some run is there. So the size is
// that of the line times that of the machine, however many sets of states there are.
func (g *grounder) unrolled(n *node, m *machine.Machine, line []value) value {
	isIn := map[int]value{}
	for _, state := range m.Starts {
		isIn[state] = truth(true)
	}
	for i, item := range line {
		ways := map[int]*junction{} // into each state
		for _, state := range slices.Sorted(maps.Keys(isIn)) {
			for _, move := range g.movesOn(n, m, state, item) {
				if ways[move.to] == nil {
					ways[move.to] = &junction{isOr: true}
				}
				ways[move.to].add(all(isIn[state], move.when))
			}
		}
		clear(isIn)
		read := g.spell(line[0])
		if i > 0 {
			read += " to " + g.spell(item)
		}
		for _, state := range slices.Sorted(maps.Keys(ways)) {
			if isIn[state] = ways[state].value(); isIn[state].kind == isFormula {
				name := fmt.Sprintf("after %s, %s", read, m.Meaning(state))
				isIn[state] = formula(g.helperFor(n, name, isIn[state].constraint()))
			}
		}
	}
	accepted := junction{isOr: true}
	for _, state := range slices.Sorted(maps.Keys(isIn)) {
		if m.IsFinal(state) {
			accepted.add(isIn[state])
		}
	}
	return accepted.value()
}

// A move leads to a state, on a condition.
type move struct {
	to   int
	when value
}

// movesOn returns the moves that a state has on a constant or a variable.
func (g *grounder) movesOn(n *node, m *machine.Machine, state int, item value) (moves []move) {
	if item.isConstant() {
		for _, to := range m.Follow(state, item.n) {
			moves = append(moves, move{to, truth(true)})
		}
		g.spend(n, budget{steps: 8 * (1 + len(moves))}) // a move takes as long as several steps of a loop
		return moves
	}
	v := item.ref.(model.Var)
	values, leadTo := g.model.Domains()[v], map[int][]model.Domain{}
	for _, letter := range m.Letters(values) {
		targets := m.Follow(state, letter.Min())
		for _, to := range targets {
			leadTo[to] = append(leadTo[to], letter)
		}
		g.spend(n, budget{terms: len(targets), steps: 8})
	}
	for _, to := range slices.Sorted(maps.Keys(leadTo)) {
		when := truth(true)
		if some := (model.Domain{}).Union(leadTo[to]...); some != values {
			when = formula(model.In{Var: v, Values: some})
		}
		moves = append(moves, move{to, when})
	}
	return moves
}
