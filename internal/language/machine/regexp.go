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

// Regexp returns the machine that accepts the sequences which match the whole
// pattern. A character is one value: a digit, or a letter from a for 10 to z for 35.
func Regexp(pattern string) (*Machine, error) {
	pattern = strings.ToLower(strings.Join(strings.Fields(pattern), ""))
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
	if err != nil {
		return nil, err
	}
	compiled, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	p := program(compiled.Inst)
	return newMachine(p.waiting(compiled.Start), p.follow, p.final), nil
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

// A program is a compiled regular expression. A state is one of its instructions.
type program []syntax.Inst

// waiting returns the instructions that read a value or accept, and that can be
// reached from the first without reading.
func (p program) waiting(first int) (states []int) {
	seen := map[int]bool{}
	for todo := []int{first}; len(todo) > 0; {
		at := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[at] {
			continue
		}
		seen[at] = true
		switch inst := p[at]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, int(inst.Out), int(inst.Arg))
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, int(inst.Out))
		default:
			states = append(states, at)
		}
	}
	return states
}

func (p program) follow(to []int, state, value int) []int {
	char := unnamed
	if 0 <= value && value < len(digits) {
		char = rune(digits[value])
	}
	if inst := &p[state]; inst.MatchRune(char) {
		return append(to, p.waiting(int(inst.Out))...)
	}
	return to
}

func (p program) final(state int) bool { return p[state].Op == syntax.InstMatch }
