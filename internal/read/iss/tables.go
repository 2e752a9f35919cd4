package iss

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/language/machine"
)

// This file reads the constraints that carry their own rule: as a table of pairs, a
// regular expression or a state machine.

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

// setBits returns the numbers of the bits that are set. Each character holds six, the lowest first.
func (t *translator) setBits(text string) (numbers []int) {
	for i, char := range text {
		bits := strings.IndexRune(base64Digits, char)
		if bits < 0 {
			t.fail("%q is no digit of a set of bits", char)
		}
		for bit := range 6 {
			if bits>>bit&1 != 0 {
				numbers = append(numbers, 6*i+bit)
			}
		}
	}
	return numbers
}

// eachLine returns a rule for each list of cells. An empty argument ends a list, and so does
// a name, which starts with an underscore and holds for the lists after it.
func eachLine(args []string, of func(names []string) rule) (rules []rule) {
	name := ""
	for len(args) > 0 {
		end := slices.IndexFunc(args, func(arg string) bool { return arg == "" || arg[0] == '_' })
		if end == 0 {
			if args[0] != "" {
				name = unescaped(args[0][1:])
			}
			args = args[1:]
			continue
		} else if end < 0 {
			end = len(args)
		}
		r := of(args[:end])
		if name != "" {
			r.name = name + " at " + strings.ToLower(args[0])
		}
		rules, args = append(rules, r), args[end:]
	}
	return rules
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// pairTable reads a bit for each pair of values, and then lines. The old spelling swaps the
// last two digits of the bits.
func pairTable(definition string, old bool) reader {
	return func(t *translator, args []string) []rule {
		bits, lines := t.first(args)
		if old {
			bits = strings.NewReplacer("-", "_", "_", "-").Replace(bits)
		}
		var pairs []string
		for _, bit := range t.setBits(bits) {
			if size := t.puzzle.Size; bit < size*size {
				pairs = append(pairs, list([]int{bit/size + 1, bit%size + 1}))
			}
		}
		allowed := t.param("pairs", list(pairs))
		return eachLine(lines, func(names []string) rule { return call(definition, allowed, list(t.cells(names))) })
	}
}

// regex reads a pattern, in base 64 or in old strings as part of a URL, and then lines.
func (t *translator) regex(args []string) []rule {
	encoded, lines := t.first(args)
	pattern := unescaped(encoded)
	if !strings.Contains(encoded, "%") {
		pattern = string(t.bytes(encoded))
	}
	pattern = strings.Join(strings.Fields(pattern), "")
	if _, err := machine.Regexp(pattern); err != nil {
		t.fail("%v", err)
	}
	return eachLine(lines, func(names []string) rule { return call("regular", `"`+pattern+`"`, list(t.cells(names))) })
}

func (t *translator) bytes(encoded string) []byte {
	bytes, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		t.fail("its first argument is damaged: %v", err)
	}
	return bytes
}

// stateMachine reads a machine, and then lines. A "-" within a line is read as the value N+1.
func (t *translator) stateMachine(args []string) []rule {
	encoded, lines := t.first(args)
	m, err := decodeMachine(t.bytes(encoded))
	if err != nil {
		t.fail("the state machine is damaged: %v", err)
	}
	accepts := t.define(m)
	return eachLine(lines, func(names []string) rule {
		line := make([]string, len(names))
		for i, name := range names {
			if line[i] = "N+1"; name != "-" {
				line[i] = t.cell(name).String()
			}
		}
		return accepts(line)
	})
}

// sumLine cuts a line into stretches with one sum. The state is how much of the sum a
// stretch has so far. A loop may start within a stretch, and must end where it started.
func (t *translator) sumLine(args []string) []rule {
	const largestSum = 30 // ISS's limit
	first, names := t.first(args)
	sum, starts := t.number(first), 1
	if sum < 1 || sum > largestSum {
		t.fail("the sum is from 1 to %d, not %d", largestSum, sum)
	}
	if len(names) > 0 && names[len(names)-1] == "LOOP" {
		names, starts = names[:len(names)-1], sum
	}
	var m moves
	state := func(start, sofar int) int { return 1 + start*sum + sofar%sum }
	for start := range starts {
		m.final = append(m.final, state(start, start))
		for sofar := range sum {
			for value := 1; value <= min(t.puzzle.Size, sum-sofar); value++ {
				if m.all = append(m.all, [3]int{state(start, sofar), value, state(start, sofar+value)}); sofar == start {
					m.all = append(m.all, [3]int{0, value, state(start, sofar+value)})
				}
			}
		}
	}
	cells := t.cells(names)
	r := t.define(m)(spelled(cells))
	r.name = fmt.Sprint("SumLine ", sum, " at ", cells[0])
	return []rule{r}
}
