package iss

import (
	"errors"
	"math/bits"
)

// A bitReader reads numbers of any width, the highest bit first.
type bitReader struct {
	bytes []byte
	read  int
	// short says that a number has run past the end.
	short bool
}

func (r *bitReader) left() int { return 8*len(r.bytes) - r.read }

func (r *bitReader) number(width int) (n int) {
	if r.short = r.short || width > r.left(); r.short {
		return 0
	}
	for range width {
		n, r.read = n<<1|int(r.bytes[r.read/8]>>(7-r.read%8)&1), r.read+1
	}
	return n
}

// The two ways in which a state's moves are written.
const (
	// listed has a count, and then a symbol and a target for each move.
	listed = iota
	// masked has a bit for each symbol, and then a target for each that is set.
	masked
)

// decodeMachine reads ISS's packed form of a state machine. Its states are numbered
// with the start states first, and then the other final ones. Symbol 0 is the value 1.
// Here each state is one higher, which leaves state 0 free to stand for all start states.
func decodeMachine(bytes []byte) (m moves, err error) {
	if len(bytes) == 0 {
		return m, nil // it accepts nothing
	}
	r := &bitReader{bytes: bytes}
	form, stateWidth, symbols := r.number(2), r.number(4)+1, r.number(4)+1
	starts, finals := r.number(stateWidth), r.number(stateWidth)
	// One bit for each start state, the last first, says whether it is final.
	for state := starts; state > 0; state-- {
		if r.number(1) == 1 {
			m.final = append(m.final, state)
		}
	}
	if len(m.final) > 0 {
		m.final = append(m.final, 0)
	}
	for i := range finals {
		m.final = append(m.final, starts+i+1)
	}
	headWidth := symbols
	if form == listed {
		headWidth = r.number(4)
	} else if form != masked {
		return m, errors.New("it has an unknown form")
	}
	for state := 1; headWidth > 0 && r.left() >= headWidth && !r.short; state++ {
		add := func(symbol int) {
			target := r.number(stateWidth) + 1
			if m.all = append(m.all, [3]int{state, symbol + 1, target}); state <= starts {
				m.all = append(m.all, [3]int{0, symbol + 1, target})
			}
		}
		for head := r.number(headWidth); head > 0 && !r.short; {
			if form == listed {
				add(r.number(bits.Len(uint(symbols - 1))))
				head--
			} else {
				add(bits.TrailingZeros(uint(head)))
				head &= head - 1
			}
		}
	}
	if r.short || r.left() >= 8 && headWidth == 0 || r.number(r.left()) != 0 {
		return m, errors.New("it ends in the middle of a state")
	}
	return m, nil
}
