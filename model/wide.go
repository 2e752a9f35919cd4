package model

import (
	"cmp"
	"encoding/binary"
	"errors"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sort"
	"unique"
)

// MaxValue bounds the size of every value of a wide domain, and of every number
// that a rule works out on the way. It leaves room to add two such numbers.
const MaxValue = math.MaxInt / 4

// ErrOverflow reports arithmetic that could pass MaxValue. Nothing ever wraps.
var ErrOverflow = errors.New("model: a number could overflow; state it as digits and carries")

// Between returns the integers from low to high, both included, however many
// they are. It panics with ErrOverflow if they reach beyond MaxValue.
func Between(low, high int) Domain {
	if high < low || uint(high-low) < MaxSpan {
		return Range(low, high)
	}
	if low < -MaxValue || high > MaxValue {
		panic(ErrOverflow)
	}
	return Domain{least: low, bits: uint64(high-low) << 1}
}

// Among returns the set of the given values, however far apart they are. It
// panics with ErrOverflow if they reach beyond MaxValue.
func Among(values ...int) Domain {
	var runs []run
	for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
		runs = append(runs, run{value, value})
	}
	return fromRuns(runs)
}

// Union returns the values that are in any of the sets.
func (d Domain) Union(others ...Domain) Domain {
	runs := d.appendRuns(nil)
	for _, other := range others {
		runs = other.appendRuns(runs)
	}
	return fromRuns(runs)
}

// IsWide reports whether the set spans more than MaxSpan integers.
func (d Domain) IsWide() bool { return d.bits&1 == 0 && d.bits != 0 }

// Intervals yields the least and greatest value of each run of consecutive
// values, in increasing order.
func (d Domain) Intervals() iter.Seq2[int, int] {
	return func(yield func(low, high int) bool) {
		if d.IsWide() {
			for i := range d.numRuns() {
				if r := d.run(i); !yield(r.low, r.high) {
					return
				}
			}
			return
		}
		for rest := d.bits; rest != 0; {
			start := bits.TrailingZeros64(rest)
			end := start + bits.TrailingZeros64(^(rest >> start))
			if !yield(d.least+start, d.least+end-1) {
				return
			}
			rest &^= 1<<end - 1
		}
	}
}

// A run is the integers from low to high.
type run struct{ low, high int }

// A wide domain with gaps lists its runs in a string, because strings can be
// interned, and so equal sets stay equal under ==. Each run has three numbers: its
// two ends, and how many values come before it.
const (
	numberBytes = 8
	runBytes    = 3 * numberBytes
)

func (d Domain) hasGaps() bool { return d.runs != unique.Handle[string]{} }

func (d Domain) number(run, field int) int {
	at := run*runBytes + field*numberBytes
	return int(binary.LittleEndian.Uint64([]byte(d.runs.Value()[at : at+numberBytes])))
}

func (d Domain) numRuns() int {
	if !d.hasGaps() {
		return 1
	}
	return len(d.runs.Value()) / runBytes
}

func (d Domain) run(i int) run {
	if !d.hasGaps() {
		return run{d.least, d.Max()}
	}
	return run{d.number(i, 0), d.number(i, 1)}
}

// runFrom returns the index of the first run that does not end before the value.
func (d Domain) runFrom(value int) int {
	return sort.Search(d.numRuns(), func(i int) bool { return d.run(i).high >= value })
}

func (d Domain) appendRuns(runs []run) []run {
	for low, high := range d.Intervals() {
		runs = append(runs, run{low, high})
	}
	return runs
}

// fromRuns returns the union of the runs, which it reorders.
func fromRuns(runs []run) Domain {
	if len(runs) == 0 {
		return Domain{}
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.low, b.low) })
	merged := runs[:1]
	for _, r := range runs[1:] {
		if last := &merged[len(merged)-1]; r.low <= last.high || r.low-1 == last.high {
			last.high = max(last.high, r.high)
		} else {
			merged = append(merged, r)
		}
	}
	d := Between(merged[0].low, merged[len(merged)-1].high)
	switch {
	case len(merged) == 1:
	case !d.IsWide():
		d.bits = 0
		for _, r := range merged {
			d.bits |= Range(r.low, r.high).Bits(d.least)
		}
	default:
		text, before := make([]byte, 0, len(merged)*runBytes), 0
		for _, r := range merged {
			for _, number := range [...]int{r.low, r.high, before} {
				text = binary.LittleEndian.AppendUint64(text, uint64(number))
			}
			before += r.high - r.low + 1
		}
		d.runs = unique.Make(string(text))
	}
	return d
}

func (d Domain) wideLen() int { return d.wideIndex(d.Max()) + 1 }

func (d Domain) wideHas(value int) bool {
	return d.least <= value && value <= d.Max() && d.run(d.runFrom(value)).low <= value
}

func (d Domain) wideIndex(value int) int {
	value = min(value, d.Max()+1)
	if !d.hasGaps() {
		return value - d.least
	}
	i := min(d.runFrom(value), d.numRuns()-1)
	return d.number(i, 2) + max(0, value-d.run(i).low)
}

func (d Domain) wideNth(n int) int {
	if !d.hasGaps() {
		return d.least + n
	}
	i := sort.Search(d.numRuns(), func(i int) bool { return d.number(i, 2) > n }) - 1
	return d.run(i).low + n - d.number(i, 2)
}

func (d Domain) wideBits(origin int) (set uint64) {
	if origin > d.Max() {
		return 0
	}
	last := origin + MaxSpan - 1
	for i := d.runFrom(origin); i < d.numRuns() && d.run(i).low <= last; i++ {
		r := d.run(i)
		set |= Range(max(r.low, origin), min(r.high, last)).Bits(origin)
	}
	return set
}

func (d Domain) wideIntersect(other Domain) Domain {
	switch {
	case !other.IsWide():
		return other.Intersect(d)
	case !other.hasGaps() && other.least <= d.least && d.Max() <= other.Max():
		return d
	case d == other || !d.hasGaps() && d.least <= other.least && other.Max() <= d.Max():
		return other
	case !d.hasGaps() && !other.hasGaps():
		return Between(max(d.least, other.least), min(d.Max(), other.Max()))
	}
	var common []run
	for i, j := d.runFrom(other.least), other.runFrom(d.least); i < d.numRuns() && j < other.numRuns(); {
		a, b := d.run(i), other.run(j)
		if both := (run{max(a.low, b.low), min(a.high, b.high)}); both.low <= both.high {
			common = append(common, both)
		}
		if a.high < b.high {
			i++
		} else {
			j++
		}
	}
	return fromRuns(common)
}

func (d Domain) wideMinus(other Domain) Domain {
	var rest []run
	next := d.least
	for low, high := range other.Intersect(d).Intervals() {
		if next < low {
			rest = append(rest, run{next, low - 1})
		}
		next = high + 1
	}
	if next <= d.Max() {
		rest = append(rest, run{next, d.Max()})
	}
	return d.Intersect(fromRuns(rest))
}
