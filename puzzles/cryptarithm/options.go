package cryptarithm

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/model"
)

// MaxBase is the largest base: ten digits, and a to z.
const MaxBase = 36

const (
	defaultBase = 10
	minBase     = 2
)

// Options change the rules of a puzzle. The zero value is the usual puzzle, in
// base 10. Options that a puzzle's own text states take precedence.
type Options struct {
	// LeadingZeros lets a word of two or more letters start with 0.
	LeadingZeros bool
	// Base is from 2 to 36, or 0 for 10. The puzzle's numbers are in this base,
	// except for exponents.
	Base int
	// Digits lists the digits that letters may stand for, as in "1-9" or
	// "0,2,4-6". A digit above 9 is written as "12" or "c". Empty means all.
	Digits string
}

// Validate returns an error if the base or the digits cannot be used.
func (o Options) Validate() error {
	_, err := o.domain()
	return err
}

func (o Options) base() int { return cmp.Or(o.Base, defaultBase) }

func checkBase(base int) error {
	if base < minBase || base > MaxBase {
		return fmt.Errorf("the base must be from %d to %d", minBase, MaxBase)
	}
	return nil
}

// domain returns the digits that a letter may stand for.
func (o Options) domain() (model.Domain, error) {
	if err := checkBase(o.base()); err != nil {
		return model.Domain{}, err
	}
	if o.Digits == "" {
		return model.Range(0, o.base()-1), nil
	}
	var set uint64
	for item := range strings.SplitSeq(o.Digits, ",") {
		first, last, isRange := strings.Cut(item, "-")
		if !isRange {
			last = first
		}
		low, high := readDigit(first), readDigit(last)
		if low < 0 || high < low {
			return model.Domain{}, fmt.Errorf("cannot read the digits %q: write them like 1-9 or 0,2,4-6", o.Digits)
		}
		if high >= o.base() {
			return model.Domain{}, fmt.Errorf("%d is not a digit in base %d", high, o.base())
		}
		set |= model.Range(low, high).Bits(0)
	}
	return model.FromBits(0, set), nil
}

// readDigit reads "7", "12" or "c". It returns -1 for anything else.
func readDigit(text string) int {
	text, base := strings.TrimSpace(text), 10
	if len(text) == 1 {
		base = MaxBase
	}
	value, err := strconv.ParseUint(text, base, 31)
	if err != nil {
		return -1
	}
	return int(value)
}

func spellDigits(digits model.Domain) string {
	var runs []string
	for low, high := range digits.Intervals() {
		run := strconv.Itoa(low)
		if high > low {
			run += "-" + strconv.Itoa(high)
		}
		runs = append(runs, run)
	}
	return strings.Join(runs, ",")
}

// statements spells the options that differ from the defaults.
func (o Options) statements() []string {
	var list []string
	if o.base() != defaultBase {
		list = append(list, "base "+strconv.Itoa(o.Base))
	}
	if o.Digits != "" {
		list = append(list, "digits "+o.Digits)
	}
	if o.LeadingZeros {
		list = append(list, "leading zeros")
	}
	return list
}

// set applies a statement that optionPattern matched.
func (o *Options) set(statement string) error {
	fields := strings.Fields(strings.ToLower(statement))
	switch fields[0] {
	case "base":
		o.Base = readDigit(fields[1])
		return checkBase(o.Base)
	case "digits":
		o.Digits = strings.Join(fields[1:], "")
	default:
		o.LeadingZeros = true
	}
	return nil
}
