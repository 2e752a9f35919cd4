package kernel

import "math/rand/v2"

// fits reports whether value can stand in cell at, by the rules as written.
func fits(g *Grid, at int, value byte) bool {
	row, column := at/9, at%9
	for i := range 9 {
		for _, peer := range [...]int{9*row + i, 9*i + column, 9*(row/3*3+i/3) + column/3*3 + i%3} {
			if peer != at && g[peer] == value {
				return false
			}
		}
	}
	return true
}

// naiveSolutions is the oracle: plain backtracking, for at most limit solutions.
func naiveSolutions(g Grid, limit int) []Grid {
	for at, value := range g {
		if value > 9 || value != 0 && !fits(&g, at, value) {
			return nil
		}
	}
	var found []Grid
	var fill func()
	fill = func() {
		at, values := fewestValues(&g)
		if at < 0 {
			found = append(found, g)
			return
		}
		for _, value := range values {
			if len(found) < limit {
				g[at] = value
				fill()
			}
		}
		g[at] = 0
	}
	fill()
	return found
}

// fewestValues returns a blank with the fewest values that fit, or -1.
func fewestValues(g *Grid) (best int, fewest []byte) {
	best = -1
	for at := range g {
		if g[at] != 0 {
			continue
		}
		values := make([]byte, 0, 9)
		for value := byte(1); value <= 9; value++ {
			if fits(g, at, value) {
				values = append(values, value)
			}
		}
		if best < 0 || len(values) < len(fewest) {
			best, fewest = at, append(fewest[:0], values...)
		}
		if len(fewest) <= 1 {
			break
		}
	}
	return best, fewest
}

// randomSolution completes three random boxes that share no line.
func randomSolution(rng *rand.Rand) Grid {
	var g Grid
	for _, first := range []int{0, 30, 60} {
		for i, digit := range rng.Perm(9) {
			g[first+9*(i/3)+i%3] = byte(digit + 1)
		}
	}
	return naiveSolutions(g, 1)[0]
}

// randomPuzzles returns grids with no, one and many solutions: parts of full
// grids, of which every third has a given changed.
func randomPuzzles(seed uint64, n int) []Grid {
	rng := rand.New(rand.NewPCG(seed, 0))
	puzzles := make([]Grid, n)
	for i := range puzzles {
		g, order := randomSolution(rng), rng.Perm(81)
		for _, at := range order[:30+rng.IntN(27)] {
			g[at] = 0
		}
		for tries := 0; i%3 == 0 && tries < 20; tries++ {
			at, value := order[rng.IntN(81)], byte(1+rng.IntN(9))
			if g[at] != value && (i%12 == 0 || fits(&g, at, value)) {
				g[at] = value
				break
			}
		}
		puzzles[i] = g
	}
	return puzzles
}

func parseGrid(line string) (g Grid) {
	for at := range g {
		if line[at] != '.' {
			g[at] = line[at] - '0'
		}
	}
	return g
}
