package sudoku

// nearest returns the known name that the fewest edits turn name into.
func nearest(name string, known []string) string {
	const longest = 64 // no known name comes close, and the cost is quadratic
	name = name[:min(len(name), longest)]
	best, least := "", 0
	for _, candidate := range known {
		if d := editDistance(name, candidate); best == "" || d < least {
			best, least = candidate, d
		}
	}
	return best
}

// editDistance counts a changed letter as two edits, so that a name which is
// only cut short or drawn out, such as "knight" or "thermometer", stays near.
func editDistance(a, b string) int {
	common := make([]int, len(b)+1) // lengths of longest common subsequences
	for i := range len(a) {
		diagonal := 0
		for j := range len(b) {
			if a[i] == b[j] {
				diagonal++
			}
			diagonal, common[j+1] = common[j+1], max(diagonal, common[j], common[j+1])
		}
	}
	return len(a) + len(b) - 2*common[len(b)]
}
