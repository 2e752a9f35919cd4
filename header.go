package clausal

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/puzzles"
)

func preamble(format string, args ...any) cnf.Comment { return header.Comment(format, args...) }

func (c *Compiled) header() []cnf.Comment {
	return header.Of(c.Puzzle, c.Model, c.Options, c.Map).Comments()
}

// A fileHeader is what the comments of a DIMACS file say.
type fileHeader struct {
	*header.Header
	options encode.Options
}

func readHeader(file *cnf.File) (*fileHeader, error) {
	h, err := header.Read(file)
	if err != nil {
		return nil, err
	}
	return &fileHeader{h, h.Options}, nil
}

func (h *fileHeader) parsePuzzle(file *cnf.File) (puzzles.Puzzle, error) {
	if !kind.Known(h.Kind) && len(h.Variables) > 0 {
		return newForeign(h.Header), nil
	}
	p, err := kind.Parse(h.Kind, h.Text)
	if err != nil {
		return nil, position(file, 0).Errorf("the puzzle in the header is damaged: %v", err)
	}
	return p, nil
}
