package implication

import (
	"math"
	"math/bits"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// A linear is a sum that has a factor for each variable. Truth values count as negative
// variables, and the constant is the factor of one.
type linear map[model.Var]int

const (
	one model.Var = math.MinInt32
	// large bounds the numbers of a linear, so that the product of two cannot overflow.
	large = 1<<(bits.UintSize/2-1) - 1
)

// add reports false if the factor of v gets large.
func (l linear) add(v model.Var, factor int) bool {
	if l[v] += factor; l[v] == 0 {
		delete(l, v)
	}
	return max(l[v], -l[v]) <= large
}

// without takes away the multiple of other that cancels v, which has one sign in both. If
// other and the result are at least 0, so is l. The result is nil if its numbers get large.
func (l linear) without(v model.Var, other linear) linear {
	rest, ok := linear{}, true
	for u, factor := range l {
		ok = ok && rest.add(u, factor*max(other[v], -other[v]))
	}
	for u, factor := range other {
		ok = ok && rest.add(u, -factor*max(l[v], -l[v]))
	}
	if !ok {
		return nil
	}
	return rest.reduced(1)
}

// reduced returns a sum with no common factor that is at least 0 just if sign times l is.
func (l linear) reduced(sign int) linear {
	divisor, result := 0, linear{}
	for v, factor := range l {
		if v != one {
			divisor = bounds.GCD(divisor, factor)
		}
	}
	for v, factor := range l { // only the constant is rounded, and these numbers are exact as floats
		result.add(v, int(math.Floor(float64(sign*factor)/float64(max(divisor, 1)))))
	}
	return result
}
