package sudoku

import (
	"strconv"

	"github.com/clausal-sat/clausal/model"
)

// Model returns the puzzle's rules. Variable i is cell i of Cells. Each given
// is a clue named like "r1c2=9", and after them each of Clues is one, named as
// its String.
func (p *Puzzle) Model() (*model.Model, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	s := sharedShape(p)
	b := &builder{shape: s, m: s.base.Extend()}
	b.stateGivens(p.Givens)
	for _, clue := range p.Clues {
		b.name = clue.String()
		b.clues = []model.Clue{b.m.NewClue(b.name)}
		clueKinds[clue.Key].state(b, clue)
	}
	for _, name := range s.board.Rules {
		if unmarked := boardRules[name].unmarked; unmarked != nil {
			b.name, b.clues = name, nil
			unmarked(b, p.Clues)
		}
	}
	if len(p.Clues) > 0 {
		b.implySums()
	}
	return b.m, nil
}

func (b *builder) stateGivens(givens [][]int) {
	for r, row := range givens {
		for c, value := range row {
			if value > Blank {
				v := b.vars[r][c]
				name := b.m.Name(v) + "=" + strconv.Itoa(value)
				b.m.Require(name, model.In{Var: v, Values: model.Of(value)}, b.m.NewClue(name))
			}
		}
	}
}
