package iss

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A grid is a solved 4x4 in reading order.
type grid []int

// bent is the line of most tests. Its values may repeat.
const bent = "~R1C1~R2C2~R2C3~R3C3"

func (g grid) bent() []int { return []int{g[0], g[5], g[6], g[10]} }

func count(values []int, value int) int {
	return len(slices.DeleteFunc(slices.Clone(values), func(other int) bool { return other != value }))
}

func distinctIn(values []int) int { return len(slices.Compact(slices.Sorted(slices.Values(values)))) }

// rank returns how many lines are less than the first row, and how many others equal it.
func (g grid) rank() (less, equal int) {
	for i := range 4 {
		for _, line := range [][]int{slices.Clone(g[4*i : 4*i+4]), {g[i], g[4+i], g[8+i], g[12+i]}} {
			for range 2 {
				switch slices.Compare(line, g[:4]) {
				case -1:
					less++
				case 0:
					equal++
				}
				slices.Reverse(line)
			}
		}
	}
	return less, equal - 1
}

// cuts reports whether the values fall into stretches that each add up to 5.
func cuts(values []int) bool {
	sofar := 0
	for _, value := range values {
		if sofar += value; sofar == 5 {
			sofar = 0
		}
	}
	return sofar == 0
}

func (g grid) connected(chosen func(value int) bool) bool {
	reached := []int{slices.IndexFunc(g, chosen)}
	for i := 0; i < len(reached); i++ {
		for j, value := range g {
			down, right := j/4-reached[i]/4, j%4-reached[i]%4
			if chosen(value) && down*down+right*right == 1 && !slices.Contains(reached, j) {
				reached = append(reached, j)
			}
		}
	}
	return len(reached) == len(slices.DeleteFunc(slices.Clone(g), func(value int) bool { return !chosen(value) }))
}

// meanings says directly what each constraint that has no key asks of a grid.
var meanings = map[string]func(g grid) bool{
	".ContainAtLeast~1_1" + bent: func(g grid) bool { return count(g.bent(), 1) >= 2 },
	".ContainExact~1_2" + bent:   func(g grid) bool { return count(g.bent(), 1) == 1 && count(g.bent(), 2) == 1 },
	".LookAndSay~2301" + bent:    func(g grid) bool { return count(g.bent(), 3) == 2 && count(g.bent(), 1) == 0 },
	".CountDistinct" + bent:      func(g grid) bool { return g[0] == distinctIn(g.bent()[1:]) },
	".ValueIndexing" + bent:      func(g grid) bool { return g[5] <= 2 && g.bent()[1+g[5]] == g[0] },
	".SameValues~2" + bent:       func(g grid) bool { return g[0] == g[6] && g[5] == g[10] || g[0] == g[10] && g[5] == g[6] },
	".Sum~1_=_2_-1_1_-1" + bent:  func(g grid) bool { return 2*g[0]-g[5]+g[6]-g[10] == 1 },
	".SumLine~5" + bent:          func(g grid) bool { return cuts(g.bent()) },
	".SumLine~5" + bent + "~LOOP": func(g grid) bool {
		return cuts(g.bent()) || cuts([]int{g[5], g[6], g[10], g[0]}) || cuts([]int{g[6], g[10], g[0], g[5]})
	},
	".EqualSum~R1C1~R2C2~-~R3C3":       func(g grid) bool { return g[0]+g[5] == g[10] },
	".EqualityCage~R1C1~R3C3":          func(g grid) bool { return g[0]+g[10] == 5 },
	".RellikCage~4~R1C1~R3C3":          func(g grid) bool { return g[0] != g[10] && max(g[0], g[10]) < 4 && g[0]+g[10] != 4 },
	".Lunchbox~2~R1C1~R2C3~R3C2":       func(g grid) bool { return g[6] == 2 && min(g[0], g[9]) == 1 && max(g[0], g[9]) > 2 },
	".NumberedRoom~R1~~2":              func(g grid) bool { return g[4-g[3]] == 2 },
	".HiddenSkyscraper~R1~2~":          func(g grid) bool { i := slices.Index(g, 2); return i > 0 && g[i-1] > 2 && slices.IsSorted(g[:i]) },
	".FullRank~R1~6~":                  func(g grid) bool { less, equal := g.rank(); return less == 5 && equal == 0 },
	".FullRank~R1~6~.FullRankTies~any": func(g grid) bool { less, _ := g.rank(); return less == 5 },
	".ConnectedValues~~1_2_3":          func(g grid) bool { return g.connected(func(value int) bool { return value < 4 }) },
	// The bits 1, 4 and 6 stand for the pairs (1, 2), (2, 1) and (2, 3).
	".Pair~SB~_~R1C1~R2C3~~R4C4~R3C2": func(g grid) bool {
		allowed := func(a, b int) bool { return a+b == 3 || a == 2 && b == 3 }
		return allowed(g[0], g[6]) && allowed(g[15], g[9])
	},
	".PairX~z~_~R1C1~R2C3~R3C2": func(g grid) bool {
		return g[0] <= 2 && g[6] <= 2 && g[9] <= 2
	},
	".Regex~" + encoded("[^1]*1.?") + bent: func(g grid) bool { return slices.Index(g.bent(), 1) >= 2 },
	// Two states of one bit: the start loops on 2 and 3, and a 1 leads to the final state, which loops on 4.
	".NFA~" + packed("01 0000 0011 1 1 0  0111 1 0 0  1000 1") + "~_~R1C1~R2C3~R3C2": func(g grid) bool {
		line := fmt.Sprint(g[0], g[6], g[9])
		return strings.Trim(strings.TrimLeft(line, "23 "), "4 ") == "1" && !strings.HasPrefix(strings.TrimLeft(line, "23 "), "4")
	},
	// Listed moves, with two start states and a break between two cells: 1 then 2, or 3 then 2.
	".NFA~" + packed("00 0010 0100 010 001 00 0001  1 000 011  1 010 011  0  1 100 100  1 001 010") + "~_~R1C1~-~R3C3": func(g grid) bool {
		return g[0]%2 == 1 && g[10] == 2
	},
	".Var~A~~2.Sum~0_=_1_-1~VA1~R1C1.Arrow~R3C3~VA1~VA2": func(g grid) bool { return g[10] > g[0] },
	".Or.And.~R1C1_1.~R2C2_2.End.~R1C1_3~R4C4_4.End":     func(g grid) bool { return g[0] == 1 && g[5] == 2 || g[0] == 3 && g[15] == 4 },
}

