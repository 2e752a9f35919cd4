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
	// phases are the values to try first: those of the node that came closest
	// to a solution, or those that annealing found.
	phases     []uint64
	fewestOpen int
	// restarted says that the puzzle has proved hard. From then on the weights know
	// better than the model's advice, and phases are worth keeping.
	restarted bool
	heuristic heuristic
	random    seededRandom
}

// A heuristic is how one run guesses.
type heuristic int

const (
	// byVariables gives the variable with the highest score its saved phase.
	byVariables heuristic = iota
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
		weights: b.weights[:0], phases: b.phases[:0],
		bump: firstBump, values: valueWeights{bump: firstValueBump}, fewestOpen: m.NumVars(),
	}
	b.random.Seed(seed, ^seed)
	for v := range model.Var(m.NumVars()) {
		b.weights, b.phases = append(b.weights, firstBump), append(b.phases, 0)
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

// bumpWeights adds weight to the variables of a conflict, less to those that the last
// step fixed on the way there, and some to the values that it gave them.
func (b *brancher) bumpWeights(p *propagate.Propagator, last step) {
	for _, v := range p.Culprit() {
		b.weights[v] += b.bump
	}
	for v := range p.FixedSince(last.before) {
		b.weights[v] += b.bump / 2
		b.values.bumpWeights(p.Sets()[v])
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
	if b.heuristic == byValues {
		return b.heaviestPair(sets), true
	}
	if b.restarted {
		b.remember(sets)
	} else if i := slices.IndexFunc(b.advised, func(v model.Var) bool { return bitset.Several(sets[v]) }); i >= 0 {
		return b.valueFor(b.advised[i], sets), true
	}
	v, best := b.tightest(sets, b.puzzle[:b.open])
	if b.heuristic == byPlaces && best.candidates > 2 && len(b.helpers) == 0 {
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
			b.phases[v] = sets[v]
		}
	}
}

// A score is the fraction weight / candidates, as in the heuristic dom/wdeg (Boussemart
// and others, 2004). The variable with the highest is guessed first.
type score struct{ weight, candidates uint64 }

func (u score) exceeds(other score) bool {
	return u.weight*other.candidates > other.weight*u.candidates
}

// tightest returns the open variable with the highest score, or none.
func (b *brancher) tightest(sets []uint64, vars []model.Var) (model.Var, score) {
	chosen, best := none, score{0, 1}
	for _, v := range vars {
		if u := (score{b.weights[v], uint64(bits.OnesCount64(sets[v]))}); u.exceeds(best) && u.candidates > 1 {
			chosen, best = v, u
		}
	}
	return chosen, best
}

func (b *brancher) valueFor(v model.Var, sets []uint64) choice {
	if phase := b.phases[v] & sets[v]; phase != 0 {
		return choice{v, phase}
	}
	return choice{v, b.random.member(sets[v])}
}
