package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func TestRandomGames(t *testing.T) {
	p := open(t, "levels")
	p.click(`[aria-label="Random game, medium"]`)
	p.says("#game-title", "9×9 sudoku")
	p.click(`#play-page [data-opens="new-dialog"]`)
	p.fill("#new-kind", "killer")
	p.fill("#new-size", "6")
	p.fill("#new-difficulty", "")
	p.click("#new-dialog .primary")
	p.says("#game-title", "6×6 killer")
	p.wait(`$$("#game-board .cell").length === 36 && $$("#game-board svg text").length > 5`)
	p.wait(`$(%q).ariaLabel.includes("cage")`, cell("r1c1"))
	p.click(`nav [href="#levels"]`)
	p.says("#saved-list", "6×6 killer")
	p.click(`[aria-label="Delete 6×6 killer"]`)
	p.wait(`$$("#saved-list a").length === 1`)
}

func TestPasteAndOpen(t *testing.T) {
	p := open(t, "levels")
	p.click(`#levels-page [data-opens="open-dialog"]`)
	p.fill("#open-text", "size: 4\nrules: diagonl")
	p.click("#open-dialog .primary")
	p.says("#open-dialog output", "Line 2")
	p.fill("#open-text", "layout: samurai")
	p.click("#open-dialog .primary")
	p.wait(`$$("#game-board .cell").length === 369`)

	utf16 := "\xff\xfe" + strings.Join(strings.Split(smallSolved+"\r\n"+small+"\r\n", ""), "\x00") + "\x00"
	p.click(`#play-page [data-opens="open-dialog"]`)
	p.upload("#open-file", utf16)
	p.says("#open-dialog output", "2 puzzles")
	p.fill("#open-number", "2")
	p.click("#open-dialog .primary")
	p.shows(small)
}

func TestPlayACryptarithm(t *testing.T) {
	p := open(t, with("play", "TO + GO = OUT"))
	for letter, digit := range map[string]string{"T": "2", "O": "1", "G": "8", "U": "0"} {
		p.click(cell(letter))
		p.keys(digit)
	}
	p.says("#game-message", "Solved in")
}

func TestSharedLinkAndItsTitle(t *testing.T) {
	const title = `<img src=x onerror=alert(1)> & <b>co</b>`
	p := open(t, with("play", "title: "+title+"\ngrid:\n1..4\n.4..\n...3\n..2."))
	p.click("#share")
	_, fragment, _ := strings.Cut(eval[string](p, `$("#share-link").value`), "#")

	friend := open(t, fragment)
	friend.shows(small)
	friend.says("#game-title", title)
	friend.click(`nav [href="#levels"]`)
	friend.says("#saved-list", title)
	friend.wait(`!$("main img, #game-title b, #saved-list b")`)
}

func TestBrokenLinkLeavesAUsablePage(t *testing.T) {
	p := open(t, with("play", "size: many"))
	p.says("#notice", "Line 1")
	p.click("#notice-close", `[href="#level=2"]`)
	p.says("#game-title", "Level 2")
}

func TestThemeAndPrint(t *testing.T) {
	const isDark = `(getComputedStyle(document.documentElement).colorScheme === "dark")`
	p := open(t, with("play", small))
	p.click("#theme")
	p.reload()
	p.wait(isDark)

	eval[bool](p, `!!(window.print = () => (window.printed = true))`)
	p.click("#print")
	p.wait(`window.printed`)
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}); err != nil {
		t.Fatal(err)
	}
	p.visible(cell("r1c1"))
	p.wait(`!` + isDark + ` && !$$("button, nav").some((e) => e.checkVisibility())`)
}
