package ground

import (
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/text/english"
)

// A seed must give the same data in every version, so nothing here may change what
// it draws. A test pins the results.

type generator struct{ *rand.PCG }

func newGenerator(seed int) generator { return generator{rand.NewPCG(uint64(seed), 0)} }

// upTo returns a number from 1 to n. The bias of the remainder is below 2^-40.
func (d generator) upTo(n int) int { return int(d.Uint64()%uint64(n)) + 1 }

// sizes returns the arguments, of which all but the last, the seed, are sizes.
func (g *grounder) sizes(n *node) (sizes []int, d generator) {
	for _, arg := range n.args[:len(n.args)-1] {
		size := g.constant(arg).n
		if sizes = append(sizes, size); size < 0 || size > MaxVariables {
			g.fail(arg, "expected a size from 0 to %d, found %d", MaxVariables, size)
		}
	}
	return sizes, newGenerator(g.constant(n.args[len(n.args)-1]).n)
}

// randomGraph draws from G(n, m): m different edges [a, b], with 1 <= a < b <= n.
func (g *grounder) randomGraph(n *node) value {
	sizes, d := g.sizes(n)
	vertices, count := sizes[0], sizes[1]
	if most := vertices * (vertices - 1) / 2; count > most {
		g.fail(n.args[1], "a graph on %d vertices has at most %s, not %d", vertices, english.Count(most, "edge"), count)
	}
	g.spend(n, budget{terms: 8 * count}) // an edge is a list, and weighs as much as several terms
	edges, taken := make([]value, 0, count), map[[2]int]bool{}
	for len(edges) < count {
		g.spend(n, budget{steps: 1})
		a, b := d.upTo(vertices), d.upTo(vertices)
		if edge := [2]int{min(a, b), max(a, b)}; a != b && !taken[edge] {
			edges, taken[edge] = append(edges, listOf([]value{number(edge[0]), number(edge[1])})), true
		}
	}
	return listOf(edges)
}

// randomKSAT draws clauses of k literals, as DIMACS writes them, on different variables.
func (g *grounder) randomKSAT(n *node) value {
	sizes, d := g.sizes(n)
	k, variables, count := sizes[0], sizes[1], sizes[2]
	if k > variables {
		g.fail(n.args[0], "a clause of %d different variables needs more than %d", k, variables)
	}
	g.spend(n, budget{terms: (k + 4) * count})
	clauses := make([]value, count)
	for i := range clauses {
		clause := make([]value, 0, k)
		for len(clause) < k {
			g.spend(n, budget{steps: len(clause)})
			v := d.upTo(variables)
			if !slices.ContainsFunc(clause, func(lit value) bool { return lit.n == v || lit.n == -v }) {
				clause = append(clause, number(v*(2*d.upTo(2)-3)))
			}
		}
		clauses[i] = listOf(clause)
	}
	return listOf(clauses)
}
