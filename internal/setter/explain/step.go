package explain

import (
	"encoding/json"
	"strings"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A Step is one deduction.
type Step struct {
	Technique string  `json:"technique"`
	Rating    float64 `json:"rating"`
	// Text says what the step does and why, for a player.
	Text  string      `json:"text"`
	Place []Candidate `json:"place"`
	// Eliminate leaves out what a placement plainly rules out: the cell's other
	// values, and its value in the cells that it sees.
	Eliminate []Candidate `json:"eliminate"`
	// Cells are those that the step rests on, and Candidates form its pattern.
	Cells      []Cell      `json:"cells"`
	Candidates []Candidate `json:"candidates,omitempty"`
	// Chain is the reasoning of a chain or contradiction, from its supposition on.
	Chain []Link `json:"chain,omitempty"`
}

// A Link is one inference of a chain. It holds only if the supposition does.
// The last link of a contradiction may have no candidates.
type Link struct {
	Text      string      `json:"text"`
	Place     []Candidate `json:"place,omitempty"`
	Eliminate []Candidate `json:"eliminate,omitempty"`
	// Chain is the nested contradiction that justifies the link.
	Chain []Link `json:"chain,omitempty"`
}

// A Cell is a variable of the model: a cell of a grid, or else a letter or a
// carry, whose Row and Column are 0.
type Cell struct {
	Var         model.Var
	Name        string
	Row, Column int
}

// CellOf returns the Cell of a variable.
func CellOf(m *model.Model, v model.Var) Cell {
	cell := Cell{Var: v, Name: meta.Label(m, v)}
	if at := meta.PositionOf(m, v); at.IsCell() {
		cell.Row, cell.Column = at.Row, at.Column
	}
	return cell
}

// MarshalJSON writes [row, column], or the name of a letter.
func (c Cell) MarshalJSON() ([]byte, error) {
	if c.Row == 0 {
		return json.Marshal(c.Name)
	}
	return json.Marshal([]int{c.Row, c.Column})
}

// A Candidate is a value that a cell might take.
type Candidate struct {
	Cell
	Value int
}

// MarshalJSON writes [row, column, value], or [letter, value].
func (c Candidate) MarshalJSON() ([]byte, error) {
	if c.Row == 0 {
		return json.Marshal([]any{c.Name, c.Value})
	}
	return json.Marshal([]int{c.Row, c.Column, c.Value})
}

// String returns the technique and the sentence, then the chain, a link a line.
func (s Step) String() string {
	var text strings.Builder
	text.WriteString(s.Technique + ": " + s.Text)
	writeChain(&text, s.Chain, "\n    ")
	return text.String()
}

func writeChain(text *strings.Builder, chain []Link, margin string) {
	for _, link := range chain {
		text.WriteString(margin + link.Text)
		writeChain(text, link.Chain, margin+"  ")
	}
}
