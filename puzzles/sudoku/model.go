package sudoku

import (
	"strconv"
	"sync"

	"github.com/clausal-sat/clausal/model"
)

// Model returns the puzzle's rules. Variable i is cell i of Cells, and each
// given is a clue named like "r1c2=9".
func (p *Puzzle) Model() (*model.Model, error) {
	if err := p.checkGrid(p.Givens); err != nil {
		return nil, err
	}
	m := sharedShape(shape{p.Size, p.Box}).Extend()
	for r, row := range p.Givens {
		for c, value := range row {
			if value != Blank {
				v := model.Var(r*p.Size + c)
				name := m.Name(v) + "=" + strconv.Itoa(value)
				m.Require(name, model.In{Var: v, Values: model.Of(value)}, m.NewClue(name))
			}
		}
	}
	return m, nil
}

type shape struct {
	size int
	box  Box
}

var shapes sync.Map

func sharedShape(s shape) *model.Model {
	m, ok := shapes.Load(s)
	if !ok {
		m, _ = shapes.LoadOrStore(s, s.model())
	}
	return m.(*model.Model)
}

func (s shape) model() *model.Model {
	m := new(model.Model)
	rows, columns, boxes := make([][]model.Var, s.size), make([][]model.Var, s.size), make([][]model.Var, s.size)
	for r := range s.size {
		for c := range s.size {
			v := m.NewVar(Cell{r + 1, c + 1}.String(), model.Range(1, s.size))
			b := r/s.box.Rows*s.box.Rows + c/s.box.Columns
			rows[r], columns[c], boxes[b] = append(rows[r], v), append(columns[c], v), append(boxes[b], v)
		}
	}
	for k, units := range [][][]model.Var{rows, columns, boxes} {
		for i, unit := range units {
			m.Require([]string{"row ", "column ", "box "}[k]+strconv.Itoa(i+1), model.AllDifferent{Vars: unit})
		}
	}
	return m
}
