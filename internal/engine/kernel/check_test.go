package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestCheckRejectsEveryChangedCell(t *testing.T) {
	solution := randomSolution(rand.New(rand.NewPCG(2, 0)))
	for at := range solution {
		for value := range 256 {
			var puzzle Grid
			changed := solution
			changed[at] = byte(value)
			if got := Check(&puzzle, &changed); got != (changed == solution) {
				t.Fatalf("%d in cell %d: Check = %v", value, at, got)
			}
			puzzle[at] = byte(value)
			if got := Check(&puzzle, &solution); got != (value == 0 || changed == solution) {
				t.Fatalf("given %d in cell %d: Check = %v", value, at, got)
			}
		}
	}
}

// Swapping two cells, rows or columns can break one kind of house alone.
func TestCheckLooksAtEveryHouse(t *testing.T) {
	solution := randomSolution(rand.New(rand.NewPCG(3, 0)))
	swap := func(a, b, step, n int) {
		g := solution
		for i := range n {
			g[a+i*step], g[b+i*step] = g[b+i*step], g[a+i*step]
		}
		if got, want := Check(&Grid{}, &g), len(naiveSolutions(g, 1)) == 1; got != want {
			t.Fatalf("Check(%v) = %v", g, got)
		}
	}
	for a := range 81 {
		for b := range a {
			swap(a, b, 0, 1)
		}
	}
	for a := range 9 {
		for b := range a {
			swap(9*a, 9*b, 1, 9)
			swap(a, b, 9, 9)
		}
	}
}
