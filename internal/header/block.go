package header

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/model"
)

// This file spells the Booleans of one variable, after the "=" of its line in the header.

const boolMark = "bool"

// isBoolBlock reports whether the block is a Boolean that has a variable of its own.
func isBoolBlock(block encode.Block) bool { return block.First != 0 && block.Code != nil }

// spellBlock writes " 1:10 4:11" for the values 1 and 4 on variables 10 and 11, and " 4"
// for a value that is fixed. Version 2 adds " bool 7" for a Boolean on variable 7, and
// " order 1..3 9 : 5 6 -8" for a view, its values and its literals.
func spellBlock(block encode.Block) (text []byte) {
	switch {
	case block.Code == nil:
		for value := range block.Values.Values() {
			text = fmt.Appendf(text, " %d", value)
			if block.First != 0 {
				text = fmt.Appendf(text, ":%d", block.Lit(value))
			}
		}
	case isBoolBlock(block):
		text = fmt.Appendf(text, " %s %d", boolMark, block.First)
	default:
		text = fmt.Appendf(text, " %s", block.Code.View)
		for low, high := range block.Values.Intervals() {
			if text = fmt.Appendf(text, " %d", low); high > low {
				text = fmt.Appendf(text, "..%d", high)
			}
		}
		text = append(text, " :"...)
		for _, lit := range block.Code.Lits {
			text = fmt.Appendf(text, " %d", lit)
		}
	}
	return text
}

func parseBlock(text string) (block encode.Block, err error) {
	words := strings.Fields(text)
	switch {
	case len(words) == 2 && words[0] == boolMark:
		first, _ := strconv.ParseUint(words[1], 10, variableBits)
		block = encode.Block{Values: model.Range(0, 1), First: cnf.Var(first), Code: &encode.Code{View: encode.OrderView, Lits: []cnf.Lit{cnf.Lit(first)}}}
	case slices.Contains(words, ":"):
		block, err = parseCode(words)
	default:
		block, err = parseRun(words)
	}
	if err == nil && strings.TrimSpace(string(spellBlock(block))) != strings.Join(words, " ") {
		err = errors.New("its values and variables are not in order")
	}
	return block, err
}

// variableBits keeps a run of variables within a cnf.Var.
const variableBits = 30

func parseRun(words []string) (encode.Block, error) {
	var values []int
	var first cnf.Var
	for i, pair := range words {
		valueText, variableText, _ := strings.Cut(pair, ":")
		value, err := parseValue(valueText)
		if err != nil || i > 0 && uint(value-values[0]) >= model.MaxSpan {
			return encode.Block{}, fmt.Errorf("%.20q is not a value", pair)
		}
		if variable, err := strconv.ParseUint(variableText, 10, variableBits); err == nil && i == 0 {
			first = cnf.Var(variable)
		}
		values = append(values, value)
	}
	return encode.Block{Values: model.Of(values...), First: first}, nil
}

func parseValue(text string) (int, error) {
	value, err := strconv.Atoi(text)
	if err != nil || value < -model.MaxValue || value > model.MaxValue {
		return 0, fmt.Errorf("%.20q is not a value", text)
	}
	return value, nil
}

func parseCode(words []string) (encode.Block, error) {
	colon := max(1, slices.Index(words, ":"))
	var runs []model.Domain
	for _, word := range words[1:colon] {
		lowText, highText, _ := strings.Cut(word, "..")
		low, lowErr := parseValue(lowText)
		high, highErr := parseValue(cmp.Or(highText, lowText))
		if err := cmp.Or(lowErr, highErr); err != nil {
			return encode.Block{}, err
		}
		runs = append(runs, model.Between(low, high))
	}
	values, code := model.Domain{}.Union(runs...), &encode.Code{View: encode.View(words[0])}
	for _, word := range words[min(colon+1, len(words)):] {
		lit, err := strconv.ParseInt(word, 10, variableBits+1)
		if err != nil || lit == 0 {
			return encode.Block{}, fmt.Errorf("%.20q is not a literal", word)
		}
		code.Lits = append(code.Lits, cnf.Lit(lit))
	}
	if n := len(code.Lits); code.View == encode.DirectView && n == values.Len() ||
		code.View == encode.OrderView && n == values.Len()-1 || code.View == encode.BinaryView && n < strconv.IntSize {
		return encode.Block{Values: values, Code: code}, nil
	}
	return encode.Block{}, fmt.Errorf("%.20q is not a view of %d values in %d literals", words[0], values.Len(), len(code.Lits))
}
