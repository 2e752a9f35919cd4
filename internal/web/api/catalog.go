package api

import (
	"context"
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/examples"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/setter/explain"
)

var (
	// The levels are eight puzzles of each difficulty from package generate, in rising order of
	// rating. Best times are filed by level number, so a level never changes.
	//go:embed levels.json
	levelsFile string
	//go:embed examples.txt
	examplesFile string
	//go:embed formulas.txt
	formulasFile string
)

// A catalog lists what the page offers to choose from.
type catalog struct {
	Levels        []level              `json:"levels"`
	Examples      []example            `json:"examples"`
	Problems      []example            `json:"problems"`
	Offers        []offer              `json:"offers"`
	Cardinalities []encode.Cardinality `json:"cardinalities"`
	Kinds         []string             `json:"kinds"`
	Sizes         []int                `json:"sizes"`
	Difficulties  []explain.Level      `json:"difficulties"`
	Encodings     []encode.Encoding    `json:"encodings"`
	AtMostOnes    []encode.AtMostOne   `json:"amo"`
	Exercises     []string             `json:"exercises"`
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
	// Kind is set for a model or formulas.
	Kind string `json:"kind,omitempty"`
}

func serveCatalog(context.Context, struct{}) (catalog, error) {
	levels, err := readLevels()
	kinds, offers := listOffers()
	return catalog{
		Levels:        levels,
		Examples:      readExamples(examplesFile, ""),
		Problems:      append(lists.Map(examples.All(), modelExample), readExamples(formulasFile, "formula")...),
		Offers:        offers,
		Kinds:         kinds,
		Sizes:         gameSizes,
		Cardinalities: encode.Cardinalities(),
		Difficulties:  explain.Levels,
		Encodings:     encode.Encodings(),
		AtMostOnes:    encode.AtMostOnes(),
		Exercises:     []string{"sudoku-9", "sudoku-4"},
	}, err
}

func modelExample(e examples.Example) example { return example{e.Name, e.Text, ground.Kind} }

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

// readExamples splits a file at its headings, which start with "== ".
func readExamples(file, kind string) []example {
	return lists.Map(strings.Split(file, "== ")[1:], func(section string) example {
		name, puzzle, _ := strings.Cut(section, "\n")
		return example{strings.TrimSpace(name), strings.TrimSpace(puzzle) + "\n", kind}
	})
}
