package browsertest

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is how long a condition may take to come true on a busy machine.
var patience = time.Minute

func init() { flag.DurationVar(&patience, "patience", patience, "wait this long for the page") }

// A driver is what the flows that run in more than one browser need of it.
type driver interface {
	// evaluate returns the string that a promise gives.
	evaluate(script string) string
	moveTo(x, y float64)
	clickAt(x, y float64)
	press(keys string, modifiers ...chromedp.Modifier)
	refresh()
	// choose gives a file to a file input.
	choose(selector, path string)
}

// A page is a tab that shows the site.
type page struct {
	t       *testing.T
	server  *server
	browser driver
	// ctx is set only in Chromium, for all that a driver cannot do.
	ctx context.Context
	// refusals allows the console's notes on failed requests, for tests that cause them.
	refusals bool
	// spoilt keeps later tests from reusing the tab.
	spoilt bool
}

// with returns the fragment of a page that carries a puzzle.
func with(name, puzzle string) string { return url.Values{name: {puzzle}}.Encode() }

// eval evaluates JavaScript, in which $ finds an element and $$ lists them.
func eval[T any](p *page, format string, args ...any) (result T) {
	p.t.Helper()
	const script = `(async ($, $$) => JSON.stringify(await (%s) ?? null))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`
	must(p.t, json.Unmarshal([]byte(p.browser.evaluate(fmt.Sprintf(script, fmt.Sprintf(format, args...)))), &result))
	return result
}

// wait waits until a JavaScript condition holds.
func (p *page) wait(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	const poll = `new Promise((resolve) => {
		const deadline = performance.now() + %d;
		(function poll() {
			try { if (%s) return resolve(true); } catch {}
			performance.now() > deadline ? resolve(false) : setTimeout(poll, 10);
		})();
	})`
	if !eval[bool](p, poll, patience.Milliseconds(), condition) {
		p.t.Fatalf("never true: %s\nthe page says: %.1500q", condition, eval[string](p,
			`$$("#notice, .message, output, [role=status]").map((e) => e.innerText).filter(Boolean).join("|")`))
	}
}

func (p *page) visible(selector string) {
	p.t.Helper()
	p.wait(`$(%q).checkVisibility({visibilityProperty: true})`, selector)
}

// says waits until an element is visible and holds a text.
func (p *page) says(selector, text string) {
	p.t.Helper()
	p.wait(`$(%q).checkVisibility() && $(%[1]q).textContent.includes(%q)`, selector, text)
}

// has waits until the cells that match a selector are these, as in "r1c1 r1c2".
func (p *page) has(selector, names string) {
	p.t.Helper()
	p.wait(`$$(%q).filter((e) => e.checkVisibility()).map((e) => e.closest(".cell").dataset.name).join(" ") === %q`, selector, names)
}

// shows waits until the visible board holds these values, with a dot for a blank.
func (p *page) shows(values string) {
	p.t.Helper()
	p.wait(`%s === %q`, boardText, values)
}

const boardText = `$$("main > :not([hidden]) .cell .value").map((e) => e.textContent || ".").join("")`

func cell(name string) string {
	return fmt.Sprintf(`main > :not([hidden]) .cell[data-name="%s"]`, name)
}

func (p *page) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.wait(`$(%q).checkVisibility() && !$(%[1]q).disabled`, selector)
	at := eval[[2]float64](p, `($(%q).scrollIntoView({block: "nearest"}), ((r) => [r.x + r.width/2, r.y + r.height/2])($(%[1]q).getBoundingClientRect()))`, selector)
	return at[0], at[1]
}

func (p *page) click(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.browser.clickAt(p.centre(selector))
	}
}

func (p *page) hover(selector string) {
	p.t.Helper()
	p.browser.moveTo(p.centre(selector))
}

func (p *page) focus(selector string) {
	p.t.Helper()
	p.visible(selector)
	eval[any](p, `$(%q).focus()`, selector)
}

func (p *page) keys(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.browser.press(keys, modifiers...)
}

// fill sets a text field or a select, as pasting or choosing would.
func (p *page) fill(selector, value string) {
	p.t.Helper()
	p.visible(selector)
	eval[bool](p, `($(%q).value = %q, ["input", "change"].every((name) => $(%[1]q).dispatchEvent(new Event(name, {bubbles: true}))))`, selector, value)
}

func (p *page) reload() {
	p.t.Helper()
	p.browser.refresh()
	p.visible("main > :not([hidden])")
}

// goTo follows a link to a fragment, or another address of the test's server.
func (p *page) goTo(address string) { eval[string](p, `location.href = %q`, address) }

func (p *page) back() { eval[any](p, `history.back()`) }

// confirm clicks a button that asks first, and then says yes.
func (p *page) confirm(selector string) {
	p.t.Helper()
	p.click(selector, "#confirm-dialog .primary")
}

// holds waits until the text of an element, or the value of a field, is just this. One that is missing holds "".
func (p *page) holds(selector, text string) {
	p.t.Helper()
	p.wait(`($(%q)?.value ?? $(%[1]q)?.textContent ?? "") === %q`, selector, text)
}

// enter types a digit into each of some cells, as in "r1c2=2 r1c3=3".
func (p *page) enter(entries string) {
	p.t.Helper()
	for entry := range strings.FieldsSeq(entries) {
		name, digit, _ := strings.Cut(entry, "=")
		p.click(cell(name))
		p.keys(digit)
	}
}

// fillIn types a whole board, over the givens too.
func (p *page) fillIn(values string, size int) {
	p.t.Helper()
	p.click(cell("r1c1"))
	var keys strings.Builder
	for i, value := range values {
		keys.WriteString(string(value) + kb.ArrowRight) // past the edge, it comes round
		if i%size == size-1 {
			keys.WriteString(kb.ArrowDown)
		}
	}
	p.keys(keys.String())
}

func (p *page) file(content string) string {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		p.t.Fatal(err)
	}
	return path
}

func (p *page) upload(selector, content string) {
	p.t.Helper()
	p.browser.choose(selector, p.file(content))
}

// download clicks a button, and returns the file that the browser saves.
func (p *page) download(selector string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	folder, progress := p.t.TempDir(), chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allowAndName", DownloadPath: folder, EventsEnabled: new(true),
		BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
	})
	if err != nil {
		p.t.Fatal(err)
	}
	p.click(selector)
	for event, err := range progress {
		if err != nil {
			p.t.Fatal(err)
		}
		if content, err := os.ReadFile(filepath.Join(folder, event.GUID)); err == nil && event.State == "completed" {
			return string(content)
		}
	}
	return ""
}

// A 4x4 puzzle, as the board shows it: at the start, after one move, and solved.
const (
	small       = "1..4.4.....3..2."
	smallBegun  = "12.4.4.....3..2."
	smallSolved = "1234341221434321"
)
