package sudoku

import (
	"slices"
	"strconv"
	"strings"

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

// stateGivens is most of the cost of a classic puzzle's model, so the givens'
// names share one buffer, and their lists of clues another.
func (b *builder) stateGivens(givens [][]int) {
	const usual = 32
	var names strings.Builder
	names.Grow(usual * len("r1c1=1"))
	clues := make([]model.Clue, 0, usual)
	for r, row := range givens {
		for c, value := range row {
			if value <= Blank {
				continue
			}
			v, start := b.vars[r][c], names.Len()
			names.WriteString(b.m.Name(v))
			names.WriteByte('=')
			names.WriteString(strconv.Itoa(value))
			name := names.String()[start:]
			clues = append(clues, b.m.NewClue(name))
			b.m.Require(name, model.In{Var: v, Values: model.Of(value)}, slices.Clip(clues[len(clues)-1:])...)
		}
	}
}
