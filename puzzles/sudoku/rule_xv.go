package sudoku

func init() {
	ten := func(x, y int) bool { return x+y == 10 }
	five := func(x, y int) bool { return x+y == 5 }
	clueKinds["x"] = pairMark("X", "the two add up to 10", ten)
	clueKinds["v"] = pairMark("V", "the two add up to 5", five)
	boardRules["all-xv"] = allMarked("the two add up to neither 10 nor 5",
		[]string{"x", "v"}, ten, five)
}
