package relax

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/linear"
)

// This file finds zero-half cuts (Caprara and Fischetti, 1996). If some rows add up to one whose
// weights are all even and whose limit is odd, that limit can be tightened by 1. A column's bound
// counts as a row too. The cut is broken if the rows have less than 1 to spare between them.
// Gaussian elimination modulo 2 looks for such rows (Koster, Zymolka and Kutschka, 2009).

const (
	maxSpare     = 0.8
	maxRowsInCut = 30
)

// A tightRow is the side of a row that a multiplier of 1 or -1 takes.
type tightRow struct {
	*row
	sign  int
	spare float64
}

// A parity is a sum of tight rows, modulo 2. It leaves out the columns that are on a bound.
type parity struct {
	// Both lists are in rising order.
	rows, oddColumns []int
	isOdd            bool
	spare            float64
}

func (p *parity) has(column int) bool {
	_, found := slices.BinarySearch(p.oddColumns, column)
	return found
}

// A parities is the system that is being eliminated.
type parities struct {
	tight []tightRow
	sums  []*parity
	// having has the sums of each column, and some that have since lost it.
	having [][]*parity
	// distances are those of the columns from their nearer bounds.
	distances []float64
}

// nearerBound returns the root's bound that is nearer to a column's value, and 1 if that is the
// lower or else -1.
func (r *Relaxation) nearerBound(j int) (bound, sign int) {
	low, high := r.rootBounds(j)
	if r.values[j]-float64(low) <= float64(high)-r.values[j] {
		return low, 1
	}
	return high, -1
}

func (r *Relaxation) newParities() *parities {
	s, bounds := &parities{having: make([][]*parity, len(r.columns))}, make([]int, len(r.columns))
	for j, value := range r.values {
		bound, sign := r.nearerBound(j)
		bounds[j], s.distances = bound, append(s.distances, float64(sign)*(value-float64(bound)))
	}
	for _, row := range slices.Concat(r.active, r.waiting) {
		sum := row.sumAt(r.values)
		t := tightRow{row, 1, max(0, sum-float64(row.low))}
		if spare := max(0, float64(row.high)-sum); spare < t.spare {
			t = tightRow{row, -1, spare}
		}
		if t.spare > maxSpare {
			continue
		}
		p := &parity{rows: []int{len(s.tight)}, isOdd: row.side(t.sign)&1 == 1, spare: t.spare}
		for _, term := range row.terms {
			if j := term.column; term.weight&1 == 1 {
				if p.isOdd = p.isOdd != (bounds[j]&1 == 1); s.distances[j] > tolerance {
					p.oddColumns, s.having[j] = append(p.oddColumns, j), append(s.having[j], p)
				}
			}
		}
		slices.Sort(p.oddColumns)
		s.tight, s.sums = append(s.tight, t), append(s.sums, p)
	}
	return s
}

// add adds one sum to another.
func (s *parities) add(p, other *parity) {
	p.rows, p.oddColumns = eitherOnly(p.rows, other.rows), eitherOnly(p.oddColumns, other.oddColumns)
	p.isOdd, p.spare = p.isOdd != other.isOdd, 0
	for _, i := range p.rows {
		p.spare += s.tight[i].spare
	}
	for _, j := range other.oddColumns {
		s.having[j] = append(s.having[j], p)
	}
}

// zeroHalfCuts yields cuts. It eliminates those columns first that are furthest from their bounds.
func (r *Relaxation) zeroHalfCuts(yield func(*row)) {
	s := r.newParities()
	// try retires a sum that gives a cut, or has grown too long.
	try := func(p *parity) {
		spare := p.spare
		for _, j := range p.oddColumns {
			spare += s.distances[j]
		}
		r.spend(100 + 4*(len(p.oddColumns)+len(p.rows)))
		if p.isOdd && spare <= maxSpare {
			for _, i := range p.rows {
				r.sum.add(s.tight[i].row, s.tight[i].sign)
			}
			yield(r.halved(r.sum.take()))
		} else if len(p.rows) <= maxRowsInCut && p.spare <= maxSpare {
			return
		}
		p.oddColumns = nil
	}
	for _, p := range s.sums {
		try(p)
	}
	order := make([]int, len(r.columns))
	for j := range order {
		order[j] = j
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.distances[b], s.distances[a]) })
	burden := func(p *parity) float64 { return 100*p.spare + float64(len(p.oddColumns)) }
	for _, j := range order {
		sums := slices.DeleteFunc(s.having[j], func(p *parity) bool { return !p.has(j) })
		if len(sums) == 0 || !r.spend(10*len(s.having[j])) {
			continue
		}
		pivot := slices.MinFunc(sums, func(a, b *parity) int { return cmp.Compare(burden(a), burden(b)) })
		for _, p := range sums {
			if p != pivot && p.has(j) {
				s.add(p, pivot)
				try(p)
			}
		}
		pivot.oddColumns = nil
	}
}

// halved takes terms that add up to at least the limit. It adds a bound for each odd weight, and
// divides by 2, rounding the limit up. That is right for any rows.
func (r *Relaxation) halved(terms []term, limit int) *row {
	cut := &row{high: linear.Unbounded}
	for _, t := range terms {
		if t.weight&1 == 1 {
			bound, sign := r.nearerBound(t.column)
			t.weight, limit = t.weight+sign, limit+sign*bound
		}
		if t.weight != 0 {
			cut.terms = append(cut.terms, term{t.column, t.weight / 2})
		}
	}
	cut.low = (limit + 1) >> 1
	return cut
}

// eitherOnly returns the numbers that are in just one of two rising lists.
func eitherOnly(a, b []int) []int {
	merged := make([]int, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			merged, a = append(merged, a[0]), a[1:]
		case a[0] > b[0]:
			merged, b = append(merged, b[0]), b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	return append(append(merged, a...), b...)
}
