package cnf_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
)

// Build a formula by hand, write it for any solver, and check that solver's answer.
func ExampleFormula() {
	var f cnf.Formula
	f.Grow(2)
	rain, wet := f.NewVars(1).Lit(), f.NewVars(1).Lit()
	f.Add(-rain, wet)

	today := f.Clone()
	today.Add(rain)
	comments := []cnf.Comment{{Before: cnf.Preamble, Text: "the weather"}, cnf.Show([]cnf.Var{wet.Var()}), {Before: 1, Text: "it rains"}}
	if err := cnf.WriteDIMACS(os.Stdout, today, comments); err != nil {
		log.Fatal(err)
	}

	answer, err := cnf.ReadAnswer("answer.txt", strings.NewReader("s SATISFIABLE\nv 1 -2 0\n"), today.NumVars())
	if err != nil {
		log.Fatal(err)
	}
	if i := today.Falsified(answer.Assignment); answer.Verdict == cnf.Satisfiable && i >= 0 {
		fmt.Println("wet:", answer.Assignment.Holds(wet), "breaks", today.Clause(i))
	}
	// Output:
	// c the weather
	// p cnf 2 2
	// c p show 2 0
	// -1 2 0
	// c it rains
	// 1 0
	// wet: false breaks -1 2 0
}

// A file says more than its clauses. Look at that before you trust a model or a count.
func ExampleReadDIMACS() {
	file, err := cnf.ReadDIMACS("in.cnf", strings.NewReader("p cnf 3 3\nc p show 1 2 0\n1 2 0\n-1 3 0\n"))
	if err != nil {
		log.Fatal(err)
	}
	for i, clause := range file.Formula.Clauses() {
		fmt.Printf("%s:%d: %v\n", file.Name, file.Lines[i], clause)
	}
	fmt.Println("comment on line", file.Comments[0].Line, "counts over", file.Shown)
	fmt.Println("header:", file.HasHeader, "warnings:", len(file.Warnings), "weights:", file.Weighted != nil)
	fmt.Println(file.Incomplete)
	// Output:
	// in.cnf:3: 1 2 0
	// in.cnf:4: -1 3 0
	// comment on line 2 counts over [1 2]
	// header: true warnings: 1 weights: false
	// in.cnf:1:1: the header says 3 clauses, but the file has only 2, so it may be cut short
}
