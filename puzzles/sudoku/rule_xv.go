package sudoku

func init() {
	ten := func(x, y int) bool { return x+y == 10 }
	five := func(x, y int) bool { return x+y == 5 }
	clueKinds["x"] = pairMark(ten)
	clueKinds["v"] = pairMark(five)
	boardRules["all-xv"] = allMarked([]string{"x", "v"}, ten, five)
}
