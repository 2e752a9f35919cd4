package encode

import (
	"fmt"
	"math/bits"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// binarySum adds the bits of the addends with a network of adders (Eén and
// Sörensson, 2006). Its size grows with the logarithm of the coefficients, but
// little propagates until most terms are known.
func (e *encoder) binarySum(s sum) {
	result := make([]cnf.Lit, bits.Len(uint(s.room[0])))
	var carries []cnf.Lit
	for place := range result {
		column := carries
		for _, a := range s.addends {
			if bit := e.bitOf(a, place); bit != never {
				column = append(column, bit)
			}
		}
		result[place], carries = e.addColumn(column, place)
	}
	for _, carry := range carries {
		e.clause(-carry) // even the greatest sum fits the result
	}
	// From the top down: where the total has a 0, the sum may only have a 1 if it
	// has already fallen below the total at a higher place.
	var below []cnf.Lit
	for place := len(result) - 1; place >= 0; place-- {
		switch {
		case s.total>>place&1 == 0:
			e.implies(result[place], below...)
		case s.atMost:
			below = append(below, -result[place])
		default:
			e.clause(result[place])
		}
	}
}

// bitOf returns the literal for one bit of an addend's weight.
func (e *encoder) bitOf(a addend, place int) cnf.Lit {
	domain := e.domains[a.Var]
	ones := domain.Filter(func(value int) bool { return a.weight(value)>>place&1 == 1 })
	if ones.Len() == 0 {
		return never
	}
	return e.memberOf(model.In{Var: a.Var, Values: ones})
}

// memberOf returns a literal that holds exactly when the rule does. All sums share it.
func (e *encoder) memberOf(rule model.In) cnf.Lit {
	if rule.Values.Len() == 1 {
		return e.is(rule.Var, rule.Values.Min())
	}
	if member, ok := e.members[rule]; ok {
		return member
	}
	member := e.fresh(func() string { return fmt.Sprintf("%s in %v", e.model.Name(rule.Var), rule.Values) })
	e.either(member, e.appendIn(nil, rule.Var, rule.Values))
	e.either(-member, e.appendIn(nil, rule.Var, e.domains[rule.Var].Minus(rule.Values)))
	if e.members == nil {
		e.members = map[model.In]cnf.Lit{}
	}
	e.members[rule] = member
	return member
}

// addColumn adds bits of one place, three at a time, until one is left. Taking
// the oldest first keeps the circuit shallow.
func (e *encoder) addColumn(column []cnf.Lit, place int) (bit cnf.Lit, carries []cnf.Lit) {
	if len(column) == 0 {
		return never, nil
	}
	for len(column) > 1 {
		inputs := [3]cnf.Lit{never, never, never}
		taken := copy(inputs[:], column)
		bit := e.fresh(func() string { return fmt.Sprintf("an adder's sum, worth %d", 1<<place) })
		carry := e.fresh(func() string { return fmt.Sprintf("an adder's carry, worth %d", 2<<place) })
		e.fullAdder(inputs, bit, carry)
		column, carries = append(column[taken:], bit), append(carries, carry)
	}
	return column[0], carries
}

func (e *encoder) fullAdder(inputs [3]cnf.Lit, bit, carry cnf.Lit) {
	// Each clause has a twin with every literal negated.
	for _, sign := range []cnf.Lit{1, -1} {
		bit, carry := sign*bit, sign*carry
		e.define(-sign*inputs[0], -sign*inputs[1], -sign*inputs[2], bit)
		for i := range inputs {
			a, b, c := sign*inputs[i], sign*inputs[(i+1)%3], sign*inputs[(i+2)%3]
			e.define(-a, b, c, bit)
			e.define(-a, -b, carry)
			e.define(-bit, -carry, a) // follows from the rest, but propagates back
		}
	}
}
