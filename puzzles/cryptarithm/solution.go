package cryptarithm

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Solution gives each letter of a puzzle its digit.
type Solution struct {
	puzzle *Puzzle
	digits []int
}

// Solution returns a *Solution, after it has evaluated the puzzle's text with
// the letters' values in exact arithmetic.
func (p *Puzzle) Solution(values model.Assignment) (puzzles.Solution, error) {
	if len(values) < len(p.letters) {
		return nil, fmt.Errorf("there are %d values for %d letters", len(values), len(p.letters))
	}
	digits := slices.Clone(values[:len(p.letters)])
	if err := p.check(digits); err != nil {
		return nil, fmt.Errorf("the digits are not a solution: %w", err)
	}
	return &Solution{p, digits}, nil
}

// Letters returns the puzzle's letters, in order of appearance.
func (s *Solution) Letters() []string { return s.puzzle.Letters() }

// Digits returns the digit of each of the Letters.
func (s *Solution) Digits() []int { return slices.Clone(s.digits) }

// String returns the equations with digits for letters, each word at its full
// width, as in "6853 + 0728 = 07581". Digits above 9 are a to z.
func (s *Solution) String() string { return s.puzzle.spell(s.digit) }

func (s *Solution) digit(v model.Var) string { return spellDigit(s.digits[v]) }
