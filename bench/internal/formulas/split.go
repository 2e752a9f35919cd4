package formulas

// ToSplit has combinatorial formulas that take cdcl some seconds. None has a model, so every
// share must be solved to its end.
var ToSplit = []Case{
	{"schur", "4-45", no, func() formula { return schur(4, 45) }},
	{"waerden", "3-11-114", no, func() formula { return waerden(3, 11, 114) }},
	{"pigeonhole", "9", no, func() formula { return pigeonhole(9) }},
	{"colouring", "112-5", no, func() formula { return colouring(112, 770, 5) }},
	{"random", "3-260", no, func() formula { return randomSAT(3, 260, 1130, 4) }},
	{"golomb", "10-50", no, func() formula { return golomb(10, 50) }},
}
