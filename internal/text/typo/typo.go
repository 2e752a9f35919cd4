// Package typo finds the known name that a mistyped one stands for.
package typo

// longest bounds the part of a word that is compared, since the cost is quadratic.
const longest = 64

// Nearest returns the known name that is most like the word, or "" if none is known.
func Nearest(word string, known []string) string {
	// A changed letter counts double, so that a name which is only cut short or
	// drawn out, such as "knight" or "thermometer", stays near.
	const change = 2
	best, least := "", 0
	for _, name := range known {
		if d := distance(word, name, change); best == "" || d < least {
			best, least = name, d
		}
	}
	return best
}

// IsSlip reports whether the word is the name, but for at most one letter that is
// added, left out, changed, or swapped with the next.
func IsSlip(word, name string) bool { return distance(word, name, 1) <= 1 }

// distance returns the least cost of turning a into b. To add or drop a letter
// costs 1, and to change one or swap two costs change.
func distance(a, b string, change int) int {
	a, b = a[:min(len(a), longest)], b[:min(len(b), longest)]
	var rows [3][longest + 1]int // the costs for the last three prefixes of a
	for i := 0; i <= len(a); i++ {
		row, above, twoAbove := &rows[i%3], &rows[(i+2)%3], &rows[(i+1)%3]
		for j := 0; j <= len(b); j++ {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			default:
				row[j] = min(above[j]+1, row[j-1]+1, above[j-1]+change)
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					row[j] = min(row[j], twoAbove[j-2]+change)
				}
			}
		}
	}
	return rows[len(a)%3][len(b)]
}
