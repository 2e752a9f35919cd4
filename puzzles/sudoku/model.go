package sudoku

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// Model returns the puzzle's rules. Variable i is cell i of Cells. Each given
// is a clue named like "r1c2=9", and after them each of Clues is one, named as
// its String, or by its name if it is a require that has one.
func (p *Puzzle) Model() (*model.Model, error) {
	own, err := p.validate()
	if err != nil {
		return nil, err
	}
	s := sharedShape(p)
	base := s.base
	if own != nil {
		base = own.base
	}
	b := &builder{shape: s, m: base.Extend(), own: own, stored: p.stored}
	meta.Of(b.m).Unapplied = p.Unapplied
	b.stateGivens(p.Givens)
	for _, clue := range p.Clues {
		name, kind := clue.name(), clueKinds[clue.Key]
		b.rule = meta.With(
			model.Rule{Name: name, Clues: []model.Clue{b.m.NewClue(name)}},
			meta.Rule{Role: meta.RoleMark, Gloss: kind.gloss, Label: kind.label(clue)},
		)
		kind.state(b, clue)
	}
	for _, name := range s.board.Rules {
		if unmarked := boardRules[name].unmarked; unmarked != nil {
			b.rule = boardRules[name].template(name)
			unmarked(b, p.Clues)
		}
	}
	if len(p.Clues) > 0 {
		b.implySums()
		b.implyCombined()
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
			given := model.In{Var: v, Values: model.Of(value)}
			b.m.AddRule(meta.With(
				model.Rule{Name: name, Constraint: given, Clues: slices.Clip(clues[len(clues)-1:])},
				meta.Rule{Role: meta.RoleGiven},
			))
		}
	}
}
