package lazy

// A product says that z is x times y, where neither factor is negative.
//
// It infers the bounds of z from those of the factors, and the bounds of a factor by dividing
// those of z by the other's. The reason is the two bounds that went in.
type product struct {
	factors [2]Int
	z       Int
}

// The notes. For a factor, its index is added.
const (
	productUp = iota
	productDown
	factorUp
	_
	factorDown
)

// AddProduct adds the rule that z is x times y, if all of when are 1.
func (s *Store) AddProduct(x, y, z Int, when []Int) {
	s.Add(&product{[2]Int{x, y}, z}, Post{Wakes: []Int{x, x.Neg(), y, y.Neg(), z, z.Neg()}, When: when, Ticks: 4})
}

func (p *product) Propagate(s *Store) bool {
	x, y := p.factors[0], p.factors[1]
	if !s.Raise(p.z, s.Min(x)*s.Min(y), productUp) || !s.Lower(p.z, s.Max(x)*s.Max(y), productDown) {
		return false
	}
	for i, factor := range p.factors {
		other := p.factors[1-i]
		if most := s.Max(other); most > 0 && !s.Raise(factor, (s.Min(p.z)+most-1)/most, factorUp+int32(i)) {
			return false
		}
		if least := s.Min(other); least > 0 && !s.Lower(factor, s.Max(p.z)/least, factorDown+int32(i)) {
			return false
		}
	}
	return true
}

func (p *product) Explain(r *Reason, _ Int, bound int, note int32) {
	x, y, other := p.factors[0], p.factors[1], p.factors[1-note&1]
	switch note &^ 1 {
	case factorUp: // with one less, the product would fall short
		r.AtMost(other, r.Max(other))
		r.AtLeast(p.z, (bound-1)*r.Max(other)+1)
	case factorDown: // with one more, it would be too large
		r.AtLeast(other, r.Min(other))
		r.AtMost(p.z, (1-bound)*r.Min(other)-1)
	default:
		if note == productUp {
			r.AtLeast(x, r.Min(x))
			r.AtLeast(y, r.Min(y))
		} else {
			r.AtMost(x, r.Max(x))
			r.AtMost(y, r.Max(y))
		}
	}
}