// solutions reads the text, writes it as a puzzle file, reads that, and solves it.
func solutions(t *testing.T, text string) (grids []grid) {
	t.Helper()
	p, err := sudoku.Parse(mustRead(t, ".Shape~4x4"+text).String())
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	for values, err := range engine.Solutions(t.Context(), search.Engine{}, engine.Query{Model: m}) {
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		grids = append(grids, slices.Clone(grid(values[:16])))
	}
	slices.SortFunc(grids, slices.Compare)
	return grids
}

func TestEachConstraintMeansWhatItShould(t *testing.T) {
	all := solutions(t, "")
	for text, holds := range meanings {
		want := slices.DeleteFunc(slices.Clone(all), func(g grid) bool { return !holds(g) })
		if got := solutions(t, text); !slices.EqualFunc(got, want, slices.Equal) || len(want) == 0 || len(want) == len(all) {
			t.Errorf("%s has %d solutions, want %d", text, len(got), len(want))
		}
	}
}

// In an Or a constraint is a formula, and outside it a clue, which has its own oracle.
func TestAFormulaSaysWhatItsClueDoes(t *testing.T) {
	const three = "~R1C1~R2C3~R3C2"
	for _, text := range []string{
		".AllDifferent" + bent, ".Cage~7" + three, ".Sum~9" + bent, ".Thermo" + three, ".Whisper~2" + bent, ".Renban" + three,
		".Modular~3" + bent, ".Between" + three, ".Lockout~1" + three, ".Palindrome" + three, ".Zipper" + three, ".Zipper" + bent,
		".Arrow" + three, ".PillArrow~2~R4C1~R4C2" + bent, ".DoubleArrow" + bent, ".WhiteDot" + bent, ".BlackDot" + bent, ".V" + bent,
		".GreaterThan" + bent, ".CountingCircles" + three, ".RegionSumLine~R1C1~R2C2~R3C3", ".Quad~R2C2~1~1", ".Indexing~R~R1C2",
		".Indexing~C~R1C2", ".SameValues~2~R1C1~R3C3", ".Skyscraper~C2~2~3", ".XSum~R2~~6", ".Sandwich~3~R1", ".LittleKiller~7~R1C3",
	} {
		if p := mustRead(t, ".Shape~4x4"+text); p.Definitions != nil || p.Clues[0].Key == "require" {
			t.Errorf("%s is no clue: %v", text, p)
		}
		want := solutions(t, text)
		if got := solutions(t, ".Or"+text+".End"); !slices.EqualFunc(got, want, slices.Equal) || len(want) == 0 {
			t.Errorf("%s has %d solutions as a formula, and %d as a clue", text, len(got), len(want))
		}
	}
}

// No small board meets these, so each of a few shuffled grids must break as many of the
// rule's parts as a direct count says.
func TestRulesForTheWholeBoard(t *testing.T) {
	squares := func(class func(value int) int) func(g grid, i int) int {
		return func(g grid, i int) int {
			if i%9 == 8 || i/9 == 8 || distinctIn([]int{class(g[i]), class(g[i+1]), class(g[i+9]), class(g[i+10])}) == 3 {
				return 0
			}
			return 1
		}
	}
	for text, faultsAt := range map[string]func(g grid, i int) int{
		".GlobalEntropy": squares(func(value int) int { return (value + 2) / 3 }),
		".GlobalMod":     squares(func(value int) int { return value % 3 }),
		".DutchFlatmates": func(g grid, i int) int {
			if g[i] != 5 || i >= 9 && g[i-9] == 1 || i < 72 && g[i+9] == 9 {
				return 0
			}
			return 1
		},
		".AntiTaxicab": func(g grid, i int) (n int) {
			for j := range i {
				if down, across := i/9-j/9, max(i%9-j%9, j%9-i%9); down*across > 0 && g[i] == g[j] && g[j] == down+across {
					n++
				}
			}
			return n
		},
	} {
		m, err := mustRead(t, text).Model()
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 1))
		for range 20 {
			g, broken := make(grid, 81), 0
			for i := range g {
				g[i] = 1 + random.IntN(9)
			}
			for _, rule := range m.Rules() {
				if len(rule.Clues) > 0 && !rule.Constraint.Holds(model.Assignment(g)) {
					broken++
				}
			}
			for i := range g {
				broken -= faultsAt(g, i)
			}
			if broken != 0 {
				t.Fatalf("%s is out by %d on %v", text, broken, g)
			}
		}
	}
}
