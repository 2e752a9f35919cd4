package clausal_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/solver"
)

func ExampleSolveGrid() {
	solved, err := clausal.SolveGrid([][]int{
		{0, 0, 0, 4},
		{0, 3, 0, 0},
		{0, 0, 2, 0},
		{2, 0, 0, 0},
	})
	fmt.Println(solved, err)
	// Output: [[1 2 3 4] [4 3 1 2] [3 4 2 1] [2 1 4 3]] <nil>
}

func ExampleSolveGrid_noSolution() {
	solved, err := clausal.SolveGrid([][]int{
		{1, 1, 0, 0},
		{0, 0, 0, 0},
		{0, 0, 0, 0},
		{0, 0, 0, 0},
	})
	fmt.Println(solved, err)
	// Output: [[0 0 0 0] [0 0 0 0] [0 0 0 0] [0 0 0 0]] <nil>
}

func ExampleSolve() {
	puzzle, err := clausal.Parse("SEND + MORE = MONEY")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(clausal.Solve(context.Background(), puzzle, clausal.Options{}))
	// Output: 9567 + 1085 = 10652 <nil>
}

// The way through a DIMACS file, with gini standing in for a solver elsewhere.
func ExampleDecode() {
	ctx := context.Background()
	puzzle, err := clausal.Parse("TO + GO = OUT")
	if err != nil {
		log.Fatal(err)
	}
	compiled, err := clausal.Compile(ctx, puzzle, encode.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var dimacs bytes.Buffer
	if err := compiled.WriteDIMACS(&dimacs); err != nil {
		log.Fatal(err)
	}

	file, err := cnf.ReadDIMACS("puzzle.cnf", &dimacs)
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Gini{}.Load(file.Formula).Solve(ctx)
	if err != nil {
		log.Fatal(err)
	}
	_, solution, err := clausal.Decode(ctx, file, result.Answer)
	fmt.Println(solution, err)
	// Output: 21 + 81 = 102 <nil>
}
