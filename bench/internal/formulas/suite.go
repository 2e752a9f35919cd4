package formulas

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
)

// A Case is one formula of the suite.
type Case struct {
	Family, Name string
	Verdict      cnf.Verdict
	Make         func() *cnf.Formula
}

type formula = *cnf.Formula

const yes, no = cnf.Satisfiable, cnf.Unsatisfiable

// Suite has crafted formulas, circuits, random ones, colouring, scheduling, planning and
// puzzles. The sizes were chosen by cadical's time alone: most take it 0.3 to 2 seconds.
var Suite = []Case{
	{"pigeonhole", "8", no, func() formula { return pigeonhole(8) }},
	{"pigeonhole", "9", no, func() formula { return pigeonhole(9) }},
	{"langford", "10", no, func() formula { return langford(10) }},
	{"chessboard", "10x12", no, func() formula { return chessboard(10, 12) }},
	{"chessboard", "12x12", no, func() formula { return chessboard(12, 12) }},
	{"waerden", "3-10-97", no, func() formula { return waerden(3, 10, 97) }},
	{"waerden", "3-11-113", yes, func() formula { return waerden(3, 11, 113) }},
	{"waerden", "4-6-73", no, func() formula { return waerden(4, 6, 73) }},
	{"parity", "28", no, func() formula { return parity(28, 1) }},
	{"parity", "32", no, func() formula { return parity(32, 1) }},
	{"ordering", "32", no, func() formula { return ordering(32) }},
	{"ordering", "40", no, func() formula { return ordering(40) }},
	{"golomb", "9-43", no, func() formula { return golomb(9, 43) }},
	{"golomb", "9-44", yes, func() formula { return golomb(9, 44) }},
	{"golomb", "10-55", yes, func() formula { return golomb(10, 55) }},
	{"factoring", "16", no, func() formula { return factoring(16, 2147483647) }},
	{"factoring", "17", no, func() formula { return factoring(17, 8589934609) }},
	{"factoring", "18", yes, func() formula { return factoring(18, 30000650003) }},
	{"multipliers", "5x9", no, func() formula { return commutative(5, 9) }},
	{"multipliers", "6x7", no, func() formula { return commutative(6, 7) }},
	{"multipliers", "7x7", no, func() formula { return commutative(7, 7) }},
	{"distributive", "7", no, func() formula { return distributive(7) }},
	{"adders", "6x10", no, func() formula { return sums(6, 10) }},
	{"sorters", "20", no, func() formula { return sorters(20) }},
	{"sorters", "23", no, func() formula { return sorters(23) }},
	{"preimage", "7-8", no, func() formula { return preimage(7, 8, 1) }},
	{"preimage", "8-6", no, func() formula { return preimage(8, 6, 1) }},
	{"preimage", "10-4", yes, func() formula { return preimage(10, 4, 1) }},
	{"random", "3-220", no, func() formula { return randomSAT(3, 220, 960, 4) }},
	{"random", "3-230", yes, func() formula { return randomSAT(3, 230, 980, 1) }},
	{"random", "4-75", no, func() formula { return randomSAT(4, 75, 760, 1) }},
	{"random", "5-48", no, func() formula { return randomSAT(5, 48, 1060, 1) }},
	{"random", "5-55", yes, func() formula { return randomSAT(5, 55, 1160, 1) }},
	{"colouring", "500-3", yes, func() formula { return colouring(500, 1170, 3) }},
	{"colouring", "160-4", no, func() formula { return colouring(160, 730, 4) }},
	{"colouring", "90-5", no, func() formula { return colouring(90, 620, 5) }},
	{"colouring", "100-5", no, func() formula { return colouring(100, 690, 5) }},
	{"job-shop", "12x12-497", no, func() formula { return jobShop(12, 12, 50, 497, 1) }},
	{"job-shop", "15x15-232", no, func() formula { return jobShop(15, 15, 20, 232, 1) }},
	{"job-shop", "15x15-240", no, func() formula { return jobShop(15, 15, 20, 240, 1) }},
	{"tiles", "4-33", no, func() formula { return slidingTiles(4, 33, 1) }},
	{"tiles", "4-35", no, func() formula { return slidingTiles(4, 35, 1) }},
	{"sudoku", "25-45-efficient", yes, func() formula { return largeSudoku(5, 45, encode.Efficient, 1) }},
	{"sudoku", "36-30-compact", yes, func() formula { return largeSudoku(6, 30, encode.Compact, 1) }},
	{"sudoku", "36-55-extended", yes, func() formula { return largeSudoku(6, 55, encode.Extended, 1) }},
}
