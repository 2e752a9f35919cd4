package browsertest

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/clausal-sat/clausal/internal/web"
)

// slowDown delays every answer of the API. The static site's workers are slow enough as they are.
func (p *page) slowDown(delay time.Duration) {
	if *static {
		return
	}
	handler := web.NewHandler(web.Options{})
	p.server.use(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			time.Sleep(delay)
		}
		handler.ServeHTTP(w, r)
	}))
}

func TestQuickDigitsAllReachTheText(t *testing.T) {
	p := open(t, with("lab", strings.Repeat(".", 16)))
	p.says("#verdict", "Several")
	p.slowDown(50 * time.Millisecond)
	p.click(cell("r1c1"))
	for i, digit := range "1234" { // which meet each stage of the one before
		p.keys(string(digit) + kb.ArrowRight)
		time.Sleep(time.Duration(i) * 40 * time.Millisecond)
	}
	p.keys(kb.ArrowDown + "3")
	p.holds("#source", "12343...........")
	p.says("#verdict", "Several")
}

func TestAReloadKeepsTheLastKey(t *testing.T) {
	p := open(t, with("lab", "a"))
	p.says("#verdict", "Unique")
	// The address cannot keep up with this.
	eval[any](p, `["a |", "a | b"].forEach((text) => ($("#source").value = text, $("#source").dispatchEvent(new Event("input")), history.replaceState = () => {}))`)
	p.reload()
	p.holds("#source", "a | b")

	p.fill("#source", small)
	p.says("#verdict", "Unique")
	p.slowDown(200 * time.Millisecond)
	p.enter("r1c2=2")
	p.reload()
	p.holds("#source", smallBegun)
}

func TestFieldsAndStepsFollowTheAddress(t *testing.T) {
	const model = "clausal 1\nparam n = 2\natom p(1..n)\nexactly(1, p)"
	p := open(t, with("lab", model))
	p.goTo("#" + with("lab", model) + `&params={"n":"3"}`)
	p.holds(`#params [name="n"]`, "3")
	p.click(`#params [name="n"]`)
	p.back()
	p.holds(`#params [name="n"]`, "")

	start := "#" + with("lab", small) + "&tab=steps"
	p.goTo(start + "&step=5")
	p.says("#steps-panel", "Step 5 of")
	p.goTo(start)
	p.says("#steps-panel", "Step 0 of")
}

func TestAProjectorShowsEveryConflictAndTheParameters(t *testing.T) {
	p := open(t, with("lab", "mine"))
	p.do(chromedp.EmulateViewport(1024, 768))
	p.fill("#example", "pigeonhole")
	p.visible("#notice-undo")
	p.visible("#params input")
	p.wait(`$("#notice").getBoundingClientRect().bottom <= $("#tabs").getBoundingClientRect().top`)

	p.click("#machine-tab")
	p.says("#machine-panel", "Step 0 of")
	faults := eval[[]string](p, `Array.from({length: 120}, () => {
		$('#machine-panel [data-go="landmark"]').click();
		const conflict = $("#graph .conflict")?.getBoundingClientRect(), frame = $("#graph").getBoundingClientRect();
		if (!conflict) return $("#graph").scrollTop > 0 ? "the list of learnt clauses" : "no graph";
		const hidden = conflict.left < frame.left || conflict.right > frame.right || conflict.top < frame.top || conflict.bottom > Math.min(frame.bottom, 768);
		const small = $$("#graph text").some((e) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a < 10);
		return hidden || small ? $("#machine-panel .position").textContent : "sound";
	}).filter((fault, i, all) => all.indexOf(fault) === i && fault !== "no graph")`)
	if len(faults) != 1 || faults[0] != "sound" {
		t.Errorf("the conflict is hidden, or a label is too small, at %q", faults)
	}
}
