package browsertest

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
)

const toLevels = `nav [href="#levels"]`

func (p *page) sample(name string) string {
	p.t.Helper()
	sample, err := os.ReadFile("testdata/" + name)
	must(p.t, err)
	return string(sample)
}

func TestImportVersion1(t *testing.T) { importVersion1(open(t, "levels")) }

// The sample's puzzle is not in the standard spelling, as if that had since changed.
func importVersion1(p *page) {
	p.upload("#import", p.sample("saves-v1.json"))
	p.says(`[href="#level=3"]`, "✓ 4:07")
	playOnFromVersion1(p)
}

func playOnFromVersion1(p *page) {
	p.click("#saved-list a")
	p.shows(smallBegun)
	p.says("#clock", "1:")
	p.click("#redo")
	p.holds(cell("r2c3")+" .centre", "1")
}

func TestStorageOfVersion1(t *testing.T) {
	p := open(t, "levels")
	eval[any](p, `void Object.assign(localStorage, %s)`, p.sample("storage-v1.json"))
	p.reload()
	p.says(`[href="#level=3"]`, "✓ 4:07")
	p.wait(`document.documentElement.dataset.theme === "dark"`)
	playOnFromVersion1(p)
	p.goTo("#" + with("play", "TO + GO = OUT"))
	p.says("#game-message", "Here is the solution")
	p.click(`nav [href="#lab"]`)
	p.holds("#source", "# mine\nA + A = B")
	p.wait(`!Object.keys(localStorage).some((key) => key.includes("aside"))`)
}

// Each has a model with a param and a table: the lab's text, one on its shelf, and a link.
func TestStorageOfVersion3AndALinkWithData(t *testing.T) {
	p := open(t, "levels")
	eval[any](p, `void Object.assign(localStorage, %s)`, p.sample("storage-v3.json"))
	p.reload()
	p.click(`nav [href="#lab"]`)
	p.says("#findings", "The optimum is 12")
	p.fill("#example", eval[string](p, `$$("#example option").find((each) => each.text.includes("Last term")).value`))
	p.says("#findings", "The optimum is 13")
	p.goTo(strings.TrimSpace(p.sample("link-lab.txt")))
	p.says("#findings", "The optimum is 14")
}

// The sample is what the first release exported after a few moves in each kind of puzzle.
func TestEveryKindOfGameOfVersion1OpensWhole(t *testing.T) {
	type game struct {
		Puzzle string
		Moves  [][]struct {
			Variable, Value int
			Marks           []int
		}
		Position, Hints int
	}
	var sample struct{ Games []game }
	p := open(t, "levels")
	must(t, json.Unmarshal([]byte(p.sample("saves-v1-kinds.json")), &sample))
	p.upload("#import", p.sample("saves-v1-kinds.json"))
	p.says("#saves-message", "Imported 14 games")
	for _, g := range sample.Games {
		p.goTo("#" + with("play", g.Puzzle))
		p.wait(`JSON.parse(localStorage["clausal:current"]).value === %q`, g.Puzzle)
		p.wait(`$("#notice").hidden && !$("#undo").disabled && $("#redo").disabled === %t`, g.Position == len(g.Moves))
	}
	p.click(toLevels)
	var again struct{ Games []game }
	must(t, json.Unmarshal([]byte(p.download("#export")), &again))
	if !reflect.DeepEqual(again, sample) {
		t.Errorf("the games have changed to %v", again)
	}
}

func TestImportVersion2(t *testing.T) {
	p := open(t, "levels")
	p.upload("#import", p.sample("saves-v2.json"))
	p.says(`[href="#level=3"]`, "✓ 4:07with 2 hints")
	p.says("#copy-list", "1 move")
	p.click("#saved-list a")
	p.shows(smallBegun)
	p.wait(`$(%q).ariaLabel.endsWith("marks 1, corner marks 3, green")`, cell("r2c3"))
}

