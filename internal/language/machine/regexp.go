package machine

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
)

// digits spells the values that a regular expression can name.
const digits = "0123456789abcdefghijklmnopqrstuvwxyz"

// unnamed stands for every other value, which only "." and "[^...]" match.
const unnamed = '\uFFFD'

// The limits on a pattern keep its machine to some tens of megabytes.
const maxSymbols, maxMoves = 200_000, 2_000_000

var errTooLong = fmt.Errorf("the regular expression is too large: with its repetitions written out, it passes the limit of %d symbols or of %d moves", maxSymbols, maxMoves)

// Regexp returns the machine that accepts the sequences which match the whole
// pattern. A character is one value: a digit, or a letter from a for 10 to z for 35.
// State k expects the kth symbol of the pattern, counted from 1 with its repetitions
// written out, and state 0 is its end.
func Regexp(pattern string) (*Machine, error) {
	pattern = strings.ToLower(strings.Join(strings.Fields(pattern), ""))
	if len(pattern) > 4*maxSymbols {
		return nil, errTooLong
	}
	for _, char := range pattern {
		if !strings.ContainsRune(digits+".*+?|()[]{},^-", char) {
			return nil, fmt.Errorf("%q is neither a value nor an operator of a regular expression", char)
		}
	}
	tree, err := syntax.Parse(pattern, syntax.POSIX)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("the regular expression is malformed: %s in %.40q", fault.Code, fault.Expr)
	}
	if err == nil {
		err = checkLiterals(tree)
	}
	if err == nil && length(tree) > maxSymbols {
		err = errTooLong
	}
	if err != nil {
		return nil, err
	}
	compiled, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	return ofProgram(pattern, compiled)
}

// checkLiterals refuses an operator that the parser, finding it out of place, took
// for a plain character. No value would ever match it.
func checkLiterals(tree *syntax.Regexp) error {
	if tree.Op == syntax.OpBeginLine {
		return errors.New(`"^" only negates a class: a regular expression always matches the whole line`)
	}
	if tree.Op == syntax.OpLiteral {
		if i := slices.IndexFunc(tree.Rune, func(char rune) bool { return !strings.ContainsRune(digits, char) }); i >= 0 {
			return fmt.Errorf("%q is out of place in the regular expression", tree.Rune[i])
		}
	}
	for _, part := range tree.Sub {
		if err := checkLiterals(part); err != nil {
			return err
		}
	}
	return nil
}

// length counts the symbols of a pattern with its repetitions written out.
func length(tree *syntax.Regexp) (n int) {
	if tree.Op == syntax.OpLiteral {
		return len(tree.Rune)
	}
	for _, part := range tree.Sub {
		n += length(part)
	}
	return max(n, 1) * max(tree.Min, tree.Max, 1)
}

// ofProgram makes a state of each instruction that reads a value.
func ofProgram(pattern string, p *syntax.Prog) (*Machine, error) {
	symbols, stateOf := []*syntax.Inst{nil}, make([]int, len(p.Inst))
	for i := range p.Inst {
		if op := p.Inst[i].Op; op >= syntax.InstRune && op <= syntax.InstRuneAnyNotNL {
			symbols, stateOf[i] = append(symbols, &p.Inst[i]), len(symbols)
		}
	}
	// closure returns the states that are reached from an instruction without reading.
	seenIn, round, moves := make([]int, len(p.Inst)), 0, 0
	closure := func(first uint32) (states []int) {
		round++
		for todo := []uint32{first}; len(todo) > 0; {
			at := todo[len(todo)-1]
			if todo = todo[:len(todo)-1]; seenIn[at] == round {
				continue
			}
			seenIn[at], moves = round, moves+1
			switch inst := &p.Inst[at]; {
			case stateOf[at] > 0 || inst.Op == syntax.InstMatch:
				states = append(states, stateOf[at])
			case inst.Op == syntax.InstAlt:
				todo = append(todo, inst.Out, inst.Arg)
			case inst.Op != syntax.InstFail:
				todo = append(todo, inst.Out)
			}
		}
		return states
	}
	m, after := newMachine(closure(uint32(p.Start))), make([][]int, len(symbols))
	for state := 1; state < len(symbols); state++ {
		if after[state] = closure(symbols[state].Out); moves > maxMoves {
			return nil, errTooLong
		}
	}
	for value := range len(digits) {
		m.named = append(m.named, value)
	}
	m.states, m.moves, m.IsFinal = len(symbols), moves, func(state int) bool { return state == 0 }
	m.Meaning = func(state int) string {
		if state == 0 {
			return fmt.Sprintf("the pattern %.40s can end", pattern)
		}
		return fmt.Sprintf("the pattern %.40s can go on with its symbol %d", pattern, state)
	}
	m.Follow = func(state, value int) []int {
		char := unnamed
		if 0 <= value && value < len(digits) {
			char = rune(digits[value])
		}
		if state > 0 && symbols[state].MatchRune(char) {
			return after[state]
		}
		return nil
	}
	return m, nil
}
