package integer

import (
	"errors"

	"github.com/clausal-sat/clausal/internal/abort"
)

// Order encodings propagate well, and binary ones are small. A rule gets the order encoding
// if that takes at most some ratio times as many clauses. A small formula can afford a high
// ratio. So the encoder tries them in turn, and starts again with the next when that one
// would save more than MaxSaving clauses. Tests lower both, to reach with small models what
// is meant for large ones.
var (
	Ratios    = [...]int{32, 12, 4, 2}
	MaxSaving = 300_000.0
)

// OnDemandLevel is the one level of a formula whose large rules are left to propagators.
var OnDemandLevel = 2

// ErrOverBudget asks for a fresh start with the next Level.
var ErrOverBudget = errors.New("the formula should be encoded with a lower ratio")

// A Budget decides between order and binary encodings.
type Budget struct {
	// Level is an index into Ratios.
	Level int
	// Final is set once it is too late to start again.
	Final bool

	saving float64 // the clauses so far that the next ratio might not have spent
}

// rungsPerRatio is about the size of a binary view, in rungs.
const rungsPerRatio = 32

// maxRungs is the most values of a variable that gets the order view.
func (b *Budget) maxRungs() int { return rungsPerRatio * Ratios[b.Level] }

// AffordsOrder reports whether a rule should be in the order encoding, given the clauses
// that it would take in that and in binary. If so, they count as spent.
func (b *Budget) AffordsOrder(order, binary float64) bool {
	if order > binary*float64(Ratios[b.Level]) {
		return false
	}
	b.spend(order, binary)
	return true
}

func (b *Budget) spendOnLadder(values int) {
	const clausesPerRung = 4 // with its ties to the other views
	b.spend(clausesPerRung*float64(values), clausesPerRung*rungsPerRatio)
}

func (b *Budget) spend(order, binary float64) {
	if next := b.Level + 1; next < len(Ratios) && !b.Final && order > binary*float64(Ratios[next]) {
		if b.saving += order; b.saving > MaxSaving {
			abort.On(ErrOverBudget)
		}
	}
}