func TestImportVersion3(t *testing.T) {
	p := open(t, "levels")
	p.upload("#import", p.sample("saves-v3.json"))
	p.click("#saved-list a")
	p.has(`[data-tone="wrong"]`, "r1c2")
	p.click("#undo", "#hint") // the hint that the sample has had
	p.says("#game-message", "Where to look")
	p.click(toLevels)
	p.says("#saved-list", "with 1 hint")
}

func TestImportKeepsTheLaterClockAndTheTimeWithLessHelp(t *testing.T) {
	p := open(t, "levels")
	load := func(change string) {
		p.upload("#import", eval[string](p, `((file, game = file.games[0]) => (%s, JSON.stringify(file)))(%s)`, change, p.sample("saves-v2.json")))
	}
	load("0")
	p.says(`[href="#level=3"]`, "✓ 4:07with 2 hints")
	load("game.milliseconds = 754000, game.hints = 5, file.best[3] = 1000, file.help[3].hints = 37")
	p.says("#saved-list", "12:34 with 5 hints")
	p.says(`[href="#level=3"]`, "✓ 4:07with 2 hints")
	load("file.best[3] = 600000, file.help[3].hints = 1")
	p.says(`[href="#level=3"]`, "✓ 10:00with 1 hint")
	p.says("#saved-list", "12:34 with 5 hints")
}

func TestLookingAtAGameDoesNotMakeItNewer(t *testing.T) {
	a, b := open(t, with("play", small)), open(t, "levels")
	a.enter("r1c2=2")
	a.click(toLevels)
	b.upload("#import", a.download("#export"))
	b.click("#saved-list a", "#undo")
	b.enter("r1c3=3 r2c1=3") // not A's game and more, so only the time can decide
	b.click(toLevels)
	fromB := b.download("#export")

	a.click("#saved-list a")
	a.shows(smallBegun)
	a.click(toLevels)
	b.upload("#import", a.download("#export"))
	b.says("#saves-message", "Imported 0 games")
	a.upload("#import", fromB)
	for _, p := range []*page{a, b} {
		p.says("#saved-list", "2 moves")
		p.says("#copy-list", "1 move")
	}

	a.click(`#copy-list [aria-label^="Restore"]`)
	a.says("#saved-list", "1 move")
	a.says("#copy-list", "2 moves")
	a.click(`#saved-list [aria-label^="Delete"]`)
	a.wait(`!$("#saved-list a")`)
	a.click("#notice-undo")
	a.confirm(`#copy-list [aria-label^="Discard"]`)
	a.wait(`$("#copies").hidden`)
	a.click("#saved-list a")
	a.shows(smallBegun)
}

func TestAFailedImportChangesNothing(t *testing.T) {
	p := open(t, with("play", small))
	p.enter("r1c3=3")
	p.click(toLevels)
	p.visible("#levels-page")
	const stored = `JSON.stringify(Object.entries(localStorage).sort())`
	before := eval[string](p, stored)
	later := strings.Replace(p.sample("saves-v1.json"), `"saved":17`, `"saved":47`, 1)
	for _, c := range []struct{ sound, damaged, message string }{
		{`"value":2`, `"value":97`, "a move that its puzzle does not allow"},
		{`"moves"`, `"mov"`, "damaged. Nothing"},
		{`size: 4`, `size: four`, "cannot be read"},
		{`"version":1`, `"version":4`, "newer version"},
	} {
		p.upload("#import", strings.Replace(later, c.sound, c.damaged, 1))
		p.says("#saves-message", c.message)
	}

	// There is room for the game, but not for the best times, which come last.
	eval[bool](p, `((set) => !!(Storage.prototype.setItem = function (key, text) {
		if (key.endsWith("progress")) throw new DOMException("", "QuotaExceededError");
		set.call(this, key, text);
	}))(Storage.prototype.setItem)`)
	p.upload("#import", later)
	p.says("#saves-message", "storage is full")
	p.wait(stored+` === %q`, before)
}
