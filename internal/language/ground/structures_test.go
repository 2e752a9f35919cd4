package ground_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/model"
)

// agrees holds a formula to an oracle: as a rule, negated, under a condition and as a value.
// The declarations have so many assignments, and the oracle gets the values of their variables.
func agrees(t *testing.T, declarations, formula string, assignments int, oracle func(model.Assignment) bool) {
	t.Helper()
	holding := 0
	for i, rule := range []string{"flag <-> (@)", "flag\n@", "not flag\nnot (@)", "flag -> (@)"} {
		text := declarations + "\natom flag\n" + strings.ReplaceAll(rule, "@", formula)
		m := modelOf(t, text)
		found := solutions(t, m, []encode.Encoding{encode.Compact, encode.Extended}[(i+len(formula))%2])
		for _, values := range found {
			if flag := values[m.NumVars()-1] == 1; flag != oracle(values) && (flag || i < 3) || m.Check(values) != nil {
				t.Fatalf("%s\nis judged wrongly at %v", text, values)
			} else if flag && i == 0 {
				holding++
			}
		}
		if want := []int{assignments, holding, assignments - holding, assignments + holding}[i]; len(found) != want {
			t.Fatalf("%s\nhas %d solutions, want %d", text, len(found), want)
		}
	}
}

// walks reports whether the edges can be put in a row that leads from one vertex to the
// other, and enters no vertex twice.
func walks(edges [][2]int, from, to int, entered uint) bool {
	for i, e := range edges {
		next := e[0] + e[1] - from
		if slices.Contains(e[:], from) && entered>>next&1 == 0 && walks(slices.Delete(slices.Clone(edges), i, i+1), next, to, entered|1<<next) {
			return true
		}
	}
	return len(edges) == 0 && from == to
}

// grows reports whether each edge in turn can bring a new vertex to those that are reached.
func grows(edges [][2]int, reached uint) bool {
	for i, e := range edges {
		if more := reached | 1<<e[0] | 1<<e[1]; bits.OnesCount(more^reached) == 1 && e[0] != e[1] {
			return grows(slices.Delete(slices.Clone(edges), i, i+1), more)
		}
	}
	return len(edges) == 0
}

func TestLoopsPathsAndTreesAgainstBruteForce(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		vertex := [][]string{{"0", "1", "2", "3"}, {"p", "q", "r", "s"}, {"(0,p)", "(0,q)", "(1,p)", "(1,q)"}}[seed%3]
		var edges [][2]int
		var written []string
		for _, k := range random.Perm(16)[:min(seed, 6)] { // some are loops, and some reversed
			edges, written = append(edges, [2]int{k / 4, k % 4}), append(written, "("+vertex[k/4]+","+vertex[k%4]+")")
		}
		chosen := func(values model.Assignment) (some [][2]int) {
			for i, e := range edges {
				if values[i] == 1 {
					some = append(some, e)
				}
			}
			return some
		}
		declarations, sets := "enum E = p, q, r, s\natom on(["+strings.Join(written, ",")+"])", 1<<len(edges)
		agrees(t, declarations, "loop(on)", sets, func(values model.Assignment) bool {
			some := chosen(values)
			return some != nil && walks(some, some[0][0], some[0][0], 0)
		})
		agrees(t, declarations, "tree(on)", sets, func(values model.Assignment) bool {
			some := chosen(values)
			return some != nil && grows(some, 1<<some[0][0])
		})
		from, to := random.IntN(4), random.IntN(4)
		agrees(t, declarations, "path(on, "+vertex[from]+", "+vertex[to]+")", sets, func(values model.Assignment) bool {
			return walks(chosen(values), from, to, 1<<from)
		})
		if seed%3 == 0 && seed < 9 { // 4 is no vertex, and 4/0 has no value
			agrees(t, declarations+"\nvar x in [0, 1, 4], y in [0, 1, 3]", "path(on, x, 4 / y)", sets*9, func(values model.Assignment) bool {
				x, y := values[len(edges)], values[len(edges)+1]
				return y != 0 && walks(chosen(values), x, 4/y, 1<<x)
			})
		}
	}
}

func TestListsAreOrderedAsWordsAre(t *testing.T) {
	for sign, holds := range map[string][]int{"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}} {
		agrees(t, "var x(1..2), y(1..2) in 0..2", "x "+sign+" y", 81, func(v model.Assignment) bool {
			return slices.Contains(holds, slices.Compare(v[:2], v[2:4]))
		})
		agrees(t, "atom a(1..2), b(1..3)", "a "+sign+" b", 32, func(v model.Assignment) bool {
			return slices.Contains(holds, slices.Compare(v[:2], v[2:5]))
		})
		agrees(t, "atom a(1..2, 1..2), b(1..2)", "a "+sign+" [b, [1]]", 64, func(v model.Assignment) bool {
			return slices.Contains(holds, slices.CompareFunc([][]int{v[:2], v[2:4]}, [][]int{v[4:6], {1}}, slices.Compare))
		})
		agrees(t, "var x, y in 0..2", "[x, 2 / y] "+sign+" [1, 2]", 9, func(v model.Assignment) bool {
			return v[1] != 0 && slices.Contains(holds, slices.Compare([]int{v[0], 2 / v[1]}, []int{1, 2}))
		})
	}
}

