package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/setter/explain"
)

// fewestClues returns the least number of givens that a classic grid can have,
// where an exhaustive search has settled it, and otherwise 0. That of 9x9 is
// due to McGuire, Tugemann and Civario (2012).
func fewestClues(size int) int {
	return map[int]int{4: 4, 6: 8, 9: 17}[size]
}

// refuseCount returns an error if no puzzle can have the number of givens.
func (p *plan) refuseCount() error {
	size, own := p.blank.Size, p.fixed.givens()
	bare := interchangeable(p.blank) && !p.killer && p.markRules == nil
	switch n := p.target; {
	case n == anyNumber:
		return nil
	case n < own:
		return impossible("the puzzle has %d givens already, which is more than %d", own, n)
	case p.plain() && n < fewestClues(size):
		return impossible("no %dx%[1]d Sudoku with %d clues has just one solution: it takes at least %d", size, n, fewestClues(size))
	case bare && n < size-1:
		return impossible("with %d clues, two of the %d values are missing and can trade places: it takes at least %d", n, size, size-1)
	case !canTotal(p.orbits, n-own):
		return impossible("%d clues cannot have the symmetry %s on this board; %s, or the symmetry none", n, p.Symmetry, p.nearestCounts())
	case p.Minimal && n > own && len(p.cells)-n < size:
		return impossible("a puzzle with %d clues is never minimal: some row has no blank, so any of its givens can go", n)
	case p.Minimal && p.plain() && own == 0 && size == 4 && n > 6:
		return impossible("a minimal 4x4 Sudoku has 4 to 6 clues, not %d", n)
	}
	return nil
}

// nearestCounts advises the numbers of givens next to the target that the
// symmetry allows. It allows both no new givens and all, so there are two.
func (p *plan) nearestCounts() string {
	own := p.fixed.givens()
	below, above := p.target, p.target
	for !canTotal(p.orbits, below-own) {
		below--
	}
	for !canTotal(p.orbits, above-own) {
		above++
	}
	return fmt.Sprintf("try %d or %d", below, above)
}

// refuseLevel returns an error if no puzzle can have the level or technique.
func (p *plan) refuseLevel() error {
	level, wanted := p.Difficulty, string(p.Difficulty)
	if t, ok := technique(p.Requires); ok {
		least := explain.LevelOf(t.Rating)
		if level != "" && rank(level) < rank(least) {
			return impossible("a puzzle that requires %s is at least %s, never %s", t.Name, least, level)
		}
		if level == "" {
			level, wanted = least, "in need of "+t.Name
		}
	}
	blanks := len(p.cells) - p.target
	marked := p.killer || p.markRules != nil || !interchangeable(p.blank)
	switch {
	case !marked && slices.Contains([]string{"cage", "innies-and-outies"}, p.Requires):
		return impossible("the technique %s needs cages; add the rule %s", p.Requires, Killer)
	case rank(level) <= rank(explain.Easy):
		return nil
	case p.plain() && p.blank.Size == 4:
		return impossible("no 4x4 Sudoku is %s: singles solve every one, so all are easy", wanted)
	case p.target != anyNumber && blanks < 4:
		return impossible("no puzzle with %d blanks is %s: one of them is always the last of its row or column", blanks, wanted)
	}
	return nil
}

// technique finds a technique by its name, however that is spaced or hyphenated.
func technique(name string) (explain.Technique, bool) {
	squeeze := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	for _, t := range explain.Techniques() {
		if strings.EqualFold(squeeze(t.Name), squeeze(name)) {
			return t, true
		}
	}
	return explain.Technique{}, false
}
