package cryptarithm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file turns a puzzle of several lines into the tokens of the same puzzle
// on one line. Tokens keep their positions.

func operator(op string, at source.Position) token {
	return token{kind: operatorToken, text: op, at: at}
}

func isRuled(line []token) bool { return line[0].kind == ruleToken }

// joinLines starts a statement with each line, unless an operator at the break
// shows that the statement goes on.
func joinLines(lines [][]token) ([]token, error) {
	if slices.ContainsFunc(lines, isRuled) {
		top := slices.IndexFunc(lines, func(line []token) bool { return line[0].kind != optionToken })
		stack, rest, err := unstack(lines[top:])
		if err != nil {
			return nil, err
		}
		lines = slices.Concat(lines[:top], [][]token{stack}, rest)
	}
	var tokens []token
	for _, line := range lines {
		if len(tokens) > 0 && !continues(tokens[len(tokens)-1], line[0]) {
			tokens = append(tokens, operator(";", line[0].at))
		}
		tokens = append(tokens, line...)
	}
	return tokens, nil
}

func continues(last, next token) bool {
	return last.kind == operatorToken && !last.is(")") || next.kind == operatorToken && !next.is("(")
}

// A row is a line of the stacked layout: a word, and perhaps an operator.
type row struct {
	op   token
	word token
}

// unstack reads the stacked layout, and returns the lines that follow it.
func unstack(lines [][]token) (tokens []token, rest [][]token, err error) {
	rule := slices.IndexFunc(lines, isRuled)
	at := lines[rule][0].at
	if rule == 0 {
		return nil, nil, at.Errorf("there are no words above the ruled line")
	}
	if rule == len(lines)-1 {
		return nil, nil, at.Errorf("there is no result below the ruled line")
	}
	rows, err := readRows(markTimes(lines[:rule]), "+-*/")
	if err != nil {
		return nil, nil, err
	}
	tokens, rest = joinRows(rows, cmp.Or(lines[rule][0].text, "+")), lines[rule+1:]

	var steps []token
	if second := slices.IndexFunc(rest, isRuled); second > 1 && second < len(rest)-1 {
		if steps, err = partialProducts(tokens, rest[:second]); err != nil {
			return nil, nil, err
		}
		rest = rest[second+1:]
	}
	line := rest[0]
	if end := slices.IndexFunc(line, func(t token) bool { return t.is(";") }); end > 0 {
		line, rest = line[:end], slices.Concat([][]token{line[:end], line[end:]}, rest[1:])
	}
	result, err := readRow(line, "=")
	if err != nil {
		return nil, nil, err
	}
	if rest = rest[1:]; len(rest) > 0 && isRuled(rest[0]) {
		rest = rest[1:] // the result is underlined
	}
	return slices.Concat(tokens, []token{operator("=", at), result.word}, steps), rest, nil
}

// markTimes reads a lone x before the second of two rows as a times sign,
// unless it looks like the first letter of a word that is spaced out.
func markTimes(lines [][]token) [][]token {
	if len(lines) != 2 || len(lines[1]) < 2 || !strings.EqualFold(lines[1][0].text, "x") {
		return lines
	}
	x, next := lines[1][0], lines[1][1]
	hasOperator := slices.ContainsFunc(slices.Concat(lines...), func(t token) bool { return t.kind != wordToken })
	spacedOut := len(lines[0]) > 1 && (x.text == "X" || next.text != strings.ToUpper(next.text))
	if hasOperator || spacedOut {
		return lines
	}
	return [][]token{lines[0], slices.Concat([]token{operator("*", x.at)}, lines[1][1:])}
}

func readRows(lines [][]token, ops string) ([]row, error) {
	rows := make([]row, len(lines))
	for i, line := range lines {
		var err error
		if rows[i], err = readRow(line, ops); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// readRow reads a word, which may be spaced out, with one of the operators
// before or after it.
func readRow(line []token, ops string) (row, error) {
	var r row
	for i, t := range line {
		switch {
		case t.kind == wordToken && r.word.symbols == nil:
			r.word = t
		case t.kind == wordToken:
			r.word.symbols = append(r.word.symbols, t.symbols...)
		case t.kind == operatorToken && r.op.text == "" && strings.Contains(ops, t.text) && (i == 0 || i == len(line)-1):
			r.op = t
		default:
			return row{}, t.at.Errorf("unexpected %s: each row of a stacked sum is one word", t.describe())
		}
	}
	if r.word.symbols == nil {
		return row{}, line[0].at.Errorf("this row of the stacked sum has no word")
	}
	return r, nil
}

// joinRows puts an operator between each two rows: the lower row's own, or one
// that ends the upper row, or the usual one.
func joinRows(rows []row, usual string) []token {
	var tokens []token
	trails := func(r row) bool { return r.op.text != "" && r.op.at.Column > r.word.at.Column }
	signsTrail := trails(rows[0])
	for i, r := range rows {
		switch {
		case i == 0 && r.op.is("-") && !signsTrail:
			tokens = append(tokens, r.op)
		case i == 0:
		case signsTrail && trails(rows[i-1]):
			tokens = append(tokens, rows[i-1].op)
		case r.op.text != "":
			tokens = append(tokens, r.op)
		default:
			tokens = append(tokens, operator(usual, r.word.at))
		}
		tokens = append(tokens, r.word)
	}
	return tokens
}

// partialProducts reads the middle of a long multiplication: a row for each
// digit of the multiplier, from the right.
func partialProducts(product []token, lines [][]token) ([]token, error) {
	if len(product) != 3 || !product[1].is("*") || len(product[2].symbols) != len(lines) {
		return nil, lines[0][0].at.Errorf(
			"between two ruled lines there must be a partial product for each digit of a multiplier")
	}
	rows, err := readRows(lines, "+")
	if err != nil {
		return nil, err
	}
	var tokens []token
	for i, r := range rows {
		factor, at := product[2], r.word.at
		factor.symbols = factor.symbols[len(rows)-1-i:][:1]
		tokens = append(tokens, operator(";", at), product[0], product[1], factor, operator("=", at), r.word)
	}
	return tokens, nil
}
