package lp

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// A program is what a Solver was told.
type program struct {
	columns []Column
	rows    []row
}

type row struct {
	terms     []Term
	low, high float64
}

func unlimited(int) bool { return true }

func randomColumn(random *rand.Rand) Column {
	low := float64(random.IntN(4) - 2)
	return Column{Cost: float64(random.IntN(9) - 4), Low: low, High: low + float64(random.IntN(5))}
}

// randomRow has about so many terms, and holds near the point.
func randomRow(random *rand.Rand, point []float64, terms, miss int) row {
	r, sum := row{low: math.Inf(-1), high: math.Inf(1)}, float64(random.IntN(2*miss+1)-miss)
	for j, x := range point {
		if c := float64(random.IntN(7) - 3); c != 0 && random.IntN(len(point)) < terms {
			r.terms, sum = append(r.terms, Term{j, c}), sum+c*x
		}
	}
	kind := random.IntN(5)
	if kind <= 2 {
		r.low = sum - float64(random.IntN(2))
	}
	if kind >= 2 {
		r.high = sum + float64(random.IntN(2))
	}
	return r
}

// evolve changes a random program step by step as a search would, and has each state checked.
func evolve(random *rand.Rand, columns, rowsPerStep, steps, miss int, check func(*Solver, program)) {
	var p program
	var point []float64
	for range columns {
		c := randomColumn(random)
		p.columns, point = append(p.columns, c), append(point, c.Low+float64(random.IntN(int(c.High-c.Low)+1)))
	}
	s, widest := New(p.columns), slices.Clone(p.columns)
	for range steps {
		for range rowsPerStep {
			r := randomRow(random, point, 5, miss)
			p.rows = append(p.rows, r)
			s.AddRow(r.terms, r.low, r.high)
		}
		check(s, p)
		for j, c := range widest {
			if random.IntN(4) == 0 {
				c.Low = point[j]
			}
			if random.IntN(4) == 0 {
				c.High = point[j]
			}
			p.columns[j] = c
			s.SetBounds(j, c.Low, c.High)
		}
		check(s, p)
		dropped := 0
		s.DropRows(func(i int) bool {
			if random.IntN(3) > 0 {
				return false
			}
			p.rows = slices.Delete(p.rows, i-dropped, i-dropped+1)
			dropped++
			return true
		})
	}
}

func rational(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }

// exactOptimum is the textbook method on a full tableau of fractions, with Bland's rule. Each
// column counts from its cheaper bound, and a line says that its constant plus its terms is not negative.
func (p program) exactOptimum() (optimum float64, feasible bool) {
	n := len(p.columns)
	line := func(terms []Term, sign, bound float64) []*big.Rat {
		numbers := append(make([]float64, n), -sign*bound)
		for _, t := range terms {
			origin, way := p.columns[t.Column].Low, 1.0
			if p.columns[t.Column].Cost < 0 {
				origin, way = p.columns[t.Column].High, -1
			}
			numbers[t.Column] = sign * way * t.Coefficient
			numbers[n] += sign * origin * t.Coefficient
		}
		var fractions []*big.Rat
		for _, x := range numbers {
			fractions = append(fractions, rational(x))
		}
		return fractions
	}
	var costs []Term
	rows := slices.Clone(p.rows)
	for j, c := range p.columns {
		costs, rows = append(costs, Term{j, c.Cost}), append(rows, row{[]Term{{j, 1}}, c.Low, c.High})
	}
	lines := [][]*big.Rat{line(costs, 1, 0)}
	for _, r := range rows {
		if !math.IsInf(r.low, 0) {
			lines = append(lines, line(r.terms, 1, r.low))
		}
		if !math.IsInf(r.high, 0) {
			lines = append(lines, line(r.terms, -1, r.high))
		}
	}
	names := make([]int, n) // the line that each column stands for
	for {
		i := 1 + slices.IndexFunc(lines[1:], func(l []*big.Rat) bool { return l[n].Sign() < 0 })
		if i == 0 {
			optimum, _ = lines[0][n].Float64()
			return optimum, true
		}
		k, least := none, new(big.Rat)
		for j, a := range lines[i][:n] {
			if a.Sign() > 0 {
				ratio := new(big.Rat).Quo(lines[0][j], a)
				if order := ratio.Cmp(least); k == none || order < 0 || order == 0 && names[j] < names[k] {
					k, least = j, ratio
				}
			}
		}
		if k == none {
			return 0, false
		}
		pivotLine := slices.Clone(lines[i])
		for _, l := range lines {
			factor := new(big.Rat).Quo(l[k], pivotLine[k])
			for j := range l {
				l[j] = new(big.Rat).Sub(l[j], new(big.Rat).Mul(factor, pivotLine[j]))
			}
			l[k] = factor
		}
		names[k] = i
	}
}

