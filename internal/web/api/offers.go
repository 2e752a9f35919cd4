package api

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/setter/generate"
)

// An offer is a kind and size of game that the generator makes, with its difficulties.
type offer struct {
	Kind         string          `json:"kind"`
	Size         int             `json:"size"`
	Difficulties []explain.Level `json:"difficulties"`
}

var gameSizes = []int{4, 6, 8, 9, 12, 16}

// hardestGames has, for each kind and each of gameSizes, how many of the levels,
// from the easiest, are made within a few seconds. With 0, no such grid exists.
// "go test -run Offers -offers" makes every one of them.
var hardestGames = []struct {
	kind   string
	levels [6]int
}{
	{classic, [...]int{1, 4, 5, 5, 5, 5}},
	{generate.Killer, [...]int{1, 4, 5, 5, 3, 2}},
	{generate.Jigsaw, [...]int{2, 5, 5, 5, 5, 5}},
	{generate.Samurai, [...]int{0, 0, 0, 5, 0, 0}},
	{"diagonal", [...]int{1, 5, 5, 5, 5, 5}},
	{"windoku", [...]int{1, 5, 5, 5, 5, 5}},
	{"disjoint-groups", [...]int{1, 4, 5, 5, 5, 5}},
	{"anti-knight", [...]int{1, 2, 5, 5, 5, 5}},
	{"anti-king", [...]int{0, 5, 5, 5, 5, 5}},
	{"non-consecutive", [...]int{0, 5, 5, 5, 5, 5}},
}

func listOffers() (kinds []string, offers []offer) {
	for _, game := range hardestGames {
		kinds = append(kinds, game.kind)
		for i, size := range gameSizes {
			if n := game.levels[i]; n > 0 {
				offers = append(offers, offer{game.kind, size, slices.Clone(explain.Levels[:n])})
			}
		}
	}
	return kinds, offers
}
