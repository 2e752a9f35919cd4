package wording

import (
	"slices"
	"strings"
	"sync"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// nameTable has a row for each rule that people know by name. Before the colon stands what
// puts it in force: any of those rules or keys of the puzzle file, or all that a + joins.
// After the colon stand its names, without spaces, hyphens or a final s.
const nameTable = `
anti-knight: antiknight knightmove knightsmove knightsudoku
anti-king: antiking kingmove kingsmove kingsudoku notouch touchles
anti-knight+anti-king+non-consecutive: miraclesudoku
diagonal diagonal-up+diagonal-down: diagonal diagonale sudokux xsudoku
diagonal diagonal-up: diagonalup
diagonal diagonal-down: diagonaldown
windoku distinct: windoku hyper windowsudoku nrcsudoku
distinct: extraregion asterisksudoku girandola centerdot centredot argyle
disjoint-groups: disjoint disjointgroup disjointset
non-consecutive all-white-dots all-dots: nonconsecutive anticonsecutive
all-dots: alldot
all-white-dots all-dots: allwhitedot
all-black-dots all-dots: allblackdot
all-xv: allxv
jigsaw: jigsaw irregular squiggly nonomino
samurai: samurai
latin: latinsquare
cage: killer killercage cage sumdoku
sum: littlekiller
thermo: thermo thermometer
arrow: arrow
double-arrow: doublearrow
sandwich: sandwich
skyscraper: skyscrapersudoku skyscraperclue
x-sum: xsum
white-dot black-dot: kropki
white-dot: whitedot consecutive
black-dot: blackdot
x v all-xv: xv xvsudoku
odd even: oddeven evenodd
less thermo: greaterthan inequality futoshiki fortresssudoku
renban: renban
whisper: whisper germanwhisper
palindrome: palindrome clonesudoku
between: betweenline
region-sum: regionsum
entropic: entropic
modular: modularline
nabner: nabner
zipper: zipper
lockout: lockout
quad: quadruple
counting-circles: countingcircle
none: chesssudoku antidiagonal antiqueen antibishop magicsquare toroidal kenken calcudoku str8t
any: sudokuxwing diagonalsymmetry antidiagonalsymmetry diagonallysymmetric symmetrydiagonal
`

// longestName is in words.
const longestName = 3

// ruleNames has, for each name, the alternatives that put its rule in force.
var ruleNames = sync.OnceValue(func() map[string][]string {
	names := map[string][]string{}
	for row := range strings.Lines(nameTable) {
		needs, spellings, _ := strings.Cut(row, ":")
		for name := range strings.FieldsSeq(spellings) {
			names[name] = strings.Fields(needs)
		}
	}
	for _, rule := range sudoku.RuleNames() { // a new rule is known without a row
		if name := strings.TrimSuffix(strings.ReplaceAll(rule, "-", ""), "s"); names[name] == nil {
			names[name] = []string{rule}
		}
	}
	return names
})

// nameAt returns how many of the first words name a rule, and what puts that in force.
func nameAt(words []string) (length int, needs []string) {
	if len(words) > 1 && slices.Contains([]string{"type", "kind", "variant"}, words[0]) { // "type: X" is an X Sudoku
		if needs = ruleNames()[strings.TrimSuffix(words[1], "s")+"sudoku"]; needs != nil {
			return 2, needs
		}
	}
	for length = min(longestName, len(words)); length > 0; length-- {
		name := strings.TrimSuffix(strings.Join(words[:length], ""), "s")
		if needs = ruleNames()[name]; needs == nil && length == 1 {
			needs = ruleNames()[strings.TrimSuffix(name, "sudoku")]
		}
		if needs != nil {
			break
		}
	}
	return length, needs
}

func inForce(p *sudoku.Puzzle, needs []string) bool {
	lacks := func(need string) bool {
		switch need {
		case "any":
			return false
		case "jigsaw":
			return p.Regions == nil
		case "samurai":
			return !p.Samurai
		case "latin":
			return p.Regions != nil || p.Box.Rows > 1
		}
		return !slices.Contains(p.Rules, need) && !slices.ContainsFunc(p.Clues, func(c sudoku.Clue) bool { return c.Key == need })
	}
	return slices.ContainsFunc(needs, func(all string) bool { return !slices.ContainsFunc(strings.Split(all, "+"), lacks) })
}
