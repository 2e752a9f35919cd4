package clausal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/clausal-sat/clausal"
)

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
