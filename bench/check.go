package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var cageSum = regexp.MustCompile(`(?m)^cage: (\d+)`)

// mistypedKillers times check on the hard killers, with sums that are off by one. With
// one such sum the total gives it away, and with two that cancel it does not.
func mistypedKillers(b *bench) error {
	puzzles, err := readPuzzleTexts(b.path("variants/killer-hard.puzzle"))
	if err != nil {
		return err
	}
	heading("check on killer-hard, CPU on one core", "Puzzles", "Median", "Slowest", "Which")
	random := rand.New(rand.NewPCG(1, 2))
	for _, changes := range [][]int{{+1}, {-1}, {+1, -1}} {
		var times []time.Duration
		for _, text := range puzzles {
			m, err := b.measureOn(withSumsChanged(text, changes, random), "check")
			if err != nil {
				return err
			}
			times = append(times, m.cpu)
		}
		slowest := slices.Max(times)
		title, _, _ := strings.Cut(strings.TrimPrefix(puzzles[slices.Index(times, slowest)], "title: "), "\n")
		row(fmt.Sprintf("sums off by %+d", changes), len(times), middle(times), slowest, title)
	}
	return nil
}

// withSumsChanged adds each change to the sum of a different cage.
func withSumsChanged(text string, changes []int, random *rand.Rand) string {
	order := random.Perm(len(cageSum.FindAllString(text, -1)))
	return cageSum.ReplaceAllStringFunc(text, func(cage string) string {
		sum, _ := strconv.Atoi(cageSum.FindStringSubmatch(cage)[1]) // it is digits
		if order[0] < len(changes) {
			sum += changes[order[0]]
		}
		order = order[1:]
		return fmt.Sprint("cage: ", sum)
	})
}
