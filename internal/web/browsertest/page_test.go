package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// patience is how long a condition may take to come true on a busy machine.
const patience = time.Minute

// A page is a tab with its own storage and its own server.
type page struct {
	t      *testing.T
	ctx    context.Context
	server *server
	// refusals allows the console's notes on failed requests, for tests that cause them.
	refusals bool
}

// open shows the page at a fragment, such as "lab".
func open(t *testing.T, fragment string) *page {
	shared := sharedBrowser(t)
	p := &page{t: t, server: newServer(t)}
	p.start(shared, fragment, chromedp.WithNewBrowserContext())
	return p
}

// secondTab opens the same site with the same storage.
func (p *page) secondTab(fragment string) *page {
	other := &page{t: p.t, server: p.server}
	other.start(p.ctx, fragment)
	return other
}

func (p *page) start(parent context.Context, fragment string, options ...chromedp.ContextOption) {
	ctx, closeTab := chromedp.NewContext(parent, options...)
	p.ctx = ctx
	var console []chromedp.ConsoleMessage
	var reading sync.WaitGroup
	messages := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range messages {
			if err != nil && ctx.Err() == nil {
				p.t.Errorf("reading the console: %v", err)
			}
			console = append(console, message)
		}
	})
	p.t.Cleanup(func() {
		closeTab()
		reading.Wait()
		for _, m := range console {
			if (m.Type == chromedp.ConsoleError || m.IsException()) && (!p.refusals || m.Source != "network") {
				p.t.Errorf("console: %v (%s:%d)", m, m.URL, m.Line)
			}
		}
	})
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(p.server.URL+"/#"+fragment))
	p.visible("main > :not([hidden])")
}

// with returns the fragment of a page that carries a puzzle.
func with(name, puzzle string) string { return url.Values{name: {puzzle}}.Encode() }

func run[T any](p *page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

// eval evaluates JavaScript, in which $ finds an element and $$ lists them.
func eval[T any](p *page, format string, args ...any) T {
	p.t.Helper()
	const script = `(async ($, $$) => (%s))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`
	return run(p, chromedp.Evaluate[T](fmt.Sprintf(script, fmt.Sprintf(format, args...)), chromedp.EvalAwaitPromise))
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
		p.do(chromedp.MouseClickXY(p.centre(selector)))
	}
}

func (p *page) hover(selector string) {
	p.t.Helper()
	x, y := p.centre(selector)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (p *page) keys(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// fill sets a text field or a select, as pasting or choosing would.
func (p *page) fill(selector, value string) {
	p.t.Helper()
	p.visible(selector)
	eval[bool](p, `($(%q).value = %q, ["input", "change"].every((name) => $(%[1]q).dispatchEvent(new Event(name, {bubbles: true}))))`, selector, value)
}

func (p *page) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.visible("main > :not([hidden])")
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
	p.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{p.file(content)}))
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
