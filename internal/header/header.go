// Package header writes and reads the comments that make a DIMACS file describe itself,
// as docs/dimacs.md specifies them. They spell out which Booleans stand for each variable,
// so that a file outlives any change to propagation or encoding.
package header

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

const (
	puzzleMark = "clausal-dimacs"
	// A file has version 1 unless a variable needs more than a run of Booleans.
	newestVersion = 2
)

// A Header says what a formula was made from, and what its variables mean.
type Header struct {
	// Kind and Text are those of the puzzle.
	Kind, Text string
	Options    encode.Options
	Variables  []Variable
}

// A Variable is one of the puzzle's model, with the Booleans that spell its value.
type Variable struct {
	Name             string
	IsHelper, IsBool bool
	encode.Block
}

// Marked is the ability of a kind whose text in a header is not its String: it must say
// which of two meanings it has, or leave something out.
type Marked interface{ HeaderText() string }

// Of returns the header for an encoding of m, which is the puzzle's model.
func Of(p puzzles.Puzzle, m *model.Model, options encode.Options, blocks encode.Map) *Header {
	h := &Header{Kind: p.Kind(), Text: p.String(), Options: options, Variables: make([]Variable, len(blocks))}
	if marked, ok := kind.Can[Marked](p); ok {
		h.Text = marked.HeaderText()
	}
	for v := range model.Var(len(blocks)) {
		h.Variables[v] = Variable{m.Name(v), m.IsHelper(v), m.IsBool(v), blocks[v]}
	}
	return h
}

// Map returns the blocks of the variables.
func (h *Header) Map() encode.Map {
	blocks := make(encode.Map, len(h.Variables))
	for i, v := range h.Variables {
		blocks[i] = v.Block
	}
	return blocks
}

// An option is one that a header records, under its key.
type option struct {
	key   string
	value *string
}

func (h *Header) options() []option {
	o := &h.Options
	return []option{
		{"encoding", (*string)(&o.Encoding)},
		{"amo", (*string)(&o.AtMostOne)},
		{"arithmetic", (*string)(&o.Arithmetic)},
		{"cardinality", (*string)(&o.Cardinality)},
	}
}

// Comment returns a comment that stands above the "p cnf" line.
func Comment(format string, args ...any) cnf.Comment {
	return cnf.Comment{Before: cnf.Preamble, Text: fmt.Sprintf(format, args...)}
}

// Comments spells the header.
func (h *Header) Comments() []cnf.Comment {
	version := 1
	if slices.ContainsFunc(h.Variables, func(v Variable) bool { return v.Code != nil }) {
		version = newestVersion
	}
	comments := []cnf.Comment{Comment("%s %d", puzzleMark, version), Comment("kind %s", h.Kind)}
	for _, o := range h.options() {
		if *o.value != "" {
			comments = append(comments, Comment("%s %s", o.key, *o.value))
		}
	}
	for line := range strings.Lines(h.Text) {
		comments = append(comments, Comment("puzzle %s", line))
	}
	for _, v := range h.Variables {
		key := "var"
		if v.IsHelper {
			key = "helper"
		}
		comments = append(comments, Comment("%s %s =%s", key, v.Name, spellBlock(v.Block)))
		if v.IsBool && !v.IsHelper && !isBoolBlock(v.Block) {
			comments = append(comments, Comment("%s %s", boolMark, v.Name))
		}
	}
	return comments
}

// SameMap reports whether two headers spell each variable alike. The names of helpers may differ.
func (h *Header) SameMap(other *Header) bool {
	return slices.EqualFunc(h.Variables, other.Variables, func(a, b Variable) bool {
		return (a.Name == b.Name || a.IsHelper && b.IsHelper) && bytes.Equal(spellBlock(a.Block), spellBlock(b.Block))
	})
}

// Has reports whether the file has a header. The file may be nil.
func Has(file *cnf.File) bool { return file != nil && findMark(file, puzzleMark) >= 0 }

// findMark returns the place of the comment that starts a header, or -1.
func findMark(file *cnf.File, mark string) int {
	return slices.IndexFunc(file.Comments, func(c cnf.Comment) bool { return strings.HasPrefix(c.Text, mark+" ") })
}

func checkVersion(text string, newest int) error {
	if version, err := strconv.Atoi(text); err != nil || version < 1 || version > newest {
		return fmt.Errorf("the file has format version %.20q, and this clausal reads up to %d: use a newer one", text, newest)
	}
	return nil
}

// Read returns the file's header. Comments above it, and any that it does not know, are
// somebody else's.
func Read(file *cnf.File) (*Header, error) {
	first := findMark(file, puzzleMark)
	if first < 0 {
		return nil, source.Position{File: file.Name, Line: 1}.Errorf(
			"there is no %q comment: only a file written by clausal encode, with its comments, says what its variables mean", puzzleMark)
	}
	h := new(Header)
	var text strings.Builder
	for _, comment := range file.Comments[first:] {
		if key, rest, _ := strings.Cut(comment.Text, " "); key == "puzzle" {
			text.WriteString(rest + "\n")
		} else if err := h.readLine(key, rest); err != nil {
			return nil, source.Position{File: file.Name, Line: comment.Line}.Errorf("%v", err)
		}
	}
	h.Text = text.String()
	return h, nil
}

func (h *Header) readLine(key, rest string) error {
	switch key {
	case puzzleMark:
		return checkVersion(rest, newestVersion)
	case "kind":
		h.Kind = rest
	case "var", "helper":
		return h.readVariable(rest, key == "helper")
	case boolMark:
		if last := len(h.Variables) - 1; last >= 0 && h.Variables[last].Name == rest {
			h.Variables[last].IsBool = true
		}
	default:
		for _, o := range h.options() {
			if o.key == key {
				*o.value = rest
			}
		}
	}
	return nil
}

func (h *Header) readVariable(line string, isHelper bool) error {
	equals := strings.LastIndex(" "+line, " =") // a name may be empty
	if equals < 0 {
		return nil
	}
	name := line[:max(0, equals-1)]
	block, err := parseBlock(line[equals+len("="):])
	if err == nil {
		h.Variables = append(h.Variables, Variable{name, isHelper, isBoolBlock(block), block})
	} else if !isHelper { // helpers can be worked out afresh
		return fmt.Errorf("the map of %.20q is damaged: %w", name, err)
	}
	return nil
}
