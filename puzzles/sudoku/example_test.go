package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A variant is built from the same parts that its puzzle file has.
func ExampleNew() {
	p, err := sudoku.New(4)
	if err != nil {
		log.Fatal(err)
	}
	p.Givens[3][0] = 2
	p.Clues = append(p.Clues, sudoku.Clue{Key: "thermo", Cells: []sudoku.Cell{{Row: 1, Column: 1}, {Row: 1, Column: 2}, {Row: 1, Column: 3}, {Row: 1, Column: 4}}})
	if err := p.AddRules("diagonal-down"); err != nil {
		log.Fatal(err)
	}
	solution, err := clausal.Solve(context.Background(), p, clausal.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.(*sudoku.Solution).Grid)
	// Output: [[1 2 3 4] [3 4 1 2] [4 3 2 1] [2 1 4 3]]
}

// A puzzle is not answered where a rule that it has only in words could matter.
func ExampleParse_unapplied() {
	p, err := sudoku.Parse("size: 4\nunapplied: The corners add up to 10.")
	if err != nil {
		log.Fatal(err)
	}
	_, err = clausal.Solve(context.Background(), p, clausal.Options{})
	fmt.Println(errors.Is(err, clausal.ErrUnapplied))

	p.Unapplied = nil
	p.Clues = append(p.Clues, sudoku.Clue{Key: "require", Text: "r1c1 + r1c4 + r4c1 + r4c4 = 10"})
	_, err = clausal.Solve(context.Background(), p, clausal.Options{})
	fmt.Println(err)
	// Output:
	// true
	// <nil>
}
