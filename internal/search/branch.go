package search

import (
	"math/bits"
	"math/rand/v2"

	"github.com/clausal-sat/clausal/internal/presolve"
	"github.com/clausal-sat/clausal/model"
)

var K = struct {
	Depth, Patience, Places, Phase, Nodes, Split, Tie int
	Growth, Decay, Init                               float64
}{Nodes: -1, Depth: 3, Patience: 100, Places: 0, Growth: 1, Decay: 1.01, Init: 1, Split: 1}

// A brancher decides what to guess.
type brancher struct {
	advised, puzzle, helpers []model.Var
	// weights grow with the conflicts that a variable is part of, by a bump that
	// itself grows, so that recent conflicts count for more.
	weights []float32
	bump    float32
	saved   []uint64
	best    int
	random  rand.PCG
}

func (b *brancher) reset(m *model.Model, random rand.PCG) {
	*b = brancher{
		advised: b.advised[:0], puzzle: b.puzzle[:0], helpers: b.helpers[:0],
		weights: b.weights[:0], bump: 1, random: random, saved: b.saved[:0],
	}
	for v := range model.Var(m.NumVars()) {
		b.weights = append(b.weights, float32(K.Init))
		b.saved = append(b.saved, 0)
		if m.IsHelper(v) {
			b.helpers = append(b.helpers, v)
		} else {
			b.puzzle = append(b.puzzle, v)
		}
	}
	for _, v := range m.SplitOrder() {
		if !m.IsHelper(v) && K.Split > 0 {
			b.advised = append(b.advised, v)
		}
	}
}

func (b *brancher) blame(vars []model.Var) {
	for _, v := range vars {
		b.weights[v] += b.bump
	}
	if b.bump *= float32(K.Decay); b.bump > 1e20 {
		for v := range b.weights {
			b.weights[v] = max(b.weights[v]/b.bump, 1e-10)
		}
		b.bump = 1
	}
}

// choose returns the next guess, or false if every variable is fixed.
func (b *brancher) choose(p *presolve.Propagator) (choice, bool) {
	sets := p.Sets()
	for _, v := range b.advised {
		if several(sets[v]) {
			return choice{v, b.anyOf(sets[v])}, true
		}
	}
	if K.Phase > 0 {
		n := 0
		for _, set := range sets {
			if !several(set) {
				n++
			}
		}
		if K.Phase == 1 || n > b.best {
			b.best = n
			for v, set := range sets {
				if !several(set) {
					b.saved[v] = set
				}
			}
		}
	}
	v, score := b.tightest(sets, b.puzzle)
	if v < 0 {
		v, _ = b.tightest(sets, b.helpers)
	} else if K.Places > 0 && bits.OnesCount64(sets[v]) > 2 && len(b.helpers) == 0 {
		if c, ok := b.scarcest(p, score); ok {
			return c, true
		}
	}
	if v < 0 {
		return choice{}, false
	}
	if b.saved[v]&sets[v] != 0 {
		return choice{v, b.saved[v]}, true
	}
	return choice{v, b.anyOf(sets[v])}, true
}

// tightest returns the open variable with the most weight for each candidate, or -1.
func (b *brancher) tightest(sets []uint64, vars []model.Var) (best model.Var, score float32) {
	best = -1
	for _, v := range vars {
		if n := float32(bits.OnesCount64(sets[v])); n > 1 && b.weights[v] > score*n {
			best, score = v, b.weights[v]/n
			if K.Tie == 0 {
				score *= 1.00001
			}
		}
	}
	return best, score
}

func (b *brancher) scarcest(p *presolve.Propagator, score float32) (best choice, ok bool) {
	sets := p.Sets()
	for _, vars := range p.Groups() {
		var count [7]uint64
		var all uint64
		var weight float32
		open := 0
		for _, v := range vars {
			set := sets[v]
			if several(set) {
				open++
				all |= set
				weight += b.weights[v]
				for i := 0; set != 0; i++ {
					count[i], set = count[i]^set, count[i]&set
				}
			}
		}
		if open == 0 || bits.OnesCount64(all) != open {
			continue
		}
		places := 0
		for i := 6; i >= 0; i-- {
			if all&^count[i] != 0 {
				all &^= count[i]
			} else {
				places |= 1 << i
			}
		}
		if w := weight / float32(open*places); w > score*1.00001 {
			bit := b.anyOf(all)
			k := int(b.random.Uint64() % uint64(places))
			for _, v := range vars {
				if sets[v]&bit != 0 {
					if k == 0 || b.saved[v] == bit {
						best, ok, score = choice{v, bit}, true, w
					}
					if b.saved[v] == bit {
						break
					}
					k--
				}
			}
		}
	}
	return best, ok
}

// anyOf returns a random member of the set.
func (b *brancher) anyOf(set uint64) uint64 {
	skip, _ := bits.Mul64(b.random.Uint64(), uint64(bits.OnesCount64(set)))
	for range skip {
		set &= set - 1
	}
	return set & -set
}

func several(set uint64) bool { return set&(set-1) != 0 }
