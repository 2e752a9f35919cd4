package browsertest

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/clausal-sat/clausal/internal/read/fpuzzles"
	"github.com/clausal-sat/clausal/internal/web"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func TestRandomGames(t *testing.T) {
	p := open(t, "levels")
	p.click(`[aria-label="Random game, medium"]`)
	p.says("#game-title", "9×9 sudoku")
	p.says("#game-summary", "medium")
	p.click(`#play-page [data-opens="new-dialog"]`)
	p.fill("#new-size", "4")
	p.wait(`$("#new-difficulty").textContent === "anyeasy"`)
	p.fill("#new-kind", "samurai")
	p.wait(`$("#new-size").textContent === "9"`)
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

	p.click(`#play-page [data-opens="open-dialog"]`)
	p.fill("#open-text", "a & -b") // which has no board
	p.click("#open-dialog .primary")
	p.says("#sheet", "atruebfalse")
}

func TestPlayCryptarithms(t *testing.T) {
	p := open(t, with("play", "TO + GO = OUT"))
	p.click("#hint")
	p.says("#game-message", "Look at ")
	p.wait(`/Look at (the rule “|column \d|[A-Z]\.)/.test($("#game-message").textContent)`)
	p.enter("carry2=1 carry1=1 T=2")
	p.click("#check")
	p.has(`[data-tone="wrong"]`, "carry1")
	p.enter("O=1 G=8 U=0")
	p.says("#game-message", "Solved in")

	p.goTo("#" + with("play", "OUT - GO = TO"))
	p.setsOut("carry2 carry1 / O U T / − G O / T O")
	p.enter("carry2=1")
	p.click("#check")
	p.says("#game-message", "No mistakes")
	p.reload()
	p.holds(cell("carry2")+" .value", "-1")

	p.goTo("#" + with("play", "AB * CD = HAJG; AB * D = EFG; AB * C = HIJ"))
	p.setsOut("A B / × C D / E F G / H I J / H A J G")
	p.wait(`$$(%q)[0].ariaColIndex === "4" && $$("#game-board .line").length === 2`, cell("J"))
}

// setsOut waits until the board has these rows of names and signs.
func (p *page) setsOut(rows string) {
	p.t.Helper()
	p.wait(`Object.values(Object.groupBy($$("#game-board :is(.sign, .cell)"), (e) => e.style.gridRowStart)).map((row) =>
		row.sort((a, b) => a.style.gridColumnStart - b.style.gridColumnStart).map((e) => e.dataset.name ?? e.textContent).join(" ")).join(" / ") === %q`, rows)
}

func TestWrittenRulesAndLongWorkAreShown(t *testing.T) {
	p := open(t, with("play", "note: Knights <never> meet.\ngrid:\n"+small))
	p.says("#game-rules", "Knights <never> meet.")
	release, handler := make(chan bool), web.NewHandler(web.Options{})
	p.server.use(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-release
		handler.ServeHTTP(w, r)
	}))
	p.click("#hint")
	p.visible("#working")
	close(release)
	p.says("#game-message", "Where to look")
	p.wait(`$("#working").hidden`)
	p.click("#study")
	p.says("#lab-rules", "Knights <never> meet.")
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

func TestLinksSurviveChatAndMail(t *testing.T) {
	p := open(t, with("play", small))
	p.click("#share")
	link := eval[string](p, `$("#share-link").value`)
	if !strings.HasSuffix(link, "+2+%2E") {
		t.Errorf("the link ends in punctuation: %s", link)
	}
	puzzle, err := sudoku.Parse("size: 4\ngrid:\n" + small)
	must(t, err)
	foreign, err := fpuzzles.Link(puzzle)
	must(t, err)
	wrapped := func(link string) string { return regexp.MustCompile(".{40}").ReplaceAllString(link, "$0\r\n> ") }
	cut := strings.TrimSuffix(link, "%2E")
	for _, text := range []string{cut + ".", cut, wrapped("<" + link + ">"), wrapped(foreign)} {
		p.goTo("#levels")
		p.click(`#levels-page [data-opens="open-dialog"]`)
		p.fill("#open-text", text)
		p.click("#open-dialog .primary")
		p.shows(small)
	}
}

func TestACarryMayBeNegative(t *testing.T) {
	p := open(t, with("play", "AB + CD - EF = GH"))
	carry := cell("carry1") + " .value"
	p.enter("carry1=-1")
	p.holds(carry, "-1")
	p.keys("1")
	p.holds(carry, "1")
	p.click(`#pad [aria-label="minus"]`)
	p.reload()
	p.holds(carry, "-1")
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
	p.spoilt = true // by the emulated medium
	p.click("#theme")
	p.reload()
	p.wait(isDark)

	eval[bool](p, `!!(window.print = () => (window.printed = true))`)
	p.click("#print")
	p.wait(`window.printed`)
	printOn := func(media string) {
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media})
		must(t, err)
	}
	p.click("#hint", "#hint-skip")
	p.visible(`[data-tone="target"]`)
	for range 2 { // during a hint, and then while paused
		printOn("print")
		p.visible(cell("r1c1"))
		p.shows(small)
		p.wait(`!` + isDark + ` && !$$("button, nav, .message, [data-tone]").some((e) => e.checkVisibility())`)
		printOn("screen")
		p.click("#pause")
	}
}
