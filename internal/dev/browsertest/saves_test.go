package browsertest

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestReloadKeepsTheHistory(t *testing.T) {
	p := open(t, with("play", small))
	p.click(cell("r1c2"), `#pad [value="2"]`, cell("r1c3"), `#pad [value="3"]`, "#undo")
	p.server.restart()
	p.reload()
	p.shows(smallBegun)
	p.click("#redo")
	p.shows("1234" + small[4:])

	other := p.secondTab("play")
	other.click("#undo", "#undo")
	p.shows(small) // neither tab writes over the other's moves
}

func TestGameGoesOnWhileTheServerIsAway(t *testing.T) {
	p := open(t, with("play", small))
	p.refusals = true
	p.confirm("#solve") // which shows that the page has the solution
	p.shows(smallSolved)
	p.confirm("#restart")
	p.shows(small)

	p.server.goAway()
	p.click(cell("r1c2"), `#pad [value="3"]`, "#check")
	p.has(`[data-tone="wrong"]`, "r1c2")
	p.click("#undo", "#hint")
	p.says("#notice", "The server is away")
	p.fillIn(smallSolved, 4)
	p.says("#game-message", "Solved in")

	p.server.restart()
	p.reload()
	p.says("#game-message", "Solved in")
}

func TestDamagedSaveIsSetAside(t *testing.T) {
	p := open(t, with("play", small))
	for _, damage := range []string{
		`text.slice(0, -9)`,
		`text.replace('"version":3', '"version":4')`,
		`text.replace('"variable":1', '"variable":0')`, // which is a given
	} {
		p.enter("r1c2=2")
		p.click(`nav [href="#levels"]`)
		p.visible("#levels-page")
		damaged := eval[string](p, `((key, text = localStorage[key]) => (localStorage[key] = %s))(
			Object.keys(localStorage).find((key) => key.startsWith("clausal:game:")))`, damage)
		p.click("#saved-list a")
		p.says("#notice", "set aside")
		p.shows(small)
		p.click("#notice-close", `nav [href="#levels"]`)
		p.wait(`Object.values(JSON.parse(%q).aside).includes(%q)`, p.download("#export"), damaged)
		p.click("#saved-list a")
	}
}

func TestATabThatSleptTakesUpLaterMoves(t *testing.T) {
	a := open(t, with("play", small))
	a.enter("r1c2=2")
	eval[bool](a, `window.slept = true`)
	a.refusals = true // the other page has no icon of its own
	a.do(chromedp.Navigate(eval[string](a, `$(".brand img").src`)))
	b := a.secondTab("play")
	b.enter("r1c3=3 r2c1=3")
	const later = "123434.....3..2."
	b.shows(later)

	a.returnFromAnotherPage()
	a.wait(`window.slept`) // or else it did not come from the back/forward cache
	a.shows(later)
	a.reload()
	a.shows(later)
	b.shows(later)
}

// returnFromAnotherPage goes back, and waits until there is a page to ask.
func (p *page) returnFromAnotherPage() {
	p.back()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if arrived, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`location.pathname.endsWith("/")`)); arrived {
			return
		}
	}
}

// pass moves a tab's clock on.
func (p *page) pass(minutes int) {
	eval[bool](p, `((now) => !!(performance.now = () => now() + %d * 60_000))(performance.now.bind(performance))`, minutes)
}

func TestTwoWindowsKeepOneClock(t *testing.T) {
	const hasHours = `/^1:\d\d:/.test($("#clock").textContent)`
	a := open(t, with("play", small))
	eval[any](a, `(Object.defineProperty(document, "hidden", {value: false}), addEventListener("visibilitychange", (e) => e.stopPropagation(), true))`)
	b := a.secondTab("play")
	a.pass(60) // of which the save knows nothing
	b.enter("r1c2=2")
	a.shows(smallBegun)
	a.wait(hasHours)
	b.wait(hasHours)
	b.confirm("#restart")
	a.wait("!" + hasHours)
}

func TestADialogEndsWithItsPuzzle(t *testing.T) {
	p := open(t, with("play", small))
	p.enter("r1c2=2")
	p.goTo("#level=2")
	p.says("#game-title", "Level 2")
	p.click("#restart")
	p.back()
	p.shows(smallBegun)
	p.wait(`!$("dialog[open]")`)
}

func TestEachPuzzleHasItsAddress(t *testing.T) {
	p := open(t, with("play", small))
	p.enter("r1c2=2")
	p.goTo("#level=2")
	p.says("#game-title", "Level 2")
	p.click(`nav [href="#levels"]`, `nav [href="#play"]`)
	p.wait(`location.hash === "#level=2"`)
	eval[any](p, `history.go(-3)`)
	p.shows(smallBegun)

	copied := eval[string](p, `location.hash`)
	p.goTo("#level=3")
	p.says("#game-title", "Level 3")
	p.secondTab(copied[1:]).shows(smallBegun)
}

func (p *page) fillStorage() {
	p.spoilt = true // it will ask before it lets unsaved work go
	eval[bool](p, `!!(Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); })`)
}

func TestFullStorageLosesNoMove(t *testing.T) {
	p := open(t, with("play", small))
	p.fillStorage()
	p.click(cell("r1c2"), `#pad [value="2"]`)
	p.says("#notice", "cannot save")
	p.click(`nav [href="#levels"]`)
	p.wait(`JSON.parse(%q).games[0].moves.length === 1`, p.download("#export"))
}
