package iss

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// localRules are the constraints that name cells, and so may stand in an Or.
var localRules = map[string]reader{
	"Given":           (*translator).givens,
	"AllDifferent":    func(t *translator, args []string) []rule { return []rule{differ(t.cells(args))} },
	"Thermo":          ofCells("thermo", "thermo"),
	"Renban":          ofCells("renban", "renban"),
	"Between":         ofCells("between", "between"),
	"Palindrome":      ofCells("palindrome", "palindrome"),
	"Zipper":          ofCells("zipper", "zipper"),
	"DoubleArrow":     ofCells("double_arrow", "double-arrow"),
	"CountingCircles": ofCells("counting_circles", "counting-circles"),
	"CountDistinct":   ofCells("count_distinct", ""),
	"ValueIndexing":   ofCells("value_indexing", ""),
	"EqualityCage":    ofCells("equality_cage", ""),
	"Modular":         (*translator).modular,
	"Lockout":         (*translator).lockout,
	"RellikCage":      numbered("rellik", ""),
	"Lunchbox":        numbered("lunchbox", ""),
	"ContainAtLeast":  ofValues("contains"),
	"ContainExact":    ofValues("contains_exactly"),
	"WhiteDot":        neighbours(func(pair []cell) rule { return call("white_dot", list(pair)) }, "white-dot"),
	"BlackDot":        neighbours(func(pair []cell) rule { return call("black_dot", list(pair)) }, "black-dot"),
	"X":               neighbours(func(pair []cell) rule { return call("total", 10, list(pair)) }, "x"),
	"V":               neighbours(func(pair []cell) rule { return call("total", 5, list(pair)) }, "v"),
	"GreaterThan":     neighbours(func(pair []cell) rule { slices.Reverse(pair); return call("thermo", list(pair)) }, "less"),
	"Cage":            (*translator).cage,
	"Sum":             (*translator).sum,
	"Whisper":         (*translator).whisper,
	"Entropic":        (*translator).entropic,
	"Arrow":           func(t *translator, args []string) []rule { return []rule{arrow(1, t.cells(args))} },
	"PillArrow":       (*translator).pillArrow,
	"RegionSumLine":   (*translator).regionSumLine,
	"EqualSum":        (*translator).equalSum,
	"SameValues":      (*translator).sameValues,
	"Quad":            (*translator).quad,
	"LookAndSay":      (*translator).lookAndSay,
	"Indexing":        (*translator).indexing,
	"ConnectedValues": (*translator).connectedValues,
	"SearchPriority":  nothing, // advice for ISS's own search

	"LittleKiller":     (*translator).littleKiller,
	"Sandwich":         (*translator).sandwich,
	"XSum":             fromEitherEnd(seen("x_sum", "x-sum")),
	"Skyscraper":       fromEitherEnd(seen("skyscraper", "skyscraper")),
	"HiddenSkyscraper": fromEitherEnd(seen("hidden_skyscraper", "")),
	"NumberedRoom":     fromEitherEnd(seen("numbered_room", "")),
	"FullRank":         fromEitherEnd((*translator).fullRank),

	"Pair":    pairTable("each_next", false),
	"PairX":   pairTable("each_pair", false),
	"Binary":  pairTable("each_next", true),
	"BinaryX": pairTable("each_pair", true),
	"Regex":   (*translator).regex,
	"NFA":     (*translator).stateMachine,
	"SumLine": (*translator).sumLine,
}

// ofCells reads a list of cells, of which a definition holds. Key, if it is not "", says the same.
func ofCells(definition, key string) reader {
	return func(t *translator, args []string) []rule {
		cells := t.cells(args)
		return []rule{call(definition, list(cells)).orClue(sudoku.Clue{Key: key}, cells)}
	}
}

// numbered is ofCells with a number first.
func numbered(definition, key string) reader {
	return func(t *translator, args []string) []rule {
		number, rest := t.first(args)
		return []rule{withNumber(definition, key, t.number(number), t.cells(rest))}
	}
}

func withNumber(definition, key string, n int, cells []cell) rule {
	if n < 0 {
		key = "" // in a clue it could be taken for NoSum
	}
	return call(definition, n, list(cells)).orClue(sudoku.Clue{Key: key, Number: n}, cells)
}

// ofValues is ofCells with values first, joined by underscores.
func ofValues(definition string) reader {
	return func(t *translator, args []string) []rule {
		values, rest := t.first(args)
		return []rule{call(definition, list(t.numbers(strings.Split(values, "_"))), list(t.cells(rest)))}
	}
}

// neighbours reads a mark, which stands between every two of its cells that share an edge.
func neighbours(of func(pair []cell) rule, key string) reader {
	return func(t *translator, args []string) (rules []rule) {
		cells := t.cells(args)
		t.spend(len(cells) * len(cells) / 8)
		for i, first := range cells {
			for _, second := range cells[i+1:] {
				if pair := []cell{first, second}; first.touches(second) {
					rules = append(rules, of(pair).orClue(sudoku.Clue{Key: key}, pair))
				}
			}
		}
		if rules == nil {
			t.fail("no two of its cells are side by side")
		}
		return rules
	}
}

// once leaves out the cells that are listed again.
func once(cells []cell) []cell {
	seen := map[cell]bool{}
	return slices.DeleteFunc(slices.Clone(cells), func(c cell) bool {
		again := seen[c]
		seen[c] = true
		return again
	})
}

// differ does not ask a cell that is listed twice to differ from itself.
func differ(cells []cell) rule {
	cells = once(cells)
	return call("differ", list(cells)).orClue(sudoku.Clue{Key: "distinct"}, cells)
}

func among(c cell, values []int) rule {
	return rule{formula: fmt.Sprint(c, " in ", list(values))}.orClue(sudoku.Clue{Key: "candidates", Values: values}, []cell{c})
}
