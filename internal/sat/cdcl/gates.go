package cdcl

// Gates. When some of a variable's clauses define it as a function of others, as
// in any circuit, eliminating it is putting the definition in its place. That
// takes far fewer resolvents than pairing every clause with every other.

import "slices"

const maxDefinitionInputs = 6 // so that a truth table fits one word

// findGate moves the clauses that define v to the front of both sides, and counts
// them in e.gate. It leaves zeros if it finds no definition.
func (e *eliminator) findGate(v variable) {
	e.gate = [2]int{}
	if len(e.sides[0]) > 0 && len(e.sides[1]) > 0 && !e.findAnd(v.lit()) && !e.findAnd(v.lit().not()) {
		e.findTable(v)
	}
}

// findAnd looks for out = a and b and ...: the clauses (-out a), (-out b), ... and
// (out -a -b ...). With one input, that is an equivalence.
func (e *eliminator) findAnd(out lit) bool {
	sign := out & 1
	input := func(c ref) lit {
		if lits := e.lits(c); len(lits) == 2 {
			return lits[0] ^ lits[1] ^ out.not()
		}
		return noLit
	}
	markInputs := func(in bool) {
		for _, c := range e.sides[sign^1] {
			e.inClause[input(c)] = in
		}
		e.inClause[noLit] = false
	}
	markInputs(true)
	base := slices.IndexFunc(e.sides[sign], func(c ref) bool {
		return !slices.ContainsFunc(e.lits(c), func(l lit) bool { return l != out && !e.inClause[l.not()] })
	})
	markInputs(false)
	if base < 0 {
		return false
	}
	lits := e.lits(e.sides[sign][base])
	e.moveIntoGate(sign, base)
	for i, c := range e.sides[sign^1] {
		if slices.Contains(lits, input(c).not()) {
			e.moveIntoGate(sign^1, i)
		}
	}
	return true
}

func (e *eliminator) moveIntoGate(sign lit, i int) {
	side, n := e.sides[sign], e.gate[sign]
	side[i], side[n] = side[n], side[i]
	e.gate[sign]++
}

// findTable looks for any function of a few inputs, such as xor, majority or
// if-then-else. It takes the inputs from two of v's clauses, and all clauses that
// keep to those. They define v if, for every value of the inputs, one of them forces it.
func (e *eliminator) findTable(v variable) {
	const maxTries = 12
	tries := 0
	for i, c := range e.sides[0] {
		for _, d := range e.sides[0][:i] {
			var space [2 * maxDefinitionInputs]variable
			inputs := space[:0]
			if len(e.lits(c)) > maxDefinitionInputs || len(e.lits(d)) > maxDefinitionInputs {
				continue
			}
			for _, clause := range [...]ref{c, d} {
				for _, l := range e.lits(clause) {
					if l.variable() != v && !slices.Contains(inputs, l.variable()) {
						inputs = append(inputs, l.variable())
					}
				}
			}
			if len(inputs) > maxDefinitionInputs || len(inputs) == len(e.lits(c))+len(e.lits(d))-2 {
				continue
			}
			if tries++; tries > maxTries || e.definedBy(v, inputs) {
				return
			}
		}
	}
}

// definedBy takes the clauses over the inputs as the gate, if they define v.
func (e *eliminator) definedBy(v variable, inputs []variable) bool {
	var forced [2]uint64
	for sign, side := range e.sides {
		e.ticks += int64(len(side))
		for _, c := range side {
			forced[sign] |= e.rowsForcing(v, c, inputs)
		}
	}
	// Rows that force both values must stay forbidden, so their clauses have to be resolved too.
	if forced[0] != ^forced[1] {
		return false
	}
	for sign, side := range e.sides {
		for i, c := range side {
			if e.rowsForcing(v, c, inputs) != 0 {
				e.moveIntoGate(lit(sign), i)
			}
		}
	}
	return true
}

// inputColumns are the rows of a truth table in which each input is true.
var inputColumns = [maxDefinitionInputs]uint64{
	0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
	0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000,
}

// rowsForcing returns the rows in which all of c but its literal of v is false,
// or none if it has a variable that is no input.
func (e *eliminator) rowsForcing(v variable, c ref, inputs []variable) uint64 {
	rows := ^uint64(0)
	for _, l := range e.lits(c) {
		switch i := slices.Index(inputs, l.variable()); {
		case l.variable() == v:
		case i < 0:
			return 0
		case l.negated():
			rows &= inputColumns[i]
		default:
			rows &^= inputColumns[i]
		}
	}
	return rows
}
