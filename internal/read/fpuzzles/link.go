// Package fpuzzles reads and writes the puzzles of f-puzzles: its JSON, its
// links, and the SudokuPad links that embed them. It fetches nothing.
package fpuzzles

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/lzstring"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// maxInflated caps the JSON in a link, in characters. A 64x64 jigsaw needs a
// twentieth of it.
const maxInflated = 4 << 20

// The payload of a link is lz-string's base64, so it holds "+" and "/", which
// net/url would take apart. Hence these patterns on the raw text.
var (
	// anyLink takes in links that will be refused, so that they get a reason.
	anyLink = source.Pattern(`^(?i:(https?|sudokupad)://|(www\.|beta\.)?(f-puzzles\.com|sudokupad\.app|app\.crackingthecryptic\.com)/)`)
	bareID  = source.Pattern(`^((fpuzzles|fpuz)[\w+/%]{16}|(scl|ctc|scf)N4I|N4I[A-Z0-9+/]{0,8}[a-z][\w+/%]{12})`)

	fpuzzlesLink  = source.Pattern(`^(?i:(?:https?://)?(?:www\.)?f-puzzles\.com)/[^?]*\?(?:[^#]*&)?load=([^&#]*)`)
	sudokuPadLink = source.Pattern(`^(?i:(?:https?://)?(?:www\.|beta\.)?(?:sudokupad\.app|app\.crackingthecryptic\.com)(?:/sudoku)?|sudokupad://puzzle)/?(?:\?(?:[^#]*&)?puzzleid=)?`)
	puzzleID      = source.Pattern(`^(?:fpuzzles|fpuz|(N4I))([^?&#]*)`)
	otherFormat   = source.Pattern(`^(scl|ctc|scf).{16}`)
)

const needed = "a full link is needed, one that starts with f-puzzles.com/?load= or sudokupad.app/fpuzzles"

// Detect reports whether the text is meant as a link or as f-puzzles JSON.
func Detect(text string) bool {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "{") {
		return strings.Contains(text, `"size"`)
	}
	// The cheap tests spare most other texts the compiling of the patterns.
	return strings.Contains(text, "/") && anyLink().MatchString(text) || strings.IndexAny(text, "fscN") == 0 && bareID().MatchString(text)
}

// Parse reads one link or one JSON object. A rule that is only drawn or put into
// words is carried as unapplied. Any other that has no counterpart here is an error.
func Parse(text string) (*sudoku.Puzzle, error) {
	link := strings.TrimSpace(text)
	if strings.HasPrefix(link, "{") {
		return parseJSON(text)
	}
	payload, err := payloadOf(link)
	if err != nil {
		return nil, err
	}
	if text, err = inflate(payload); err != nil {
		return nil, err
	}
	return parseJSON(text)
}

func payloadOf(link string) (string, error) {
	if match := fpuzzlesLink().FindStringSubmatch(link); match != nil {
		return match[1], nil
	}
	id := sudokuPadLink().ReplaceAllString(link, "")
	if match := puzzleID().FindStringSubmatch(id); match != nil {
		return match[1] + match[2], nil
	}
	if match := otherFormat().FindStringSubmatch(id); match != nil {
		return "", fmt.Errorf("the link is in SudokuPad's own format %q; %s", match[1], needed)
	}
	return "", errors.New("the link holds no puzzle, and nothing is fetched; " + needed)
}

var errDamaged = errors.New("damaged link: it is cut short or was changed on its way; copy it again in full")

func inflate(payload string) (string, error) {
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return "", errDamaged
	}
	text, err := lzstring.Decompress(strings.ReplaceAll(payload, " ", "+"), maxInflated)
	switch {
	case errors.Is(err, lzstring.ErrTooLarge):
		return "", fmt.Errorf("the link inflates to more than %d characters", maxInflated)
	case err != nil || !json.Valid([]byte(text)):
		return "", errDamaged
	}
	return text, nil
}

// Link returns the puzzle as an f-puzzles link.
func Link(p *sudoku.Puzzle) (string, error) {
	text, err := JSON(p)
	if err != nil {
		return "", err
	}
	return "https://www.f-puzzles.com/?load=" + lzstring.Compress(text), nil
}

// SudokuPadLink returns the puzzle as a SudokuPad link.
func SudokuPadLink(p *sudoku.Puzzle) (string, error) {
	text, err := JSON(p)
	if err != nil {
		return "", err
	}
	return "https://sudokupad.app/?puzzleid=fpuzzles" + url.QueryEscape(lzstring.Compress(text)), nil
}
