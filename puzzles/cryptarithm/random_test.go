package cryptarithm_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// A sample is a random expression, with a value that owes nothing to the parser.
type sample struct {
	text string
	// binding is 0 for a sum, 1 for a product, 2 for a sign or a power, 3 for the rest.
	binding int
	// value returns nil where the expression is undefined.
	value func(digits map[string]int) *big.Rat
}

type sampler struct {
	*rand.Rand
	base    int
	letters string
	leading map[string]bool
}

func (s sample) binds(binding int) sample {
	if s.binding < binding {
		s.text, s.binding = "("+s.text+")", 3
	}
	return s
}

func (g sampler) word() sample {
	symbols := make([]string, 1+g.IntN(2)*g.IntN(3))
	for i := range symbols {
		symbols[i] = string(g.letters[g.IntN(len(g.letters))])
		if g.IntN(5) == 0 {
			symbols[i] = strconv.Itoa(g.IntN(min(g.base, 10)))
		}
	}
	if len(symbols) > 1 {
		g.leading[symbols[0]] = true
	}
	return sample{strings.Join(symbols, ""), 3, func(digits map[string]int) *big.Rat {
		value := 0
		for _, symbol := range symbols {
			digit, err := strconv.Atoi(symbol)
			if err != nil {
				digit = digits[symbol]
			}
			value = value*g.base + digit
		}
		return big.NewRat(int64(value), 1)
	}}
}

func compute(op byte, a, b *big.Rat) *big.Rat {
	switch {
	case a == nil || b == nil:
		return nil
	case op == '+':
		return new(big.Rat).Add(a, b)
	case op == '-':
		return new(big.Rat).Sub(a, b)
	case op == '*':
		return new(big.Rat).Mul(a, b)
	case op == '/' && b.Sign() != 0:
		return new(big.Rat).Quo(a, b)
	case op == '%' && a.IsInt() && b.IsInt() && a.Sign() >= 0 && b.Sign() > 0:
		return new(big.Rat).SetInt(new(big.Int).Rem(a.Num(), b.Num()))
	}
	return nil
}

func (g sampler) expression(depth int) sample {
	if depth == 0 || g.IntN(4) == 0 {
		return g.word()
	}
	a := g.expression(depth - 1)
	switch op := "++--**//%^~"[g.IntN(11)]; op {
	case '~':
		return sample{"-" + a.binds(2).text, 2, func(d map[string]int) *big.Rat { return compute('-', new(big.Rat), a.value(d)) }}
	case '^':
		n := g.IntN(4)
		return sample{fmt.Sprint(a.binds(3).text, "^", n), 2, func(d map[string]int) *big.Rat {
			value := compute('+', big.NewRat(1, 1), compute('*', new(big.Rat), a.value(d)))
			for range n {
				value = compute('*', value, a.value(d))
			}
			return value
		}}
	default:
		b, binding := g.expression(depth-1), 1
		if op == '+' || op == '-' {
			binding = 0
		}
		text := a.binds(binding).text + string(op) + b.binds(binding+1).text
		return sample{text, binding, func(d map[string]int) *big.Rat { return compute(op, a.value(d), b.value(d)) }}
	}
}

// comparison returns a text, and a test of whether digits make it true.
func (g sampler) comparison() (string, func(map[string]int) bool) {
	op := []string{"=", "=", "==", "<", "<=", ">", ">=", "!="}[g.IntN(8)]
	left, right := g.expression(2), g.expression(g.IntN(3))
	return left.text + op + right.text, func(digits map[string]int) bool {
		difference := compute('-', left.value(digits), right.value(digits))
		if difference == nil {
			return false
		}
		if op == "!=" {
			return difference.Sign() != 0
		}
		return strings.Contains(op, string("<=>"[difference.Sign()+1]))
	}
}

// assignments visits, in order, every way to give the letters different digits.
func assignments(letters []string, low, base int, digits map[string]int, visit func([]int), taken ...int) {
	if len(taken) == len(letters) {
		visit(taken)
		return
	}
	for digit := low; digit < base; digit++ {
		if !slices.Contains(taken, digit) {
			digits[letters[len(taken)]] = digit
			assignments(letters, low, base, digits, visit, append(taken, digit)...)
		}
	}
}

func TestRandomEquationsAgainstBruteForce(t *testing.T) {
	solvable := 0
	const rounds = 400
	for seed := range uint64(rounds) {
		g := sampler{Rand: rand.New(rand.NewPCG(seed, 3)), letters: "ABC", leading: map[string]bool{}}
		if g.base = []int{2, 3, 4, 5, 6, 7, 10, 10, 16, 36}[g.IntN(10)]; g.base > 7 {
			g.letters = "AB"
		}
		text, holds := g.comparison()
		if first := holds; g.IntN(5) == 0 {
			more, second := g.comparison()
			text, holds = text+"&&"+more, func(d map[string]int) bool { return first(d) && second(d) }
		}
		low := max(g.IntN(5)/4, g.base-16)
		p := parse(t, text, cryptarithm.Options{Base: g.base, LeadingZeros: g.IntN(3) == 0, Digits: fmt.Sprint(low, "-", g.base-1)})

		var want []string
		zeroLed, digits := 0, map[string]int{}
		assignments(p.Letters(), low, g.base, digits, func(values []int) {
			startsWithZero := slices.ContainsFunc(p.Letters(), func(l string) bool { return g.leading[l] && digits[l] == 0 })
			switch {
			case !holds(digits):
			case startsWithZero && !p.Options().LeadingZeros:
				zeroLed++
			default:
				want = append(want, fmt.Sprint(values))
			}
		})
		solvable += min(1, len(want))

		engines := []engine.Engine{sat.Engine{}, search.Engine{}}
		if g.base < 6 { // the solver alone, with no help from propagation
			engines = append(engines, sat.Engine{Options: encode.Options{Encoding: encode.Extended, Arithmetic: encode.Arithmetics()[seed%3]}})
		}
		for _, e := range engines {
			var got []string
			for _, s := range solve(t, e, p) {
				got = append(got, fmt.Sprint(s.Digits()))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("seed %d, %s, %+v:\ngot  %v\nwant %v", seed, p, e, got, want)
			}
		}
		if got, err := engine.Count(t.Context(), search.Engine{}, engine.Query{Model: p.LeadingZeroModel()}); got != zeroLed {
			t.Fatalf("seed %d, %s: %d more with leading zeros, %v; want %d", seed, p, got, err, zeroLed)
		}
	}
	if solvable < rounds/4 {
		t.Errorf("only %d of the equations have a solution", solvable)
	}
}
