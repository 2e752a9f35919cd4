package clausal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/model"
)

// A magic square holds 1 to 9, and each of its eight lines adds up to 15.
func Example_magicSquare() {
	m := new(model.Model)
	var cells []model.Var
	for _, name := range "abcdefghi" {
		cells = append(cells, m.NewVar(string(name), model.Range(1, 9)))
	}
	m.Require("each number once", model.AllDifferent{Vars: cells})

	for _, line := range []string{"abc", "def", "ghi", "adg", "beh", "cfi", "aei", "ceg"} {
		sum := model.DistinctSum{Total: 15}
		for _, name := range line {
			sum.Vars = append(sum.Vars, cells[name-'a'])
		}
		m.Require("line "+line, sum)
	}

	// Two clues leave one of the square's eight turns and reflections.
	m.Require("a is 2", model.In{Var: cells[0], Values: model.Of(2)}, m.NewClue("a is 2"))
	less := func(x, y int) bool { return x < y }
	m.Require("b < d", model.Relation{A: cells[1], B: cells[3], Allows: less}, m.NewClue("b < d"))

	for values, err := range clausal.Solutions(context.Background(), m, clausal.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(values[0:3], values[3:6], values[6:9])
	}
	// Output: [2 7 6] [9 5 1] [4 3 8]
}
