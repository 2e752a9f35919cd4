package kernel

import "encoding/binary"

// Check reports whether solution keeps the givens of puzzle and has each of 1
// to 9 in every row, column and box.
func Check(puzzle, solution *Grid) bool {
	return keepsGivens(puzzle, solution) && isComplete(solution)
}

// keepsGivens compares eight cells at a time.
func keepsGivens(puzzle, solution *Grid) bool {
	var changed uint64
	for at := 0; at < 80; at += 8 {
		given := binary.LittleEndian.Uint64(puzzle[at : at+8])
		value := binary.LittleEndian.Uint64(solution[at : at+8])
		changed |= nonZeroBytes(given) & nonZeroBytes(given^value)
	}
	return changed == 0 && (puzzle[80] == 0 || puzzle[80] == solution[80])
}

// nonZeroBytes marks each byte that is not zero with its top bit.
func nonZeroBytes(word uint64) uint64 {
	const low = 0x7f7f7f7f7f7f7f7f
	return (word&low + low | word) &^ low
}

// valueSet is the set of one value, and empty for a value that is no digit.
var valueSet = [256]uint64{0, 1, 2, 4, 8, 16, 32, 64, 128, 256}

// isComplete gathers the values of every house: nine cells that show all nine
// digits show each once. A word holds three houses, 16 bits apart.
func isComplete(g *Grid) bool {
	const nine, threeNines = 0x1ff, 0x01ff_01ff_01ff
	var left, middle, right uint64 // the first, second and third column of each box
	rows, bands := uint64(nine), uint64(threeNines)
	for top := 0; top < 81; top += 27 {
		var boxes uint64
		for at := top; at < top+27; at += 9 {
			row := (*[9]byte)(g[at:])
			a := valueSet[row[0]] | valueSet[row[3]]<<16 | valueSet[row[6]]<<32
			b := valueSet[row[1]] | valueSet[row[4]]<<16 | valueSet[row[7]]<<32
			c := valueSet[row[2]] | valueSet[row[5]]<<16 | valueSet[row[8]]<<32
			left, middle, right = left|a, middle|b, right|c
			thirds := a | b | c
			boxes |= thirds
			rows &= thirds | thirds>>16 | thirds>>32
		}
		bands &= boxes
	}
	return rows == nine && bands&left&middle&right == threeNines
}
