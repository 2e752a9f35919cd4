package lazy_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
)

// The clauses against crossings hold on a grid, and must stay away from any other graph.
func TestTwoPiecesThatFillAGraphKeepTheirSolutions(t *testing.T) {
	const cells, width = 11, 4
	var grid [][2]int
	for i := range cells {
		if i%width > 0 {
			grid = append(grid, [2]int{i, i - 1})
		}
		if i >= width {
			grid = append(grid, [2]int{i - width, i})
		}
	}
	for name, edges := range map[string][][2]int{
		"a grid": grid, "a part of one": grid[2:], "with a diagonal": append(slices.Clip(grid), [2]int{1, 4}),
		"with rows that wrap": append(slices.Clip(grid), [2]int{3, 4}, [2]int{7, 8}),
	} {
		m := new(model.Model)
		inside, outside := model.Connected{Edges: edges}, model.Connected{Edges: edges}
		for range cells {
			cell := m.NewBool("cell")
			inside.Chosen, outside.Chosen = append(inside.Chosen, cell), append(outside.Chosen, model.Not{Of: cell})
		}
		m.Require("inside", inside)
		m.Require("outside", model.If{When: m.NewBool("if"), Then: outside})
		got, err := engine.Count(t.Context(), sat.Engine{Solver: choose.Embedded()}, engine.Query{Model: m})
		if want := len(modeltest.BruteForce(m)); err != nil || got != want {
			t.Errorf("%s: %d solutions, want %d: %v", name, got, want, err)
		}
	}
}

func TestAPieceOfABoundedSizeKeepsItsSolutions(t *testing.T) {
	for seed := range uint64(40) {
		random, m := rand.New(rand.NewPCG(seed, 0)), new(model.Model)
		var piece model.Connected
		var size model.Sum
		for v := range 11 {
			var chosen model.Constraint = m.NewBool("cell")
			if random.IntN(3) == 0 {
				chosen = model.Not{Of: chosen}
			}
			piece.Chosen, size = append(piece.Chosen, chosen), append(size, model.Truth{Of: chosen})
			piece.Edges = append(piece.Edges, [2]int{v, random.IntN(v + 1)}, [2]int{v, max(0, v-1)})
		}
		m.Require("given", piece.Chosen[random.IntN(11)])
		m.Require("size", model.Compare{A: size, Op: model.Op(random.IntN(int(model.Greater) + 1)), B: model.Const(2 + random.IntN(4))})
		m.Require("piece", piece)
		got, err := engine.Count(t.Context(), sat.Engine{Solver: choose.Embedded()}, engine.Query{Model: m})
		if want := len(modeltest.BruteForce(m)); err != nil || got != want {
			t.Errorf("seed %d: %d solutions, want %d: %v", seed, got, want, err)
		}
	}
}
