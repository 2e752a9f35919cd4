package clausal

import (
	"fmt"
	"slices"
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
	headerMark = "clausal-dimacs"
	// A file has version 1 unless a variable needs more than a run of Booleans.
	headerVersion = 2
)

func preamble(format string, args ...any) cnf.Comment {
	return cnf.Comment{Before: cnf.Preamble, Text: fmt.Sprintf(format, args...)}
}

func (c *Compiled) header() []cnf.Comment {
	version := 1
	if slices.ContainsFunc(c.Map, func(block encode.Block) bool { return block.Code != nil }) {
		version = headerVersion
	}
	comments := []cnf.Comment{
		preamble("%s %d", headerMark, version),
		preamble("kind %s", c.Puzzle.Kind()),
		preamble("encoding %s", c.Options.Encoding),
	}
	if c.Options.AtMostOne != "" {
		comments = append(comments, preamble("amo %s", c.Options.AtMostOne))
	}
	if c.Options.Arithmetic != "" {
		comments = append(comments, preamble("arithmetic %s", c.Options.Arithmetic))
	}
	if c.Options.Cardinality != "" {
		comments = append(comments, preamble("cardinality %s", c.Options.Cardinality))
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

// A header is what the comments of a DIMACS file say.
type header struct {
	version   int
	kind      string
	options   encode.Options
	puzzle    strings.Builder
	variables []variableLine
}

type variableLine struct {
	name     string
	isHelper bool
	block    encode.Block
}

func readHeader(file *cnf.File) (*header, error) {
	h := new(header)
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
	case key == "cardinality":
		h.options.Cardinality = encode.Cardinality(rest)
	case key == "puzzle":
		h.puzzle.WriteString(rest + "\n")
	case key == "var" || key == "helper":
		if i := strings.LastIndex(" "+rest, " ="); i >= 0 { // a name may be empty
			line := variableLine{name: rest[:max(0, i-1)], isHelper: key == "helper"}
			if line.block, err = parseBlock(rest[i+len("="):]); err == nil {
				h.variables = append(h.variables, line)
			} else if !line.isHelper { // helpers can be worked out afresh
				return fmt.Errorf("the map of %.20q is damaged: %w", line.name, err)
			}
		}
	}
	return nil
}

func (h *header) parsePuzzle(file *cnf.File) (puzzles.Puzzle, error) {
	if !kind.Known(h.kind) && len(h.variables) > 0 {
		return newForeign(h), nil
	}
	p, err := kind.Parse(h.kind, h.puzzle.String())
	if err != nil {
		return nil, position(file, 0).Errorf("the puzzle in the header is damaged: %v", err)
	}
	return p, nil
}
