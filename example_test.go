package clausal_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/model"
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

// Three nurses cover five nights, at the least cost.
func ExampleOptimize() {
	const ada, bo, cy = 0, 1, 2
	nurses, pay := []string{"Ada", "Bo", "Cy"}, []model.Const{3, 4, 6}
	var m model.Model
	var nights []model.Var // who is on duty
	var cost model.Sum
	for night := range 5 {
		nurse := m.NewVar(fmt.Sprint("night ", night), model.Range(ada, cy))
		cost = append(cost, model.Element{Index: nurse, Of: model.Exprs(pay)})
		if night > 0 {
			m.Require("a night of rest", model.Ne(nurse, nights[night-1]))
		}
		nights = append(nights, nurse)
	}
	works := func(nurse, night int) model.Constraint { return model.Eq(nights[night], model.Const(nurse)) }
	m.Require("Bo has the last night", works(bo, 4))
	m.Require("Ada is away at first", model.Not{Of: works(ada, 0)})
	m.Require("Bo has the first night only if Cy has the second", model.If{When: works(bo, 0), Then: works(cy, 1)})
	m.Minimize(cost)

	best, err := clausal.Optimize(context.Background(), &m, clausal.Options{Certify: true}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, night := range nights {
		fmt.Print(nurses[best.Values[night]], ", ")
	}
	fmt.Println("cost", best.Objective, "and none below", best.Bound)
	// Output: Cy, Ada, Bo, Ada, Bo, cost 20 and none below 20
}

// A clue is what may be given up. Conflict names the ones that cannot all be kept.
func ExampleConflict() {
	var m model.Model
	start := m.NewVar("start", model.Between(0, 24*60))
	wish := func(name string, c model.Constraint) { m.Require(name, c, m.NewClue(name)) }
	wish("not before nine", model.Ge(start, model.Const(9*60)))
	wish("on the hour", model.Eq(model.Remainder{A: start, B: model.Const(60)}, model.Const(0)))
	wish("before noon", model.Lt(start, model.Const(12*60)))
	wish("after the 11:10 train", model.Gt(start, model.Const(11*60+10)))

	clashing, err := clausal.Conflict(context.Background(), &m, clausal.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, clue := range clashing {
		fmt.Println(m.Clues()[clue])
	}
	// Output:
	// on the hour
	// before noon
	// after the 11:10 train
}

func ExampleParseModel() {
	const text = `
param total
enum Coin = penny, nickel, dime
param worth = [1, 5, 10]
var take(Coin) in 0..9

"it adds up": sum(worth(c) * take(c) for c in Coin) = total
"five coins": sum(take) = 5`
	ctx := context.Background()
	puzzle, _, err := clausal.ParseModel(ctx, "coins", text, map[string]string{"total": "27"})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := clausal.Solve(ctx, puzzle, clausal.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(clausal.Values(solution))
	// Output: map[take(dime):2 take(nickel):1 take(penny):2]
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
