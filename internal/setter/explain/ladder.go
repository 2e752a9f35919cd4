package explain

import "github.com/clausal-sat/clausal/internal/lists"

// A rung is a technique's place on a ladder.
type rung struct {
	name string
	// least is the difficulty of the technique's simplest instance.
	least difficulty
	// find reports every instance that the finder wants.
	find func(*finder)
	// last marks the technique that always succeeds, at a fixed difficulty.
	last bool
}

// gridLadder is in order of difficulty. Where Sukaku Explainer has the
// technique, the figure is close to its own.
var gridLadder = []rung{
	{name: "full-house", least: 10, find: fullHouses},
	{name: "hidden-single", least: 12, find: hiddenSingles},
	{name: "cage", least: 14, find: directSteps(cageRule)},
	{name: "clue", least: 14, find: directSteps(otherRule)},
	{name: "naked-single", least: 23, find: nakedSingles},
	{name: "innies-and-outies", least: 24, find: directSteps(impliedRule)},
	{name: "pointing", least: 26, find: lockedCandidates(true)},
	{name: "claiming", least: 28, find: lockedCandidates(false)},
	{name: "naked-pair", least: 30, find: nakedSubsets(2)},
	{name: "required-value", least: 31, find: requiredValues},
	{name: "x-wing", least: 32, find: fish(2)},
	{name: "hidden-pair", least: 34, find: hiddenSubsets(2)},
	{name: "naked-triple", least: 36, find: nakedSubsets(3)},
	{name: "swordfish", least: 38, find: fish(3)},
	{name: "hidden-triple", least: 40, find: hiddenSubsets(3)},
	{name: "xy-wing", least: 42, find: wings(2)},
	{name: "xyz-wing", least: 44, find: wings(3)},
	{name: "naked-quad", least: 50, find: nakedSubsets(4)},
	{name: "jellyfish", least: 52, find: fish(4)},
	{name: "hidden-quad", least: 54, find: hiddenSubsets(4)},
	{name: "skyscraper", least: 55, find: turbotFish(skyscraper)},
	{name: "two-string-kite", least: 56, find: turbotFish(kite)},
	{name: "colouring", least: 58, find: colouring},
	{name: "x-chain", least: 60, find: chains(withinValue)},
	{name: "xy-chain", least: 62, find: chains(withinCells)},
	{name: "alternating-chain", least: 66, find: chains(withinValue | withinCells)},
	{name: "contradiction", least: 77, find: contradictions},
	{name: "nested-contradiction", least: 100, find: nestedContradictions},
	{name: "case-analysis", least: highest, find: caseAnalysis, last: true},
}

// letterLadder serves cryptarithms and other puzzles with no grid. With so few
// variables, trying a digit is an everyday move, so it is rated lower.
var letterLadder = []rung{
	{name: "full-house", least: 10, find: fullHouses},
	{name: "naked-single", least: 12, find: nakedSingles},
	{name: "clue", least: 12, find: directSteps(cageRule | otherRule)},
	{name: "column-sum", least: 14, find: directSteps(columnRule)},
	{name: "hidden-single", least: 15, find: hiddenSingles},
	{name: "naked-pair", least: 20, find: nakedSubsets(2)},
	{name: "contradiction", least: 41, find: contradictions},
	{name: "nested-contradiction", least: 60, find: nestedContradictions},
	{name: "case-analysis", least: 90, find: caseAnalysis, last: true},
}

// A Technique is a named way to make progress.
type Technique struct {
	Name string
	// Rating is that of its simplest instance.
	Rating float64
}

// Techniques lists the techniques of grid puzzles, easiest first.
func Techniques() []Technique {
	return lists.Map(gridLadder, func(r rung) Technique { return Technique{r.name, r.least.rating()} })
}
