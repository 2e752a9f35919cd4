package clausal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// The header of a DIMACS file, which docs/dimacs.md specifies. It spells the
// variable map out, so that a file outlives any change to propagation or encoding.
const (
	headerMark    = "clausal-dimacs"
	headerVersion = 1
)

func preamble(format string, args ...any) cnf.Comment {
	return cnf.Comment{Before: cnf.Preamble, Text: fmt.Sprintf(format, args...)}
}

func (c *Compiled) header() []cnf.Comment {
	comments := []cnf.Comment{
		preamble("%s %d", headerMark, headerVersion),
		preamble("kind %s", c.Puzzle.Kind()),
		preamble("encoding %s", c.Options.Encoding),
	}
	if c.Options.AtMostOne != "" {
		comments = append(comments, preamble("amo %s", c.Options.AtMostOne))
	}
	if c.Options.Arithmetic != "" {
		comments = append(comments, preamble("arithmetic %s", c.Options.Arithmetic))
	}
	for line := range strings.Lines(c.Puzzle.String()) {
		comments = append(comments, preamble("puzzle %s", line))
	}
	for v, block := range c.Map {
		key := "var"
		if c.Model.IsHelper(model.Var(v)) {
			key = "helper"
		}
		comments = append(comments, preamble("%s %s =%s", key, c.Model.Name(model.Var(v)), spellBlock(block)))
	}
	return comments
}

// spellBlock writes " 1:10 4:11" for the values 1 and 4 on variables 10 and 11,
// and " 4" for a value that is fixed.
func spellBlock(block encode.Block) []byte {
	var text []byte
	for value := range block.Values.Values() {
		text = fmt.Appendf(text, " %d", value)
		if block.First != 0 {
			text = fmt.Appendf(text, ":%d", block.Lit(value))
		}
	}
	return text
}

func parseBlock(text string) (encode.Block, error) {
	var values []int
	var first cnf.Var
	for i, pair := range strings.Fields(text) {
		valueText, variableText, _ := strings.Cut(pair, ":")
		value, err := strconv.ParseInt(valueText, 10, 32)
		if err != nil || i > 0 && uint(int(value)-values[0]) >= model.MaxSpan {
			return encode.Block{}, fmt.Errorf("%.20q is not a value", pair)
		}
		if variable, err := strconv.ParseUint(variableText, 10, 30); err == nil && i == 0 {
			first = cnf.Var(variable)
		}
		values = append(values, int(value))
	}
	block := encode.Block{Values: model.Of(values...), First: first}
	if strings.TrimSpace(string(spellBlock(block))) != strings.Join(strings.Fields(text), " ") {
		return block, errors.New("its values and variables are not in order")
	}
	return block, nil
}

// A header is what the comments of a DIMACS file say.
type header struct {
	version int
	kind    string
	options encode.Options
	puzzle  strings.Builder
	blocks  map[string]encode.Block // by the name of a puzzle variable
}

func readHeader(file *cnf.File) (*header, error) {
	h := &header{blocks: map[string]encode.Block{}}
	for _, comment := range file.Comments {
		if err := h.readLine(comment.Text); err != nil {
			return nil, position(file, comment.Line).Errorf("%v", err)
		}
	}
	if h.version == 0 {
		return nil, position(file, 1).Errorf("there is no %q comment: only a file written by clausal encode, with its comments, says what its variables mean", headerMark)
	}
	return h, nil
}

func (h *header) readLine(text string) (err error) {
	switch key, rest, _ := strings.Cut(text, " "); {
	case key == headerMark:
		if h.version, err = strconv.Atoi(rest); err != nil || h.version < 1 || h.version > headerVersion {
			return fmt.Errorf("the file has format version %.20q, and this clausal reads up to %d: use a newer one", rest, headerVersion)
		}
	case h.version == 0: // somebody's own comments, above ours
	case key == "kind":
		h.kind = rest
	case key == "encoding":
		h.options.Encoding = encode.Encoding(rest)
	case key == "amo":
		h.options.AtMostOne = encode.AtMostOne(rest)
	case key == "arithmetic":
		h.options.Arithmetic = encode.Arithmetic(rest)
	case key == "puzzle":
		h.puzzle.WriteString(rest + "\n")
	case key == "var":
		if i := strings.LastIndex(rest, " ="); i >= 0 {
			if h.blocks[rest[:i]], err = parseBlock(rest[i+len(" ="):]); err != nil {
				return fmt.Errorf("the map of %.20q is damaged: %w", rest[:i], err)
			}
		}
	}
	return nil
}

func (h *header) parsePuzzle(file *cnf.File) (puzzles.Puzzle, error) {
	p, err := kind.Parse(h.kind, h.puzzle.String())
	if err != nil {
		return nil, position(file, 0).Errorf("the puzzle in the header is damaged: %v", err)
	}
	return p, nil
}
