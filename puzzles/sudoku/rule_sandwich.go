package sudoku

import (
	"math/bits"

	"github.com/clausal-sat/clausal/internal/compile/combination"
	"github.com/clausal-sat/clausal/model"
)

func init() {
	clueKinds["sandwich"] = clueKind{
		gloss:  "the values between the least and the greatest add up to that",
		syntax: syntax{example: "15 r3", number: aNumber, cells: aWholeLine},
		needs:  needsOneGrid,
		state:  stateSandwich,
	}
}

// stateSandwich says that the values between the crusts, 1 and N, add up to
// the sum.
func stateSandwich(b *builder, c Clue) {
	line := b.seenFrom(c.Cells[0])
	if fillings, ok := fillingsOf(c.Number, b.size()); ok {
		choice := b.m.NewHelper("filling of "+b.rule.Name, model.Range(0, max(0, len(fillings)-1)))
		b.require(byFilling(choice, line, fillings))
	} else {
		b.require(byRunningSum(line, c.Number))
	}
}

// byRunningSum's state, between the crusts, is what is still missing of the sum.
func byRunningSum(line []model.Var, sum int) model.Automaton {
	const before, after = -1, -2
	return model.Automaton{
		Vars:  line,
		Start: before,
		Step: func(state, _, value int) (int, bool) {
			crust := value == 1 || value == len(line)
			switch {
			case state == before && crust:
				return sum, true
			case state == before || state == after:
				return state, !crust
			case crust:
				return after, state == 0
			}
			return state - value, value <= state
		},
		Accepts: func(state int) bool { return state == after },
	}
}

// maxFillings is where a running sum gives the smaller automaton. A 9x9 sandwich
// has fewer than ten.
const maxFillings = 24

// fillingsOf returns the sets of values from 2 to n-1 that make the sum, as
// words. It reports false if there are too many.
func fillingsOf(sum, n int) (sets []uint64, ok bool) {
	for count := range n - 1 {
		found, ok := combination.Find(model.Range(2, n-1).Bits(0), count, sum, maxFillings-len(sets))
		if !ok {
			return nil, false
		}
		sets = append(sets, found...)
	}
	return sets, true
}

// byFilling first reads which filling the sandwich has. It then knows for every
// value whether it belongs inside, and where the second crust must come.
func byFilling(choice model.Var, line []model.Var, fillings []uint64) model.Automaton {
	// A state is the filling, and how many cells of the sandwich have been read.
	places := len(line) + 1
	length := func(state int) int { return bits.OnesCount64(fillings[state/places]) + 2 }
	return model.Automaton{
		Vars: append([]model.Var{choice}, line...),
		Step: func(state, index, value int) (int, bool) {
			if index == 0 {
				return value * places, value < len(fillings)
			}
			crust, filling := value == 1 || value == len(line), fillings[state/places]>>value&1 != 0
			switch read := state % places; {
			case read == length(state) || read == 0 && !crust:
				return state, !crust && !filling
			case read == 0 || read == length(state)-1:
				return state + 1, crust
			}
			return state + 1, filling
		},
		Accepts: func(state int) bool { return state%places == length(state) },
	}
}
