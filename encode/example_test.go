package encode_test

import (
	"context"
	"fmt"
	"log"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// Three of five parcels must go into a van that takes 13 kg.
func ExampleBuilder() {
	formula := new(cnf.Formula)
	formula.NewVars(5)
	parcels, kilos := []cnf.Lit{1, 2, 3, 4, 5}, []int{9, 7, 6, 4, 3}

	b, err := encode.NewBuilder(formula, encode.Options{Cardinality: encode.Totalizer})
	if err != nil {
		log.Fatal(err)
	}
	if err := b.Count(parcels, model.AtLeast, 3); err != nil {
		log.Fatal(err)
	}
	if err := b.Sum(parcels, kilos, model.AtMost, 13); err != nil {
		log.Fatal(err)
	}

	result, err := solver.Gini{}.Load(formula).Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Assignment[1:6])
	// Output: [false false true true true]
}
