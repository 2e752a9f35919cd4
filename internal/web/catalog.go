package web

import (
	"context"
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/setter/generate"
)

//go:generate go run mklevels.go

var (
	// Best times are filed by level number, so a level never changes.
	//go:embed levels.json
	levelsFile string
	//go:embed examples.txt
	examplesFile string
)

// A catalog lists what the page offers to choose from.
type catalog struct {
	Levels       []level            `json:"levels"`
	Examples     []example          `json:"examples"`
	Kinds        []string           `json:"kinds"`
	Sizes        []int              `json:"sizes"`
	Difficulties []explain.Level    `json:"difficulties"`
	Encodings    []encode.Encoding  `json:"encodings"`
	AtMostOnes   []encode.AtMostOne `json:"amo"`
	Exercises    []string           `json:"exercises"`
}

type level struct {
	Number     int           `json:"number"`
	Difficulty explain.Level `json:"difficulty"`
	Rating     float64       `json:"rating"`
	Puzzle     string        `json:"puzzle"`
}

type example struct {
	Name   string `json:"name"`
	Puzzle string `json:"puzzle"`
}

func serveCatalog(context.Context, struct{}) (catalog, error) {
	levels, err := readLevels()
	return catalog{
		Levels:   levels,
		Examples: readExamples(),
		Kinds: []string{
			classic, generate.Killer, generate.Jigsaw, generate.Samurai,
			"diagonal", "windoku", "disjoint-groups", "anti-knight", "anti-king", "non-consecutive",
		},
		Sizes:        []int{4, 6, 8, 9, 12, 16},
		Difficulties: explain.Levels,
		Encodings:    encode.Encodings(),
		AtMostOnes:   encode.AtMostOnes(),
		Exercises:    []string{"sudoku-9", "sudoku-4"},
	}, err
}

// readLevels spells each level as the read route does, so that the page knows
// a level however it was opened.
func readLevels() ([]level, error) {
	var file struct{ Levels []level }
	if err := json.Unmarshal([]byte(levelsFile), &file); err != nil {
		return nil, err
	}
	for i := range file.Levels {
		p, err := clausal.Parse(file.Levels[i].Puzzle)
		if err != nil {
			return nil, err
		}
		file.Levels[i].Puzzle = p.String()
	}
	return file.Levels, nil
}

// readExamples splits the file at its headings, which start with "== ".
func readExamples() []example {
	return listOf(strings.Split(examplesFile, "== ")[1:], func(section string) example {
		name, puzzle, _ := strings.Cut(section, "\n")
		return example{strings.TrimSpace(name), strings.TrimSpace(puzzle) + "\n"}
	})
}
