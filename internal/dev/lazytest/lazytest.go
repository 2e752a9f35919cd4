// Package lazytest lets small models reach the propagators that only large rules would.
package lazytest

import (
	"math"
	"testing"

	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
)

// EachWay runs a test with every rule counting as large, and with every rule counting as small.
// It changes the encoder's thresholds, so no test may run beside it.
func EachWay(t *testing.T, test func(t *testing.T, isLazy bool)) {
	t.Run("lazy", func(t *testing.T) { force(t, true, math.MaxInt); test(t, true) })
	t.Run("lazy, with some sums left to their bits", func(t *testing.T) { force(t, true, 4); test(t, true) })
	t.Run("eager", func(t *testing.T) { force(t, false, math.MaxInt); test(t, false) })
}

func force(t *testing.T, isLazy bool, hugeInteger int) {
	small, spelledOut, ratios := math.MaxInt, math.Inf(1), integer.Ratios
	if isLazy {
		small, spelledOut = 0, 0
		clear(ratios[:])
	}
	for _, size := range []*int{&encoder.SmallRule, &encoder.SmallChoice, &encoder.SmallSchedule, &encoder.SmallCircuit, &encoder.SmallTable} {
		set(t, size, small)
	}
	set(t, &integer.Ratios, ratios)
	set(t, &sum.HugeInteger, hugeInteger)
	set(t, &sum.MaxSpelledOut, spelledOut)
	set(t, &sum.PerTerm, math.Inf(1)) // MaxSpelledOut decides
	set(t, &sum.ShortSum, math.Inf(1))
}

// set changes a variable until the test ends.
func set[T any](t *testing.T, variable *T, value T) {
	usual := *variable
	t.Cleanup(func() { *variable = usual })
	*variable = value
}
