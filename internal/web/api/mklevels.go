//go:build ignore

// Mklevels writes levels.json, unless it exists. Players' best times refer to
// its levels, so a later generator must not replace them.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/setter/generate"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

const (
	file    = "levels.json"
	perBand = 8
	// poolSize puzzles are made for each band, and the levels are spread over them.
	poolSize = 40
)

type rated struct {
	explain.Rating
	line string
}

func main() {
	if _, err := os.Stat(file); err == nil {
		return
	}
	var lines []string
	for _, difficulty := range explain.Levels {
		pool := makePool(difficulty)
		for i := range perBand {
			level := pool[i*(poolSize-1)/perBand]
			lines = append(lines, fmt.Sprintf(`{"number": %d, "difficulty": %q, "rating": %.1f, "puzzle": %q}`,
				len(lines)+1, difficulty, level.Value, level.line))
		}
	}
	text := "{\"version\": 1, \"levels\": [\n" + strings.Join(lines, ",\n") + "\n]}\n"
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		log.Fatal(err)
	}
}

// makePool returns puzzles of one difficulty, by rating and then by blanks.
func makePool(difficulty explain.Level) (pool []rated) {
	for i := range poolSize {
		o := generate.Options{Batch: generate.Batch{Seed: uint64(i + 1)}, Difficulty: difficulty}
		if difficulty == explain.Easy {
			o.Clues = new(46 - i/2) // ratings differ little here, but beginners feel every blank
		}
		for made, err := range generate.Sudoku(context.Background(), o) {
			if err != nil {
				log.Fatal(err)
			}
			pool = append(pool, rate(made.Puzzle.(*sudoku.Puzzle)))
		}
	}
	slices.SortStableFunc(pool, func(a, b rated) int {
		return cmp.Or(cmp.Compare(a.Value, b.Value), strings.Count(a.line, ".")-strings.Count(b.line, "."))
	})
	return pool
}

func rate(p *sudoku.Puzzle) rated {
	m, err := p.Model()
	if err != nil {
		log.Fatal(err)
	}
	rating, err := explain.Rate(context.Background(), m)
	if err != nil {
		log.Fatal(err)
	}
	var line strings.Builder
	for _, given := range slices.Concat(p.Givens...) {
		line.WriteString(strconv.Itoa(given))
	}
	return rated{rating, strings.ReplaceAll(line.String(), "0", ".")}
}
