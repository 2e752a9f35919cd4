package explain

import (
	"math"
	"slices"
)

// A difficulty is a rating in tenths, so that it compares exactly.
type difficulty int

const highest difficulty = 115

func difficultyOf(rating float64) difficulty {
	return difficulty(math.Round(min(rating, MaxRating) * 10))
}

func (d difficulty) rating() float64 { return float64(d) / 10 }

// A Level is a band of ratings.
type Level string

// The levels, with what each one adds in a classic grid.
const (
	Easy    Level = "easy"    // singles
	Medium  Level = "medium"  // locked candidates and naked pairs
	Hard    Level = "hard"    // the other named patterns
	Expert  Level = "expert"  // chains
	Extreme Level = "extreme" // contradictions
)

// Levels lists the levels, easiest first.
var Levels = []Level{Easy, Medium, Hard, Expert, Extreme}

// levelStarts holds the least difficulty of each level, and of none.
var levelStarts = []difficulty{0, 25, 32, 60, 76, highest + 1}

// LevelOf returns the level of a rating.
func LevelOf(rating float64) Level {
	above, _ := slices.BinarySearch(levelStarts[1:], difficultyOf(rating)+1)
	return Levels[above]
}

// Range returns the least and the greatest rating of one of the Levels.
func (l Level) Range() (least, greatest float64) {
	i := slices.Index(Levels, l)
	return levelStarts[i].rating(), (levelStarts[i+1] - 1).rating()
}