// proved returns the bound that multipliers prove for that multiple of the costs.
func (p program) proved(multipliers []float64, costs float64) (bound float64) {
	reduced := make([]float64, len(p.columns))
	for i, y := range multipliers {
		if side := min(y*p.rows[i].low, y*p.rows[i].high); y != 0 && !math.IsInf(side, 0) {
			bound += side
			for _, t := range p.rows[i].terms {
				reduced[t.Column] -= y * t.Coefficient
			}
		}
	}
	for j, c := range p.columns {
		cost := reduced[j] + costs*c.Cost
		bound += min(cost*c.Low, cost*c.High)
	}
	return bound
}

// checkOptimal holds the values to the rows, and their cost to what the multipliers prove.
func (p program) checkOptimal(t *testing.T, s *Solver) {
	t.Helper()
	const tolerance = 1e-5
	cost := 0.0
	for j, c := range p.columns {
		if cost += c.Cost * s.Value(j); s.Value(j) < c.Low-tolerance || s.Value(j) > c.High+tolerance {
			t.Fatalf("column %v has the value %v", c, s.Value(j))
		}
	}
	for _, r := range p.rows {
		sum := 0.0
		for _, term := range r.terms {
			sum += term.Coefficient * s.Value(term.Column)
		}
		if sum < r.low-tolerance || sum > r.high+tolerance {
			t.Fatalf("row %v has the sum %v", r, sum)
		}
	}
	if proved := p.proved(s.Multipliers(nil), 1); cost > proved+Precision || s.Objective() > proved+tolerance || s.Objective() < cost-Precision {
		t.Fatalf("the values cost %v, the objective is %v, and the multipliers prove %v", cost, s.Objective(), proved)
	}
}

func TestAgreesWithExactArithmetic(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[Status]int{}
	for range 60 {
		evolve(random, 1+random.IntN(6), 2, 3, 2, func(s *Solver, p program) {
			optimum, feasible := p.exactOptimum()
			cutoff := math.Inf(1)
			if feasible && random.IntN(3) == 0 {
				cutoff = optimum - 0.5
			}
			status := s.Solve(cutoff, unlimited)
			switch seen[status]++; {
			case status == Optimal && feasible && cutoff > optimum && math.Abs(s.Objective()-optimum) <= Precision:
				p.checkOptimal(t, s)
			case status == Infeasible && !feasible && p.proved(s.Multipliers(nil), 0) > 0:
			case status == CutOff && p.proved(s.Multipliers(nil), 1) > cutoff:
			default:
				t.Fatalf("%v: status %v at %v, but feasible is %v at %v", p, status, s.Objective(), feasible, optimum)
			}
		})
	}
	if seen[Optimal] < 20 || seen[Infeasible] < 20 || seen[CutOff] < 20 {
		t.Errorf("the statuses were %v", seen)
	}
}

func TestLargeProgramsAreSolvedInShortTurns(t *testing.T) {
	random, pivots := rand.New(rand.NewPCG(3, 4)), 0
	evolve(random, 300, 120, 4, 0, func(s *Solver, p program) {
		status := Stopped
		for status == Stopped {
			left := 100_000
			status = s.Solve(math.Inf(1), func(ticks int) bool { left -= ticks; return left > 0 })
		}
		if pivots = s.Pivots; status != Optimal {
			t.Fatalf("status %v", status)
		}
		p.checkOptimal(t, s)
		if s.Solve(math.Inf(1), unlimited); s.Pivots != pivots {
			t.Errorf("solving again took %d pivots", s.Pivots-pivots)
		}
	})
	if pivots < 3*maxUpdates {
		t.Errorf("only %d pivots", pivots)
	}
}

func TestADependentBasisIsMended(t *testing.T) {
	p := program{[]Column{{1, 0, 9}, {3, 0, 9}}, []row{{[]Term{{0, 1}, {1, 2}}, 4, math.Inf(1)}, {[]Term{{0, 2}, {1, 4}}, math.Inf(-1), 20}}}
	s := New(p.columns)
	for _, r := range p.rows {
		s.AddRow(r.terms, r.low, r.high)
	}
	for j, side := range []float64{0, 0, 1, -1} {
		s.variables[j].side, s.variables[j].weight = side, 1
	}
	if status := s.Solve(math.Inf(1), unlimited); status != Optimal {
		t.Fatalf("status %v", status)
	}
	p.checkOptimal(t, s)
}
