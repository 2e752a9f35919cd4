package search

import (
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/model"
)

// A brancher decides what to guess.
type brancher struct {
	advised, helpers []model.Var
	// puzzle holds the puzzle variables. Those from open on are known to be fixed.
	puzzle []model.Var
	open   int
	// weights grow with the conflicts that a variable has a part in, by a bump that
	// itself grows, so that recent conflicts count for more.
	weights []uint64
	bump    uint64
	values  valueWeights
	// favourites are the values to try first: those of the node that came closest
	// to a solution, or those that annealing found.
	favourites []uint64
	fewestOpen int
	// restarted says that the puzzle has proved hard. From then on the weights know
	// better than the model's advice, and favourites are worth keeping.
	restarted bool
	style     style
	random    dice
}

// A style is how one run guesses.
type style int

const (
	// byVariables gives the most urgent variable its favourite value.
	byVariables style = iota
	// byPlaces lets a guess be a place for a value, as well as a value for a place.
	byPlaces
	// byValues weighs values as well as variables. It heads for conflicts, not for a
	// solution, which is the quick way through a whole tree.
	byValues
)

const (
	none       model.Var = -1
	firstBump            = 1 << 10
	bumpGrowth           = 64      // the bump grows by one part in so many
	maxBump              = 1 << 40 // leaves room to add and cross-multiply weights
)

func (b *brancher) reset(m *model.Model, seed uint64) {
	*b = brancher{
		advised: b.advised[:0], helpers: b.helpers[:0], puzzle: b.puzzle[:0],
		weights: b.weights[:0], favourites: b.favourites[:0],
		bump: firstBump, values: valueWeights{bump: firstValueBump}, fewestOpen: m.NumVars(),
	}
	b.random.Seed(seed, ^seed)
	for v := range model.Var(m.NumVars()) {
		b.weights, b.favourites = append(b.weights, firstBump), append(b.favourites, 0)
		if m.IsHelper(v) {
			b.helpers = append(b.helpers, v)
		} else {
			b.puzzle = append(b.puzzle, v)
		}
	}
	b.open = len(b.puzzle)
	for _, v := range m.SplitOrder() {
		if !m.IsHelper(v) {
			b.advised = append(b.advised, v)
		}
	}
}

// blame adds weight to the variables of a conflict, less to those that the last
// step fixed on the way there, and some to the values that it gave them.
func (b *brancher) blame(p *propagate.Propagator, last step) {
	for _, v := range p.Culprit() {
		b.weights[v] += b.bump
	}
	for v := range p.FixedSince(last.before) {
		b.weights[v] += b.bump / 2
		b.values.blame(p.Sets()[v])
	}
	b.values.age()
	if b.bump += b.bump / bumpGrowth; b.bump > maxBump {
		for v := range b.weights {
			b.weights[v] = b.weights[v]/(maxBump/firstBump) + 1
		}
		b.bump = firstBump
	}
}

// choose returns the next guess, or false if every variable is fixed.
func (b *brancher) choose(p *propagate.Propagator) (choice, bool) {
	sets := p.Sets()
	if b.dropFixed(sets); b.open == 0 {
		v, _ := b.tightest(sets, b.helpers)
		if v == none {
			return choice{}, false
		}
		return b.valueFor(v, sets), true
	}
	if b.style == byValues {
		return b.weightiest(sets), true
	}
	if b.restarted {
		b.remember(sets)
	} else if i := slices.IndexFunc(b.advised, func(v model.Var) bool { return bitset.Several(sets[v]) }); i >= 0 {
		return b.valueFor(b.advised[i], sets), true
	}
	v, best := b.tightest(sets, b.puzzle[:b.open])
	if b.style == byPlaces && best.candidates > 2 && len(b.helpers) == 0 {
		if c, ok := b.scarcest(p, best); ok {
			return c, true
		}
	}
	return b.valueFor(v, sets), true
}

func (b *brancher) dropFixed(sets []uint64) {
	open := 0
	for i, v := range b.puzzle[:b.open] {
		b.puzzle[i], b.puzzle[open] = b.puzzle[open], v
		if bitset.Several(sets[v]) {
			open++
		}
	}
	b.open = open
}

func (b *brancher) remember(sets []uint64) {
	if b.open < b.fewestOpen {
		b.fewestOpen = b.open
		for _, v := range b.puzzle[b.open:] {
			b.favourites[v] = sets[v]
		}
	}
}

// An urgency is the fraction weight / candidates.
type urgency struct{ weight, candidates uint64 }

func (u urgency) exceeds(other urgency) bool {
	return u.weight*other.candidates > other.weight*u.candidates
}

// tightest returns the most urgent of the open variables, or none.
func (b *brancher) tightest(sets []uint64, vars []model.Var) (model.Var, urgency) {
	chosen, best := none, urgency{0, 1}
	for _, v := range vars {
		if u := (urgency{b.weights[v], uint64(bits.OnesCount64(sets[v]))}); u.exceeds(best) && u.candidates > 1 {
			chosen, best = v, u
		}
	}
	return chosen, best
}

func (b *brancher) valueFor(v model.Var, sets []uint64) choice {
	if favourite := b.favourites[v] & sets[v]; favourite != 0 {
		return choice{v, favourite}
	}
	return choice{v, b.random.member(sets[v])}
}