func TestTasksAgainstBruteForce(t *testing.T) {
	const tasks = "var s(0..2) in 0..2\nvar d in 0..2"
	fits := func(v model.Assignment, loads [3]int, limit int) bool {
		var use [5]int
		for i, length := range []int{2, v[3], 1} {
			for k := range length {
				use[v[i]+k] += loads[i]
			}
		}
		return slices.Max(use[:]) <= limit
	}
	agrees(t, tasks, "disjoint(s, [2, d, 1])", 81, func(v model.Assignment) bool { return fits(v, [3]int{1, 1, 1}, 1) })
	agrees(t, tasks, "cumulative(s(i) for i in 0..2, [2, d, 1], [1, 2, d], 3)", 81, func(v model.Assignment) bool { return fits(v, [3]int{1, 2, v[3]}, 3) })
	agrees(t, tasks, "cumulative(s, [2, d, 1], [1, 1, 1], 2 / d)", 81, func(v model.Assignment) bool { return v[3] > 0 && fits(v, [3]int{1, 1, 1}, 2/v[3]) })
}

func TestAFamilyOverTuples(t *testing.T) {
	const pairs = "param pairs = [(1,2), (2,1), (2,3)]\n"
	place := func(x, y int) int { return slices.Index([][2]int{{1, 2}, {2, 1}, {2, 3}}, [2]int{x, y}) }
	agrees(t, pairs+"atom on(pairs)\nvar x, y in 1..3", "on(x, y)", 72, func(v model.Assignment) bool {
		return place(v[3], v[4]) >= 0 && v[place(v[3], v[4])] == 1
	})
	agrees(t, pairs+"var w(0..0, pairs) in 0..1\nvar k in 0..1, x in 1..3", "w(k, (2, x)) < 1", 48, func(v model.Assignment) bool {
		return v[3] == 0 && place(2, v[4]) >= 0 && v[place(2, v[4])] == 0
	})
	m := modelOf(t, pairs+"enum E = p, q\natom a(pairs, E), b([((0,p), 1..2)])\nforall e in pairs: a(e, p) & a(e(0), e(1))(q) & b((0,p), (1,2))")
	if got := fmt.Sprint(m.Name(3), m.Name(6), len(solutions(t, m, encode.Compact))); got != "a(2,1,q)b([0,p],[1,2])1" {
		t.Error(got)
	}
}

func TestSubsetsAndRoots(t *testing.T) {
	for text, want := range map[string]string{
		"subsets([5, 3, 9, 1], 2)": "[[5,3],[5,9],[5,1],[3,9],[3,1],[9,1]]",
		"[subsets(1..3, 0), subsets(1..3, 3), subsets(1..3, 4), len(subsets(1..12, 5))]":         "[[[]],[[1,2,3]],[],792]",
		"[sqrt(n) for n in [0, 1, 3, 4, 9223372030926249000, 9223372030926249001]]":              "[0,1,1,2,3037000498,3037000499]",
		"[[] < [0], [1,2] < [1,2], [2] > [1,9], disjoint([0,2], [2,1]), disjoint([0,1], [2,1])]": "[true,false,true,true,false]",
	} {
		if got := load(t, "param c = "+text, nil).Params()[0].Value; got != want {
			t.Errorf("%s = %s, want %s", text, got, want)
		}
	}
}

func TestSlipsWithTuplesAndTasks(t *testing.T) {
	const names = "enum E = p, q\nenum F = f\natom on([(1,2), (2,3)]), row(1..2)\n"
	for text, want := range map[string]string{
		"on(2, 1)":                        "has this pair only as [1,2]",
		"on(1, 3)":                        "the index [1,3] is out of range",
		"on(1)":                           "takes an index such as [1,2] here, not [1]",
		"on(1, 2, 3)":                     "takes 2 indices, not 3",
		"atom a([(1,2), (1,2)])":          "occurs twice",
		"atom a([(1,2), (1,2,3)])":        "must have one shape",
		"atom a([(1,2), 3])":              "must have one shape",
		"atom a([(p,1)])\na(f, 1)":        "mixes a value of F with one of E",
		"var x in [(1,2)]":                "the values of a var",
		"loop(row)":                       "a family of atoms over a list of pairs",
		"atom a([(1,2,3)])\nloop(a)":      "an edge is a pair of vertices",
		"atom a([(p,0)])\ntree(a)":        "the vertices must be of one sort",
		"path(on, (1,2), 3)":              "expected a vertex such as 1",
		"[1, 2] < [[1], 2]":               "expected an integer",
		"disjoint([1, 2], [1])":           "each task needs its length, but this gives 1 for 2 starts",
		"param s = subsets(1..1000, 500)": "too large",
		"param s = sqrt(-1)":              "has no square root",
	} {
		if _, err := ground.Load(t.Context(), "m", names+text, ground.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	load(t, "atom loop, path(1..2), on([(1,1)])\nparam tree = 1, sqrt = 4\nloop & path(tree) & loop(on) & sqrt(sqrt) = 2", nil)
}
